// Atoms that C++ code names. Every engine gives them the same indexes, so `"true"_atom` is a constant.
//
// In the engine's own text, be it C++ or the embedded library, a name that starts with $ is internal. An internal atom
// differs from the one that any other text spells the same way. So rules cannot name the engine's predicates, modules,
// global variables or structures, and their own $ names mean nothing to it.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "term/cell.hpp"

namespace cornet::detail {

// clang-format off
inline constexpr auto known_atoms = std::to_array<std::string_view>({
    ".",  // first, as Cell::functor expects
    "[]", "{}", "", ",", ";", "|", "->", "*->", "\\+", "!", ":-", "?-", "-->", "=>", ":", "^", "?",
    "true", "false", "fail", "call", "once", "ignore", "not", "forall", "findall", "catch", "user", "system",
    "arg", "compare", "ground", "$caught", "$closures",
    "=", "\\=", "==", "\\==", "@<", "@>", "@=<", "@>=", "is", "<", ">", "=<", ">=", "=:=", "=\\=",
    "+", "-", "*", "/", "//", "**", "mod", "rem", "div", "rdiv", ">>", "<<", "/\\", "\\/", "xor", "\\", "min", "max",
    "abs", "sqrt", "truncate", "@", "var", "nonvar", "atom", "number", "atomic", "compound", "callable", "integer",
    "float", "string", "error", "context", "end_of_file", "att", "module", "dynamic", "meta_predicate", "$VAR",
    "$choice", "$cut", "$meta", "$catching", "$delimiting", "$term", "$frame", "$global", "$", "$keyed",
    "$assert_matching", "$determinate", "answer", "$dict", "$dot",
    "$wake_up", "$run_cleanups", "$close", "$unknown", "$evaluate", "$verify", "$delays", "not_exists", "tnot", "join",
    "$bag_open", "$bag_add", "$bag_close", "$load", "$host", "trace", "$traced",
    "time_limit_exceeded", "inference_limit_exceeded", "$fd", "$fd_variable", "$fd_propagator",
    "clpfd", "#=", "#\\=", "#<", "#>", "#=<", "#>=", "#<==>", "#==>", "#<==", "#\\/", "#/\\", "#\\", "#", "in", "..",
    "inf", "sup", "tuples_in", "gcd", "msb", "lsb", "popcount", "leftmost", "ff", "ffc",
});
// clang-format on

/// A template argument, since clang 14 leaves calls to a consteval function inside templates for run time.
struct KnownAtom {
    constexpr KnownAtom(const char* name) {  // NOLINT(google-explicit-constructor)
        while (known_atoms.at(index) != name) ++index;
    }

    std::uint32_t index = 0;
};

/// Does not compile unless the name is listed above.
template <KnownAtom known>
[[gnu::always_inline]] constexpr Atom operator""_atom() {
    return {known.index};
}

/// Whether the engine's own text means an internal atom by a name. The exceptions are names that rules deal in.
constexpr bool is_internal_spelling(std::string_view name) {
    constexpr auto shared =
        std::to_array<std::string_view>({"$", "$VAR", "$aborted", "$stream_position", "$dict", "$dot"});
    return name.starts_with('$') && std::ranges::find(shared, name) == shared.end();
}

inline constexpr Cell nil = "[]"_atom;

}  // namespace cornet::detail
