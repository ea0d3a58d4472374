#include "api/parts.hpp"

#include "builtins/families.hpp"

#if CORNET_CONSTRAINTS
#include "fd/builtins.hpp"
#endif
#if CORNET_DATA
#include "data/data.hpp"
#endif
#if CORNET_NATIVE
#include "native/native.hpp"
#endif
#if CORNET_TABLING
#include "tabling/tables.hpp"
#endif

namespace cornet::detail::host {

void install_parts([[maybe_unused]] Session& session) {
#if CORNET_CONSTRAINTS
    install(session, fd_builtins());
#endif
#if CORNET_DATA
    install(session, json_builtins());
    install(session, csv_builtins());
#endif
#if CORNET_PARALLEL
    install_parallel(session);
#endif
}

void attach_parts([[maybe_unused]] Session& session) {
#if CORNET_NATIVE
    if (session.settings.options.native) native::install(session);
#endif
#if CORNET_TABLING
    install_tabling(session);
#endif
}

}  // namespace cornet::detail::host
