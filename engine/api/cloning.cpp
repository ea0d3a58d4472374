// A clone has the original's atoms, database, flags, global variables and permissions. It has no open streams and
// none of the rules' engines, and compiles code and fills tables for itself.
#include "api/session.hpp"
#include "machine/globals.hpp"

namespace cornet::detail::host {

void Session::copy_from(Session& original) {
    if (original.open_queries_ > 0) throw UsageError("An engine cannot be cloned while it has a query open");
    atoms.copy_from(original.atoms);
    database.copy_from(original.database);
    flags = original.flags;
    streams.permissions = original.streams.permissions;
    streams.source_folders = original.streams.source_folders;
    collects_always = original.collects_always;
    last_serial = original.last_serial;
    streams.skip_to(original.streams.next_id());  // a stored handle must not come to name something else
    unnamed_texts = original.unnamed_texts;

    // Saving a term marks its variables and draws on the original's account.
    const std::scoped_lock one_thread_at_a_time(original.cloning_);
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
