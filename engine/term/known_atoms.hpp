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
    "inf", "sup", "tuples_in", "gcd", "msb", "lsb", "popcount", "leftmost", "ff", "ffc",
    "$fd", "$fd_variable", "$fd_propagator",  // last, as is_sealed expects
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

/// The constraint solver trusts its own terms, so rules may look at those with these names but not make or change them.
constexpr bool is_sealed(Atom name) { return name.index >= "$fd"_atom.index && name.index < known_atoms.size(); }

inline constexpr Cell nil = "[]"_atom;

}  // namespace cornet::detail
