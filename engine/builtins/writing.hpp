// What format/2 shares with the predicates that write terms.
#pragma once

#include "builtins/builtin.hpp"
#include "syntax/writer.hpp"

namespace cornet::detail {

inline constexpr WriteOptions as_write{.numbervars = true};
constexpr WriteOptions as_writeq(char32_t highest) {
    return {.quoted = true, .numbervars = true, .quoting = {.highest = highest}};
}

/// Terms are written with the operators of `user`, whichever module writes them.
inline const Operators& output_operators(Machine& m) { return m.database.user().operators; }

/// Whether the user has defined portray/1.
bool has_portray(Machine& m);

/// A term as write_term/2 would write it with quoted(true) and then these options, but without any hook.
String quoted_text(Machine& m, Cell term, List options);

}  // namespace cornet::detail
