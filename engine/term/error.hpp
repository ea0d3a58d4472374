// Builtins report errors by throwing. The machine adds the context and hands the ball to catch/3.
#pragma once

#include <string>
#include <string_view>

#include "base/fault.hpp"
#include "term/store.hpp"

namespace cornet::detail {

/// Becomes error(Formal, Context). Without a context of its own it gets context(Builtin, Message).
struct TermError {
    Cell formal;
    std::string message = {};
    Cell context = Cell::none();
};

[[noreturn]] void instantiation_error(Store& store);
[[noreturn]] void uninstantiation_error(Store& store, Cell culprit);

/// These two raise an instantiation error instead if the culprit is unbound.
[[noreturn]] void type_error(Store& store, std::string_view type, Cell culprit);
[[noreturn]] void domain_error(Store& store, std::string_view domain, Cell culprit);

[[noreturn]] void existence_error(Store& store, std::string_view kind, Cell culprit, std::string message = {});
[[noreturn]] void permission_error(Store& store, std::string_view action, std::string_view kind, Cell culprit,
                                   std::string message = {});

}  // namespace cornet::detail
