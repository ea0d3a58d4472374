// builtins/ holds the predicates written in C++, one file per family, each ending in its table of registrations.
//
// A builtin is deterministic: it succeeds, fails or throws. Predicates with several solutions are written in Prolog,
// on top of these. A builtin's parameter types do the ISO checking, so that its body holds only the idea:
//
//     // atom_length(+Text, ?Length)
//     bool atom_length(Machine& m, Text text, Result<Natural> length) {
//         return m.unify(length, m.integer(text.length()));
//     }
#pragma once

#include <span>
#include <string_view>
#include <tuple>
#include <utility>

#include "machine/machine.hpp"
#include "term/error.hpp"
#include "term/walk.hpp"

namespace cornet::detail {

/// `Argument<T>::from(machine, cell)` checks a dereferenced argument and converts it to a parameter of type T.
template <class T>
struct Argument;

template <>
struct Argument<Cell> {
    static Cell from(Machine& /*m*/, Cell cell) { return cell; }
};

template <>
struct Argument<Atom> {
    static Atom from(Machine& m, Cell cell) {
        if (!cell.is_atom()) type_error(m, "atom", cell);
        return cell.as_atom();
    }
};

template <>
struct Argument<bool> {
    static bool from(Machine& m, Cell cell) {
        if (cell != "true"_atom && cell != "false"_atom) type_error(m, "bool", cell);
        return cell == "true"_atom;
    }
};

/// An integer. One too large for a machine word is taken as the largest or smallest small integer.
template <>
struct Argument<std::int64_t> {
    static std::int64_t from(Machine& m, Cell cell) {
        if (cell.is_small_integer()) return cell.as_integer();
        if (!cell.is_integer()) type_error(m, "integer", cell);
        return number_of(cell).sign() < 0 ? Cell::min_integer : Cell::max_integer;
    }
};

/// An integer that is not negative.
using Natural = std::size_t;

template <>
struct Argument<Natural> {
    static Natural from(Machine& m, Cell cell) {
        const std::int64_t value = Argument<std::int64_t>::from(m, cell);
        if (value >= 0) return static_cast<Natural>(value);
        if (m.flags.iso) domain_error(m, "not_less_than_zero", cell);
        type_error(m, "not_less_than_zero", cell);
    }
};

template <>
struct Argument<List> {
    static List from(Machine& m, Cell cell) { return {m, cell}; }
};

/// The name for a term that rules are making. One that they have only come across may be the engine's own.
inline Atom usable_name(Machine& m, Cell cell) {
    const Atom name = Argument<Atom>::from(m, cell);
    if (m.atoms.is_internal(name) && !m.flags.internal_names) permission_error(m, "create", "sealed_term", name);
    return name;
}

/// An output: a variable, or a term that would pass as a T. For a List, a partial list passes too.
template <class T>
struct Result : Cell {};

template <class T>
struct Argument<Result<T>> {
    static Result<T> from(Machine& m, Cell cell) {
        if (!(std::is_same_v<T, List> ? skip_list(m, cell).tail : cell).is_variable()) Argument<T>::from(m, cell);
        return {cell};
    }
};

/// What holds a checked argument during the call: a value, or a reference to something that the machine owns.
template <class Parameter>
using Checked = decltype(Argument<std::remove_cvref_t<Parameter>>::from(std::declval<Machine&>(), Cell()));

template <class Returns, class... Parameters, std::size_t... index>
[[gnu::always_inline]] inline bool call_checked(Returns (*function)(Machine&, Parameters...), Machine& m,
                                                [[maybe_unused]] const Cell* arguments,
                                                std::index_sequence<index...> /*positions*/) {
    // Braces check the arguments from left to right.
    std::tuple<Machine&, Checked<Parameters>...> checked{
        m, Argument<std::remove_cvref_t<Parameters>>::from(m, arguments[index])...};
    if constexpr (std::is_void_v<Returns>) {
        std::apply(function, std::move(checked));
        return true;
    } else {
        return std::apply(function, std::move(checked));
    }
}

template <class Returns, class... Parameters>
constexpr std::uint32_t arity_of(Returns (* /*function*/)(Machine&, Parameters...)) {
    return sizeof...(Parameters);
}

/// Makes the table entry for a function `bool f(Machine&, Parameters...)`. One that returns void always succeeds.
template <auto function>
constexpr Builtin builtin(std::string_view name) {
    constexpr std::uint32_t arity = arity_of(function);
    static_assert(arity <= Builtin::max_arity);
    return {name, arity, [](Machine& m, const Cell* arguments) {
                return call_checked(function, m, arguments, std::make_index_sequence<arity>());
            }};
}

/// Makes the table entry for a function that takes over the registers.
constexpr Builtin control(std::string_view name, std::uint32_t arity, Control function) {
    return {name, arity, nullptr, function};
}

/// A control's dereferenced argument.
inline Cell argument(Machine& m, std::size_t index) { return m.frame->slots()[index].deref(); }

using Builtins = std::span<const Builtin>;

}  // namespace cornet::detail
