// How Engine::define turns a callable into a predicate. Nothing here is for hosts to name.
#pragma once

#include <functional>

#include "cornet/later.hpp"

namespace cornet {
class Engine;
}

namespace cornet::detail::host {

/// Fills in the next solution, or returns false.
using Solutions = std::function<bool(Outputs)>;
/// Starts on the next solution, which comes later.
using LaterSolutions = std::function<std::shared_ptr<Deferred>()>;

/// A predicate whose first arguments are inputs and whose last are outputs. It has one of the four functions. The
/// inputs outlive what the last three return.
struct CORNET_LAYOUT Definition {
    std::size_t inputs = 0;
    std::size_t outputs = 0;
    std::function<bool(Engine&, Inputs, Outputs)> call = {};
    std::function<Solutions(Engine&, Inputs)> enumerate = {};
    std::function<std::shared_ptr<Deferred>(Engine&, Inputs)> start = {};
    std::function<LaterSolutions(Engine&, Inputs)> enumerate_later = {};
};

template <class T>
constexpr bool is_later = false;
template <class T>
constexpr bool is_later<Later<T>> = true;

template <class T>
struct Yield<Later<T>> : Yield<T> {};

/// A callable's parameters, of which the first may be the engine.
template <class... Parameters>
struct ParameterList {
    static constexpr std::size_t inputs = sizeof...(Parameters);
    using Arguments = std::tuple<std::remove_cvref_t<Parameters>...>;

    static Arguments convert(Inputs terms) { return convert(terms, std::index_sequence_for<Parameters...>()); }

    static decltype(auto) invoke(auto& callable, Engine& /*engine*/, Arguments& arguments, auto&... first) {
        return std::apply(
            [&](auto&... each) -> decltype(auto) { return callable(first..., std::forward<Parameters>(each)...); },
            arguments);
    }

private:
    template <std::size_t... index>
    static Arguments convert([[maybe_unused]] Inputs terms, std::index_sequence<index...> /*indexes*/) {
        return Arguments{convert_one<std::remove_cvref_t<Parameters>>(terms, index)...};
    }

    template <class T>
    static T convert_one(Inputs terms, std::size_t index) {
        return for_argument(index, [&] { return terms[index].as<T>(); });
    }
};

template <class First, class... Rest>
requires std::same_as<First, Engine&> || std::same_as<First, const Engine&>
struct ParameterList<First, Rest...> : ParameterList<Rest...> {
    static decltype(auto) invoke(auto& callable, Engine& engine, auto& arguments) {
        return ParameterList<Rest...>::invoke(callable, engine, arguments, engine);
    }
};

template <class Returned, class... Parameters>
class Adapter<std::function<Returned(Parameters...)>> {
public:
    template <class Callable>
    static Definition adapt(Callable callable) {
        Definition definition{.inputs = List::inputs};
        if constexpr (Sequence<Value>) {
            definition.outputs = RowOf<Value>::width;
            definition.enumerate = [callable = std::move(callable)](Engine& engine,
                                                                    Inputs inputs) mutable -> Solutions {
                return
                    [walk = std::make_shared<Walk>(callable, engine, inputs)](Outputs row) { return walk->next(row); };
            };
        } else if constexpr (is_later<Value>) {
            definition.outputs = Yield<Value>::width;
            definition.start = [callable = std::move(callable)](Engine& engine, Inputs inputs) mutable {
                Arguments arguments = List::convert(inputs);
                return List::invoke(callable, engine, arguments).deferred();
            };
        } else {
            definition.outputs = Yield<Value>::width;
            definition.call = [callable = std::move(callable)](Engine& engine, Inputs inputs, Outputs outputs) mutable {
                Arguments arguments = List::convert(inputs);
                if constexpr (std::is_void_v<Value>) {
                    List::invoke(callable, engine, arguments);
                    return true;
                } else {
                    return Yield<Value>::deliver(List::invoke(callable, engine, arguments), outputs, List::inputs);
                }
            };
        }
        return definition;
    }

private:
    using Value = std::remove_cvref_t<Returned>;
    using List = ParameterList<Parameters...>;
    using Arguments = typename List::Arguments;

    /// A range under way, with the arguments that it may refer to. It moves on only when asked for more.
    class Walk {
    public:
        Walk(auto& callable, Engine& engine, Inputs inputs)
            : arguments_(List::convert(inputs)), range_(List::invoke(callable, engine, arguments_)) {}

        bool next(Outputs outputs) {
            if (std::exchange(started_, true)) ++place_;
            if (place_ == std::ranges::end(range_)) return false;
            RowOf<Value>::spread(*place_, outputs, List::inputs);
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
