// The conversions that come with the library. All are checked.
#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <limits>
#include <ranges>
#include <tuple>
#include <utility>

#include "cornet/error.hpp"

namespace cornet {

namespace detail::host {

template <class T>
concept Textual = std::convertible_to<const T&, std::string_view>;

template <class T>
concept Sequence = std::ranges::input_range<T> && !Textual<T> && !std::same_as<T, std::filesystem::path>;

/// A string literal as a template argument.
template <std::size_t size>
struct Literal {
    constexpr Literal(const char (&text)[size]) {  // NOLINT(google-explicit-constructor, modernize-avoid-c-arrays)
        std::ranges::copy(text, characters.begin());
    }
    [[nodiscard]] constexpr std::string_view view() const { return {characters.data(), size - 1}; }

    std::array<char, size> characters{};
};

inline bool has_shape(const Term& term, std::string_view name, std::size_t arity) {
    return term.kind() == Term::Kind::compound && term.arity() == arity && term.name() == name;
}

}  // namespace detail::host

/// The atoms true and false.
template <>
struct Convert<bool> {
    static Term to_term(bool value) { return Term::atom(value ? "true" : "false"); }
    static bool from_term(const Term& term) {
        const std::string_view name = term.kind() == Term::Kind::atom ? term.name() : "";
        if (name != "true" && name != "false") throw ConversionError("bool", term);
        return name == "true";
    }
};

template <std::integral T>
requires(sizeof(T) <= sizeof(std::int64_t)) struct Convert<T> {
    static Term to_term(T value) {
        if constexpr (is_uint64) return Term::of_unsigned(value);
        return Term(static_cast<std::int64_t>(value), Term::Kind::integer);
    }
    static T from_term(const Term& term) {
        if constexpr (is_uint64) return static_cast<T>(term.to_unsigned());
        if (term.is_int64() && std::cmp_equal(+static_cast<T>(term.node_.integer), term.node_.integer)) {
            return static_cast<T>(term.node_.integer);
        }
        refuse(term);
    }

private:
    static constexpr bool is_uint64 = std::is_unsigned_v<T> && sizeof(T) == sizeof(std::uint64_t);

    [[noreturn]] static void refuse(const Term& term) {
        const std::string sized = (std::is_signed_v<T> ? "int" : "uint") + std::to_string(8 * sizeof(T));
        throw ConversionError(term.kind() == Term::Kind::integer ? sized : "integer", term);
    }
};

/// Any number comes out as the nearest value of the type, unless it is too large for it.
template <std::floating_point T>
struct Convert<T> {
    static Term to_term(T value) { return Term::of_floating(static_cast<double>(value)); }
    static T from_term(const Term& term) {
        const double value = term.to_floating();
        const double size = std::max(value, -value);
        if (size > std::numeric_limits<T>::max() && size != std::numeric_limits<double>::infinity()) {
            throw ConversionError("float32", term);
        }
        return static_cast<T>(value);
    }
};

/// UTF-8 text goes in as an atom, and comes out of an atom or a string. A view lasts as long as the term.
template <detail::host::Textual T>
struct Convert<T> {
    static Term to_term(detail::host::Chars text) { return Term::atom(text); }
    static auto from_term(const Term& term) requires std::constructible_from<T, std::string_view> {
        return T(term.to_text());
    }
};

template <>
struct Convert<String> {
    static Term to_term(const String& value) { return Term::string(value.text); }
    static String from_term(const Term& term) { return String(term.as<std::string_view>()); }
};

template <>
struct Convert<std::filesystem::path> {
    static Term to_term(const std::filesystem::path& path) {
        const std::u8string text = path.u8string();
        return Term::atom(std::string(text.begin(), text.end()));
    }
    static std::filesystem::path from_term(const Term& term) {
        const auto text = term.as<std::string_view>();
        return std::u8string(text.begin(), text.end());
    }
};

/// Any range goes in as a list. A list comes out as a std::array, or as any container with `insert`.
template <detail::host::Sequence T>
struct Convert<T> {
    static Term to_term(const T& range) {
        std::vector<Term> elements;
        // Some views can be walked only by changing them.
        std::conditional_t<std::ranges::range<const T>, const T&, T> walked = range;
        if constexpr (std::ranges::sized_range<T>) elements.reserve(std::ranges::size(walked));
        for (auto&& element : walked) elements.emplace_back(static_cast<const Element&>(element));
        return Term::list(elements);
    }
    static auto from_term(const Term& term) {
        const std::vector<Term> elements = term.elements();
        T container{};
        if constexpr (requires { std::tuple_size<T>::value; }) {
            if (elements.size() != container.size()) {
                throw ConversionError("list_of_" + std::to_string(container.size()), term);
            }
            std::ranges::transform(elements, container.begin(), &Term::as<Element>);
        } else {
            for (const Term& element : elements) container.insert(container.end(), element.as<Element>());
        }
        return container;
    }

private:
    using Element = std::ranges::range_value_t<T>;
};

/// Key-Value.
template <class Key, class Value>
struct Convert<std::pair<Key, Value>> {
    static Term to_term(const std::pair<Key, Value>& pair) { return Term::compound("-", {pair.first, pair.second}); }
    static std::pair<Key, Value> from_term(const Term& term) {
        if (!detail::host::has_shape(term, "-", 2)) throw ConversionError("pair", term);
        return {term[0].as<std::remove_const_t<Key>>(), term[1].as<Value>()};
    }
};

/// (A, B, C).
template <class First, class... Rest>
struct Convert<std::tuple<First, Rest...>> {
    static Term to_term(const std::tuple<First, Rest...>& tuple) {
        return std::apply([](const auto&... parts) { return join(parts...); }, tuple);
    }
    static std::tuple<First, Rest...> from_term(const Term& term) {
        if constexpr (sizeof...(Rest) == 0) {
            return {term.as<First>()};
        } else {
            if (!detail::host::has_shape(term, ",", 2)) throw ConversionError("tuple", term);
            return std::tuple_cat(term[0].as<std::tuple<First>>(), term[1].as<std::tuple<Rest...>>());
        }
    }

private:
    static Term join(const Term& last) { return last; }
    static Term join(const Term& first, const Term& second, const auto&... rest) {
        return Term::compound(",", {first, join(second, rest...)});
    }
};

/// A base for Convert that maps a struct to a compound term, with one argument for each member named:
///
///     template <>
///     struct cornet::Convert<Point> : cornet::AsCompound<Point, "point", &Point::x, &Point::y> {};
template <class T, detail::host::Literal name, auto... members>
struct AsCompound {
    static Term to_term(const T& value) { return Term::compound(name.view(), {Term(value.*members)...}); }
    static T from_term(const Term& term) {
        if (!detail::host::has_shape(term, name.view(), sizeof...(members))) throw ConversionError(name.view(), term);
        T value{};
        std::size_t index = 0;
        ((value.*members = term[index++].as<std::remove_cvref_t<decltype(value.*members)>>()), ...);
        return value;
    }
};

/// A base for Convert that maps a shared pointer to a handle. No other type may have the same name.
///
///     template <>
///     struct cornet::Convert<std::shared_ptr<Door>> : cornet::AsHandle<Door, "door"> {};
template <class T, detail::host::Literal name>
struct AsHandle {
    static Term to_term(const std::shared_ptr<T>& object) {
        return Term::handle(name.view(), std::const_pointer_cast<std::remove_const_t<T>>(object));
    }
    static std::shared_ptr<T> from_term(const Term& term) {
        return std::static_pointer_cast<T>(term.object(name.view()));
    }
};

}  // namespace cornet
