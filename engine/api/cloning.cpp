// A clone has the original's atoms, database, flags, global variables and permissions. It has no open queries or
// streams and none of the rules' engines, and compiles code and fills tables for itself.
#include "api/parts.hpp"
#include "machine/globals.hpp"

namespace cornet::detail::host {

std::shared_ptr<Session> Session::clone(Settings its_settings) {
    auto copy = std::make_shared<Session>(std::move(its_settings));
    {
        // The original notes that its arrays are shared, and saves its global variables.
        const std::scoped_lock one_thread_at_a_time(cloning_);
        focus_on(*this, busy_ ? fiber : host_caller_);
        copy->copy_from(*this);
    }
    attach_parts(*copy);
    return copy;
}

void Session::copy_from(Session& original) {
    const Memory::Overdraft it_may_be_full(memory);
    atoms.share(original.atoms);
    database.share(original.database);
    flags = original.flags;
    streams.permissions = original.streams.permissions;
    streams.source_folders = original.streams.source_folders;
    collects_always = original.collects_always;
    sweeping = {.left = atoms.bytes(), .step = memory.used()};  // a sweep reads every clause, and is not due yet
    last_serial = original.last_serial;
    streams.skip_to(original.streams.next_id());  // a stored handle must not come to name something else
    unnamed_texts = original.unnamed_texts;
    is_seeded = original.is_seeded;
    if (is_seeded) random = original.random;

    const Memory::Overdraft only_for_a_moment(original.memory);
    for (Fiber* const resident : original.residents()) save_globals(original, *resident);
    original.globals.for_each([&](std::uint64_t name, const Global& global) {
        if (!global.image) return;
        Owned<Image> image = make_owned<Image>(account, *global.image);
        forget_addresses(*image);
        globals.add(name, {++last_serial, 0, std::move(image)});
    });
}

}  // namespace cornet::detail::host
