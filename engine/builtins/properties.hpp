// The answers of stream_property/2 and its like.
#pragma once

#include "builtins/builtin.hpp"

namespace cornet::detail {

/// Lists the properties of something. If the caller has named one, no other is worked out.
class Properties {
public:
    Properties(Machine& m, Cell pattern)
        : m_(m),
          list_(m),
          is_any_(pattern.is_variable()),
          name_(pattern.is_callable() ? pattern.functor().name : ""_atom),
          wanted_(m.atoms.name(name_)) {}

    [[gnu::always_inline]] void add_if(bool holds, std::string_view name) {
        if (holds && wants(name)) list_.add(atom(name));
    }

    /// `value` gives a cell, or none if there is no such property.
    template <class Value>
    [[gnu::always_inline]] void add(std::string_view name, Value value) {
        if (wants(name)) add_value(name, value());
    }

    Cell finish() { return list_.finish(); }

private:
    [[nodiscard, gnu::always_inline]] bool wants(std::string_view name) const { return is_any_ || name == wanted_; }
    Atom atom(std::string_view name) { return is_any_ ? m_.atom(name) : name_; }
    void add_value(std::string_view name, Cell value) {
        if (value) list_.add(m_.compound(atom(name), {value}));
    }

    Machine& m_;
    ListBuilder list_;
    bool is_any_;
    Atom name_;
    std::string_view wanted_;
};

}  // namespace cornet::detail
