// The part of the syntax that changes at run time. Each module has a table of its own, which falls back on its
// parent's.
#pragma once

#include <array>
#include <bitset>
#include <map>

#include "term/store.hpp"

namespace cornet::detail {

enum class Fixity { prefix, infix, postfix };

struct Operator {
    enum class Type : std::uint8_t { fx, fy, xfx, xfy, yfx, xf, yf };
    static constexpr std::array<std::string_view, 7> type_names{"fx", "fy", "xfx", "xfy", "yfx", "xf", "yf"};
    static constexpr int max_priority = 1200;
    static constexpr int argument_priority = 999;

    int priority = 0;  ///< 0 if there is no such operator
    Type type = Type::fx;

    explicit operator bool() const { return priority > 0; }

    [[nodiscard]] Fixity fixity() const {
        if (type <= Type::fy) return Fixity::prefix;
        return type <= Type::yfx ? Fixity::infix : Fixity::postfix;
    }

    /// The highest priorities that the operands may have.
    [[nodiscard]] int left() const { return type == Type::yfx || type == Type::yf ? priority : priority - 1; }
    [[nodiscard]] int right() const { return type == Type::xfy || type == Type::fy ? priority : priority - 1; }
};

class Operators {
public:
    using Conversions = std::pmr::map<char32_t, char32_t>;

    Operators(Store& store, const Operators* parent);

    /// Defines the ISO table, or the larger one of the default dialect.
    void add_defaults(bool iso);

    /// This table on loan, with the operators of library(clpfd) for the names that it leaves free; under the iso flag,
    /// with none. They apply to compound terms only: `is_operator` ignores them, so an atom `in` needs no brackets.
    [[nodiscard]] Operators with_constraints() const;

    /// Takes on the entries of a table in an engine that has the same atoms.
    void copy_from(const Operators& other) {
        table_ = other.table_;
        filter_ = other.filter_;
        conversions_ = other.conversions_;
    }

    /// The same within one engine, where it cannot fail.
    void swap_entries(Operators& other) noexcept {
        std::swap(table_, other.table_);
        std::swap(filter_, other.filter_);
        conversions_.swap(other.conversions_);
    }

    /// Priority 0 removes an operator, and hides the parent's.
    void define(int priority, Operator::Type type, Atom name);

    [[nodiscard]] Operator find(Atom name, Fixity fixity) const {
        return may_be_operator(name) ? look_up(name, fixity) : Operator{};
    }
    [[nodiscard]] bool is_operator(Atom name) const;

    [[nodiscard]] bool has_own() const { return table_.size() > 0 || !conversions_.empty(); }

    /// The atoms that this table or an ancestor has an entry for, each once.
    [[nodiscard]] Vector<Atom> names() const;

    /// The table of char_conversion/2: this one's if it has any, or else the nearest ancestor's.
    [[nodiscard]] const Conversions& conversions() const;
    void convert(char32_t from, char32_t to);

private:
    static std::uint64_t key(Atom name, Fixity fixity) { return Cell(name / static_cast<std::uint32_t>(fixity)).bits; }

    /// Rules most atoms out without hashing.
    [[nodiscard]] bool may_be_operator(Atom name) const {
        for (const Operators* table = this; table != nullptr; table = table->parent_) {
            if (table->filter_[name.index % filter_size]) return true;
        }
        return false;
    }
    [[nodiscard]] Operator look_up(Atom name, Fixity fixity) const;

    static constexpr std::size_t filter_size = 1024;

    Store& store_;
    const Operators* parent_;
    bool is_loan_ = false;
    mutable WordMap<Operator> table_;
    std::bitset<filter_size> filter_;
    Conversions conversions_;
};

}  // namespace cornet::detail
