// builtins/ holds the predicates written in C++, one file per family, each ending in its table of registrations.
//
// A builtin is deterministic: it succeeds, fails or refuses. Predicates with several solutions are written in Prolog,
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

/// The same for a term that is deeper in an argument, where an error is thrown.
template <class T>
[[gnu::always_inline]] inline auto expect(Machine& m, Cell cell) {
    return Argument<T>::from(m, cell).or_throw();
}

template <>
struct Argument<Atom> {
    [[gnu::always_inline]] static Checked<Atom> from(Machine& m, Cell cell) {
        if (!cell.is_atom()) return type_error(m, "atom", cell);
        return cell.as_atom();
    }
};

template <>
struct Argument<bool> {
    static Checked<bool> from(Machine& m, Cell cell) {
        if (cell != "true"_atom && cell != "false"_atom) return type_error(m, "bool", cell);
        return cell == "true"_atom;
    }
};

/// An integer. One too large for a machine word is taken as the largest or smallest small integer.
template <>
struct Argument<std::int64_t> {
    [[gnu::always_inline]] static Checked<std::int64_t> from(Machine& m, Cell cell) {
        if (cell.is_small_integer()) return cell.as_integer();
        if (!cell.is_integer()) return type_error(m, "integer", cell);
        return compare_integers(cell, Cell::of_integer(0)) < 0 ? Cell::min_integer : Cell::max_integer;
    }
};

/// An integer that is not negative. One beyond `largest_size` is taken as that.
using Natural = std::size_t;

template <>
struct Argument<Natural> {
    [[gnu::always_inline]] static Checked<Natural> from(Machine& m, Cell cell) {
        Checked<std::int64_t> value = Argument<std::int64_t>::from(m, cell);
        if (value.is_refused()) return value.refusal();
        if (*value >= 0) return size_from(*value);
        if (m.flags.iso) return domain_error(m, "not_less_than_zero", cell);
        return type_error(m, "not_less_than_zero", cell);
    }
};

template <>
struct Argument<List> {
    static Checked<List> from(Machine& m, Cell cell) { return List::of(m, cell); }
};

/// The name for a term that rules are making. One that they have only come across may be the engine's own.
struct UsableName : Atom {};

template <>
struct Argument<UsableName> {
    [[gnu::always_inline]] static Checked<UsableName> from(Machine& m, Cell cell) {
        if (!cell.is_atom()) return type_error(m, "atom", cell);
        const bool is_sealed = m.atoms.is_internal(cell.as_atom()) && !m.flags.internal_names;
        if (is_sealed) return permission_error(m, "create", "sealed_term", cell);
        return UsableName{cell.as_atom()};
    }
};

/// An output: a variable, or a term that would pass as a T. For a List, a partial list passes too.
template <class T>
struct Result : Cell {};

template <class T>
struct Argument<Result<T>> {
    static Checked<Result<T>> from(Machine& m, Cell cell) {
        if (cell.is_variable() || (std::is_same_v<T, List> && skip_list(m, cell).tail.is_variable())) {
            return Result<T>{cell};
        }
        return Argument<T>::from(m, cell).then([&](const auto&) -> Checked<Result<T>> { return Result<T>{cell}; });
    }
};

/// Checks the arguments that are left, from left to right, and calls the function with them after those in `done`.
template <class Returns, class... Parameters, class... Done>
[[gnu::always_inline]] inline bool call_checked(Returns (*function)(Machine&, Parameters...), Machine& m,
                                                [[maybe_unused]] const Cell* arguments, Done&... done) {
    if constexpr (constexpr std::size_t next = sizeof...(Done); next < sizeof...(Parameters)) {
        using Parameter = std::remove_cvref_t<std::tuple_element_t<next, std::tuple<Parameters...>>>;
        if constexpr (std::is_same_v<Parameter, Cell>) {
            return call_checked(function, m, arguments, done..., arguments[next]);
        } else {
            auto checked = Argument<Parameter>::from(m, arguments[next]);
            return !checked.is_refused() && call_checked(function, m, arguments, done..., *checked);
        }
    } else if constexpr (std::is_void_v<Returns>) {
        function(m, done...);
        return true;
    } else {
        return function(m, done...);
    }
}

/// A builtin with several modes has a function for each, and goes on to one of them with this.
template <auto function, class... Cells>
[[gnu::always_inline]] inline bool go_on(Machine& m, Cells... cells) {
    return call_checked(function, m, std::array<Cell, sizeof...(Cells)>{cells...}.data());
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
    return {name, arity, [](Machine& m, const Cell* arguments) { return call_checked(function, m, arguments); }};
}

/// Makes the table entry for a function that takes over the registers.
constexpr Builtin control(std::string_view name, std::uint32_t arity, Control function) {
    return {name, arity, nullptr, function};
}

/// A control's dereferenced argument.
inline Cell argument(Machine& m, std::size_t index) { return m.frame->slots()[index].deref(); }

using Builtins = std::span<const Builtin>;

}  // namespace cornet::detail
