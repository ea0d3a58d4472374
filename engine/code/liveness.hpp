// Which slots of a frame matter at an instruction. The collector, wake-ups and continuations all ask this. It is read
// off the code when first asked, so the compiler emits no maps and any instruction can be a safe point.
#pragma once

#include "code/code.hpp"

namespace cornet::detail {

struct Liveness {
    /// Follows every path from `start`.
    Liveness(Context& context, const CodeWord* start);

    Vector<Slot> terms;     ///< read on some path before they are written
    Vector<Slot> barriers;  ///< the same, for cut barriers
    Slot frame_size = slot_at(0);
    bool returns = false;  ///< whether any path leads back to the caller
};

/// The size of the frame at an instruction, if the code just ahead says so. That spares following all the rest.
std::optional<Slot> stated_frame_size(const CodeWord* p);

}  // namespace cornet::detail
