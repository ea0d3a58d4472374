// Prolog data on the host's side.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cornet/export.h"

namespace cornet {

class Term;

namespace detail::host {
class Block;
class Terms;

/// A string_view as a parameter, for which a null pointer is a UsageError.
struct Chars : std::string_view {
    using std::string_view::basic_string_view;
    Chars() = default;

    template <std::convertible_to<std::string_view> T>
    Chars(const T& text) : std::string_view(checked(text)) {}     // NOLINT(google-explicit-constructor)
    Chars(const char* text) : std::string_view(checked(text)) {}  // NOLINT(google-explicit-constructor)

private:
    template <class T, class Refuser = Term>  // which is not complete yet
    static const T& checked(const T& text) {
        if constexpr (std::is_pointer_v<T>) {
            if (text == nullptr) Refuser::refuse_null_text();
        }
        return text;
    }
};
}  // namespace detail::host

/// Maps a C++ type to terms. A specialisation has either or both of `static Term to_term(const T&)` and
/// `static T from_term(const Term&)`.
template <class T>
struct Convert {};

/// An immutable Prolog term that belongs to no engine. Copies are cheap, and threads may share them.
class CORNET_API Term {
public:
    enum class Kind : std::uint8_t { variable, integer, rational, floating, string, atom, compound, handle };

    /// The empty list.
    Term() = default;

    /// A term that has been moved from is the empty list, or a number as before.
    Term(Term&& other) noexcept : node_(other.node_), block_(std::move(other.block_)) {
        if (block_ != nullptr) other.node_ = {};
    }
    Term& operator=(Term&& other) noexcept {
        const Node taken = other.block_ != nullptr ? std::exchange(other.node_, {}) : other.node_;
        block_ = std::move(other.block_);
        node_ = taken;
        return *this;
    }
    Term(const Term& other) = default;
    Term& operator=(const Term& other) = default;
    ~Term() = default;

    /// Any value that Convert knows.
    template <class T>
    requires requires(const T& value) { Convert<T>::to_term(value); }
    Term(const T& value) : Term(Convert<T>::to_term(value)) {}  // NOLINT(google-explicit-constructor)

    /// A new variable. Its copies are the same variable.
    static Term variable();
    static Term atom(detail::host::Chars text);
    static Term string(detail::host::Chars text);
    static Term compound(detail::host::Chars name, std::span<const Term> arguments);
    static Term compound(detail::host::Chars name, std::initializer_list<Term> arguments) {
        return compound(name, std::span(arguments));
    }
    static Term list(std::span<const Term> elements);
    static Term list(std::initializer_list<Term> elements) { return list(std::span(elements)); }

    /// A dict, whose kind is `compound`. Keys are atoms or integers, each given once. The tag is an atom or a variable.
    static Term dict(const Term& tag, std::vector<std::pair<Term, Term>> entries);

    /// An object of the host's, as a term that rules can pass on and compare, and nothing else. Every term and engine
    /// that has it keeps the object alive. The name of the type is what tells it from other kinds of object.
    static Term handle(detail::host::Chars type, std::shared_ptr<void> object);

    /// Reads a term with the default operators. This is also the way in for integers and rationals of any size.
    static Term parse(detail::host::Chars text);

    /// Reads one JSON value, as atom_json_dict/3 does: objects are dicts, and strings are strings.
    static Term from_json(detail::host::Chars text);

    [[nodiscard]] Kind kind() const noexcept { return node_.kind; }

    /// The name of an atom or a compound term, or a handle's type. The view lasts as long as this term.
    [[nodiscard]] std::string_view name() const;

    /// The number of arguments; 0 unless the term is compound.
    [[nodiscard]] std::size_t arity() const noexcept { return node_.kind == Kind::compound ? node_.count : 0; }

    /// An argument, counting from 0.
    Term operator[](std::size_t index) const;

    /// Whether this is a proper list: one that ends, and ends in [].
    [[nodiscard]] bool is_list() const noexcept;

    /// Whether the term contains itself, so that a walk over it would never end.
    [[nodiscard]] bool is_cyclic() const;

    /// The elements of a proper list.
    [[nodiscard]] std::vector<Term> elements() const;

    [[nodiscard]] bool is_dict() const noexcept;

    /// A dict's tag, its keys and values in the order of the keys, and the value of one key if it has that.
    [[nodiscard]] Term tag() const;
    [[nodiscard]] std::vector<std::pair<Term, Term>> entries() const;
    [[nodiscard]] std::optional<Term> find(const Term& key) const;

    /// What a handle stands for. Throws ConversionError unless this is a handle of that type.
    [[nodiscard]] std::shared_ptr<void> object(detail::host::Chars type) const;

    /// The parts of an integer or a rational, in lowest terms.
    [[nodiscard]] Term numerator() const;
    [[nodiscard]] Term denominator() const;

    /// The term as a C++ value. Throws ConversionError if it is of another kind or does not fit.
    template <class T>
    [[nodiscard]] T as() const {
        if constexpr (std::same_as<T, Term>) {
            return *this;
        } else {
            return Convert<T>::from_term(*this);
        }
    }

    /// The term as writeq/1 shows it with the default operators.
    [[nodiscard]] std::string to_string() const;

    /// The term as JSON, on one line. Throws ConversionError unless it is all dicts, lists, text and finite numbers.
    [[nodiscard]] std::string to_json() const;

    /// The standard order of terms, in which 1 and 1.0 differ.
    friend std::strong_ordering operator<=>(const Term& a, const Term& b) { return a.compare(b) <=> 0; }
    friend bool operator==(const Term& a, const Term& b) { return a.compare(b) == 0; }
    friend std::ostream& operator<<(std::ostream& out, const Term& term) { return term.print(out); }

private:
    friend class detail::host::Terms;
    friend struct detail::host::Chars;

    [[noreturn]] static void refuse_null_text();
    template <class T>
    friend struct Convert;

    struct Node {
        Kind kind = Kind::atom;
        bool shared = false;           // a walk may reach these arguments by another path too
        std::uint32_t count = 0;       // of the arguments; for a variable, its number in its block
        std::string_view text = "[]";  // a name, or the digits of a number that is no int64_t or double
        union {
            std::int64_t integer = 0;
            double floating;
            const Node* arguments;  // for a variable, an address that identifies it
            const std::shared_ptr<void>* object;
        };
    };

    explicit Term(std::int64_t value, Kind /*integer*/) {
        node_.kind = Kind::integer;
        node_.text = {};
        node_.integer = value;
    }
    static Term of_unsigned(std::uint64_t value);
    static Term of_floating(double value);

    [[nodiscard]] bool is_int64() const { return node_.kind == Kind::integer && node_.text.empty(); }
    [[nodiscard]] std::uint64_t to_unsigned() const;
    [[nodiscard]] double to_floating() const;
    [[nodiscard]] std::string_view to_text() const;
    [[nodiscard]] int compare(const Term& other) const;
    std::ostream& print(std::ostream& out) const;

    Node node_;
    std::shared_ptr<detail::host::Block> block_;  // owns whatever the node points to
};

/// Text that goes in as a Prolog string. Any other C++ text goes in as an atom.
struct String {
    explicit String(detail::host::Chars value) : text(value) {}

    std::string text;
};

}  // namespace cornet
