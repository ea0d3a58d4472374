// The errors that hold terms. A builtin throws one, and the machine adds the context and hands the ball to catch/3.
#pragma once

#include <string>
#include <string_view>

#include "term/store.hpp"

namespace cornet::detail {

/// Throws error(Formal, Context). Without a context of its own it gets context(Builtin, Message).
[[noreturn]] void throw_error(Cell formal, std::string message = {}, Cell context = Cell::none());

/// The first argument of the error/2 that a fault stands for. It must not be a limit.
Cell formal_of(Store& store, const Fault& fault);

[[noreturn]] void instantiation_error(Store& store);
[[noreturn]] void uninstantiation_error(Store& store, Cell culprit);

/// These two raise an instantiation error instead if the culprit is unbound.
[[noreturn]] void type_error(Store& store, std::string_view type, Cell culprit);
[[noreturn]] void domain_error(Store& store, std::string_view domain, Cell culprit);

[[noreturn]] void existence_error(Store& store, std::string_view kind, Cell culprit, std::string message = {});
[[noreturn]] void permission_error(Store& store, std::string_view action, std::string_view kind, Cell culprit,
                                   std::string message = {});

}  // namespace cornet::detail
