// The host's callables as predicates.
#pragma once

#include "api/session.hpp"

namespace cornet::detail::host {

/// Defines what rules/lib/system/host.pl relies on.
void install_host_support(Session& session);

/// Only the checked build has this: see test_hooks.cpp.
void install_test_hooks(Session& session);

/// Defines a predicate in `user`, in place of any that the host defined under that name and arity.
void define_predicate(Session& session, std::string_view name, Definition definition);

}  // namespace cornet::detail::host
