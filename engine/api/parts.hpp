// The hooks of the parts that a build may leave out, which engine/parts.cmake lists.
#pragma once

#include "api/session.hpp"

namespace cornet::detail::host {

/// Gives a new session the parts' builtins. Its clones share them.
void install_parts(Session& session);

/// Gives a new session or a clone the state that the parts keep for each.
void attach_parts(Session& session);

/// Is defined in parallel/, which stands on this folder.
void install_parallel(Session& session);

}  // namespace cornet::detail::host
