// How Engine::define turns a callable into a predicate. Nothing here is for hosts to name.
#pragma once

#include <functional>

#include "cornet/convert.hpp"

namespace cornet::detail::host {

using Inputs = std::span<const Term>;
using Outputs = std::span<Term>;

/// Fills in the next solution, or returns false.
using Solutions = std::function<bool(Outputs)>;

/// A predicate whose first arguments are inputs and whose last are outputs. It has one of the two functions.
struct Definition {
    std::size_t inputs = 0;
    std::size_t outputs = 0;
    std::function<bool(Inputs, Outputs)> call = {};
    std::function<Solutions(Inputs)> enumerate = {};  ///< the inputs outlive what it returns
};

/// A value as arguments: a pair or a tuple is one argument for each member.
template <class T>
struct Row {
    static constexpr std::size_t width = 1;
    static void spread(const T& value, Outputs terms) { terms[0] = Term(value); }
};

template <class... Members>
struct Row<std::tuple<Members...>> {
    static constexpr std::size_t width = sizeof...(Members);
    static void spread(const auto& members, Outputs terms) {
        std::apply([next = terms.begin()](const auto&... member) mutable { ((*next++ = Term(member)), ...); }, members);
    }
};

template <class First, class Second>
struct Row<std::pair<First, Second>> : Row<std::tuple<First, Second>> {};

template <class Range>
using RowOf = Row<std::ranges::range_value_t<Range>>;

template <class Range>
std::vector<Term> spread_all(Range&& rows) {
    std::vector<Term> terms;
    for (auto&& row : rows) {
        terms.resize(terms.size() + RowOf<Range>::width);
        RowOf<Range>::spread(row, Outputs(terms).last(RowOf<Range>::width));
    }
    return terms;
}

template <class T>
constexpr bool is_optional = false;
template <class T>
constexpr bool is_optional<std::optional<T>> = true;

template <class Signature>
class Adapter;

template <class Returned, class... Parameters>
class Adapter<std::function<Returned(Parameters...)>> {
public:
    template <class Callable>
    static Definition adapt(Callable callable) {
        Definition definition{.inputs = sizeof...(Parameters), .outputs = width()};
        if constexpr (Sequence<Value>) {
            definition.enumerate = [callable = std::move(callable)](Inputs inputs) mutable -> Solutions {
                return [walk = std::make_shared<Walk>(callable, inputs)](Outputs row) { return walk->next(row); };
            };
        } else {
            definition.call = [callable = std::move(callable)](Inputs inputs, Outputs outputs) mutable {
                Arguments arguments = convert(inputs);
                if constexpr (std::is_void_v<Value>) {
                    invoke(callable, arguments);
                    return true;
                } else {
                    return deliver(invoke(callable, arguments), outputs);
                }
            };
        }
        return definition;
    }

private:
    using Value = std::remove_cvref_t<Returned>;
    using Arguments = std::tuple<std::remove_cvref_t<Parameters>...>;

    static constexpr std::size_t width() {
        if constexpr (std::is_void_v<Value> || std::same_as<Value, bool>) {
            return 0;
        } else if constexpr (Sequence<Value>) {
            return RowOf<Value>::width;
        } else if constexpr (is_optional<Value>) {
            return Row<typename Value::value_type>::width;
        } else {
            return Row<Value>::width;
        }
    }

    static Arguments convert(Inputs inputs) {
        [[maybe_unused]] auto next = inputs.begin();
        return Arguments{(next++)->as<std::remove_cvref_t<Parameters>>()...};
    }

    static Returned invoke(auto& callable, Arguments& arguments) {
        return std::apply([&](auto&... each) -> Returned { return callable(std::forward<Parameters>(each)...); },
                          arguments);
    }

    static bool deliver(const auto& value, [[maybe_unused]] Outputs outputs) {
        if constexpr (std::same_as<Value, bool>) {
            return value;
        } else if constexpr (is_optional<Value>) {
            if (value) Row<typename Value::value_type>::spread(*value, outputs);
            return value.has_value();
        } else {
            Row<Value>::spread(value, outputs);
            return true;
        }
    }

    /// A range under way, with the arguments that it may refer to. It moves on only when asked for more.
    class Walk {
    public:
        Walk(auto& callable, Inputs inputs) : arguments_(convert(inputs)), range_(invoke(callable, arguments_)) {}

        bool next(Outputs outputs) {
            if (std::exchange(started_, true)) ++place_;
            if (place_ == std::ranges::end(range_)) return false;
            RowOf<Value>::spread(*place_, outputs);
            return true;
        }

    private:
        Arguments arguments_;
        Returned range_;
        std::ranges::iterator_t<Returned> place_ = std::ranges::begin(range_);
        bool started_ = false;
    };
};

}  // namespace cornet::detail::host
