// The option lists of open/4, read_term/3 and their like.
#pragma once

#include <algorithm>

#include "builtins/builtin.hpp"

namespace cornet::detail {

/// The enumerator whose name, in `names`, is the given atom.
template <class Enum>
std::optional<Enum> enumerator(Machine& m, Cell atom, std::span<const std::string_view> names) {
    if (!atom.is_atom()) return std::nullopt;
    const auto found = std::ranges::find(names, m.atoms.name(atom.as_atom()));
    return found != names.end() ? std::optional(static_cast<Enum>(found - names.begin())) : std::nullopt;
}

template <class Enum>
Atom name_of(Machine& m, Enum value, std::span<const std::string_view> names) {
    return m.atom(names[static_cast<std::size_t>(value)]);
}

/// Name(Value). Outside ISO it may also be Name = Value, or Name alone for Name(true).
class Option {
public:
    /// `domain` names the kind of option in errors.
    Option(Machine& m, Cell term, std::string_view domain) : m_(m), term_(term), domain_(domain) {
        if (term.is_structure() && term.arity() == 1) {
            name_ = m.atoms.name(term.functor().name);
            value_ = term[0];
        } else if (!m.flags.iso && term.is("="_atom / 2) && term[0].is_atom()) {
            name_ = m.atoms.name(term[0].as_atom());
            value_ = term[1];
        } else if (!m.flags.iso && term.is_atom()) {
            name_ = m.atoms.name(term.as_atom());
        } else {
            reject();
        }
    }

    [[nodiscard]] bool is(std::string_view name) const { return name_ == name; }
    [[nodiscard]] Cell value() const { return value_; }

    /// The value as a parameter of type T. ISO blames the whole option for a bad value.
    template <class T>
    [[nodiscard]] T as() const {
        Checked<T> value = Argument<T>::from(m_, value_);
        if (value.is_refused() && m_.flags.iso) {
            Fault error = m_.take_refusal();
            if (Cell(error.formal).is_compound()) reject();
            throw std::move(error);
        }
        return std::move(value).or_throw();
    }

    template <class Enum>
    [[nodiscard]] Enum one_of(std::span<const std::string_view> names) const {
        if (const auto chosen = enumerator<Enum>(m_, as<Atom>(), names)) return *chosen;
        if (m_.flags.iso) reject();
        throw_now(domain_error(m_, name_, value_));
    }

    /// For a value that SWI-Prolog knows and Cornet does not.
    [[noreturn]] void unsupported() const {
        throw_now(permission_error(m_, "use", "option", term_, "Cornet lacks it"));
    }

    /// ISO rejects an option that it does not know, and the default dialect ignores it.
    void unknown() const {
        if (m_.flags.iso) reject();
    }

    [[noreturn]] void reject() const { throw_now(domain_error(m_, domain_, term_)); }

private:
    Machine& m_;
    Cell term_;
    std::string_view domain_;
    std::string_view name_;
    Cell value_ = "true"_atom;
};

}  // namespace cornet::detail
