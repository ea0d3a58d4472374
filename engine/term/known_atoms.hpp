// Atoms that C++ code names. Every engine gives them the same indexes, so `"true"_atom` is a constant.
#pragma once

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
    "abs", "@", "var", "nonvar", "atom", "number", "atomic", "compound", "callable", "integer", "float", "string",
    "error", "context", "end_of_file", "att", "module", "dynamic", "meta_predicate", "$VAR", "$stream",
    "$choice", "$cut", "$meta", "$catching", "$delimiting", "$term", "$frame", "$global", "$clause",
    "$wake_up", "$run_cleanups", "$unknown", "$evaluate", "$bag_open", "$bag_add", "$bag_close",
    "clpfd", "#=", "#\\=", "#<", "#>", "#=<", "#>=", "#<==>", "#==>", "#<==", "#\\/", "#/\\", "#\\", "#", "in", "..",
    "inf", "sup", "tuples_in", "gcd", "msb", "lsb", "popcount", "leftmost", "ff", "ffc", "$fd", "$fd_variable",
});
// clang-format on

/// Does not compile unless the name is listed above.
consteval Atom operator""_atom(const char* name, std::size_t size) {
    std::uint32_t index = 0;
    while (known_atoms.at(index) != std::string_view(name, size)) ++index;
    return {index};
}

inline constexpr Cell nil = "[]"_atom;

}  // namespace cornet::detail
