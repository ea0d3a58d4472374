// A clone has the original's atoms, database, flags, global variables and permissions. It has no open streams, and
// compiles code and fills tables for itself.
#include "api/session.hpp"

namespace cornet::detail::host {

void Session::copy_from(Session& original) {
    if (!original.levels_.empty()) throw UsageError("An engine cannot be cloned while it has a query open");
    atoms.copy_from(original.atoms);
    database.copy_from(original.database);
    flags = original.flags;
    streams.permissions = original.streams.permissions;
    streams.source_folders = original.streams.source_folders;
    collection.at_every_call = original.collection.at_every_call;
    unnamed_texts = original.unnamed_texts;

    // Saving a term marks its variables and draws on the original's account.
    const std::scoped_lock one_thread_at_a_time(original.cloning_);
    const Account::Overdraft only_for_a_moment(original.account);
    original.fuel.stop_requested = false;
    original.globals.for_each([&](std::uint64_t name, Cell holder) {
        Image image = save(original, holder, Saving::everything);
        forget_addresses(image);
        globals.add(name, *restore(*this, image));
    });
    pin_heap();
}

}  // namespace cornet::detail::host
