// Delimited continuations. A captured one is a list of '$frame'(Address, Value...) terms, innermost first: where each
// frame goes on, and its live slots. The name is internal, so rules can neither make nor change one.
#pragma once

#include "machine/machine.hpp"

namespace cornet::detail {

/// The kinds of delimiter. Each is blind to the others.
enum class Delimiter : CodeWord { reset, table };

struct Capture {
    Cell frames;
    /// Whether no frame has a cut still to make. Only then can resuming them later be the same as going on now.
    bool is_pure;
    const CodeWord* dead_end;  ///< where the first frame goes on that can only fail, or null
    Cell result;               ///< the delimiter's continuation argument, to be bound by the caller
};

/// Captures the frames between the current control's caller and the nearest delimiter of a kind whose ball unifies
/// with `ball`, and moves the machine to just after that delimiter. Gives nothing if there is none.
std::optional<Capture> capture(Machine& m, Delimiter kind, Cell ball);

/// Goes on with captured frames in place of the current control. Their cuts cut back to here.
bool resume(Machine& m, Cell frames);

}  // namespace cornet::detail
