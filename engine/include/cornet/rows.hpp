// How a C++ value becomes the arguments of a fact or a host predicate. Nothing here is for hosts to name.
#pragma once

#include "cornet/convert.hpp"

namespace cornet::detail::host {

using Inputs = std::span<const Term>;
using Outputs = std::span<Term>;

/// The same error, saying which argument it is about, counted from 0.
inline ConversionError in_argument(const ConversionError& error, std::size_t index) {
    if (!has_shape(error.term(), "error", 2)) return error;
    const std::string place = "argument " + std::to_string(index + 1);
    const Term context = Term::compound("context", {Term::variable(), place});
    return ConversionError(Error(Term::compound("error", {error.term()[0], context}), place + ": " + error.what()));
}

template <class Work>
auto for_argument(std::size_t index, Work work) {
    try {
        return work();
    } catch (const ConversionError& error) {
        throw in_argument(error, index);
    }
}

/// A value as arguments: a pair or a tuple is one argument for each member. `first` is the index of the first.
template <class T>
struct Row {
    static constexpr std::size_t width = 1;
    static void spread(const T& value, Outputs terms, std::size_t first) {
        terms[0] = for_argument(first, [&] { return Term(value); });
    }
};

template <class... Members>
struct Row<std::tuple<Members...>> {
    static constexpr std::size_t width = sizeof...(Members);
    static void spread(const auto& members, Outputs terms, std::size_t first) {
        std::size_t next = 0;
        [[maybe_unused]] const auto put = [&](const auto& member) {
            terms[next] = for_argument(first + next, [&] { return Term(member); });
            ++next;
        };
        std::apply([&](const auto&... member) { (put(member), ...); }, members);
    }
};

template <class First, class Second>
struct Row<std::pair<First, Second>> : Row<std::tuple<First, Second>> {};

template <class Range>
using RowOf = Row<std::ranges::range_value_t<Range>>;

template <class Range>
std::vector<Term> spread_all(std::string_view name, Range&& rows) {
    constexpr std::size_t width = RowOf<Range>::width;
    std::vector<Term> terms;
    std::size_t count = 0;
    for (auto&& row : rows) {
        terms.resize(++count * width);
        try {
            RowOf<Range>::spread(row, Outputs(terms).last(width), 0);
        } catch (const ConversionError& error) {
            const std::string place =
                std::string(name) + "/" + std::to_string(width) + ", row " + std::to_string(count);
            throw ConversionError(Error(error.term(), place + ", " + error.what()));
        }
    }
    return terms;
}

/// What a callable returns as its one solution: `deliver` fills in the outputs, and says whether there is one.
template <class T>
struct Yield {
    static constexpr std::size_t width = Row<T>::width;
    static bool deliver(const T& value, Outputs outputs, std::size_t first = 0) {
        Row<T>::spread(value, outputs, first);
        return true;
    }
};

template <class T>
struct Yield<std::optional<T>> {
    static constexpr std::size_t width = Row<T>::width;
    static bool deliver(const std::optional<T>& value, Outputs outputs, std::size_t first = 0) {
        if (value) Row<T>::spread(*value, outputs, first);
        return value.has_value();
    }
};

template <>
struct Yield<bool> {
    static constexpr std::size_t width = 0;
    static bool deliver(bool value, Outputs /*outputs*/, std::size_t /*first*/ = 0) { return value; }
};

template <>
struct Yield<void> {
    static constexpr std::size_t width = 0;
};

}  // namespace cornet::detail::host
