#include "term/evaluate.hpp"

#include <array>

#include "term/error.hpp"
#include "term/small_integers.hpp"
#include "term/walk.hpp"

namespace cornet::detail {
namespace {

constexpr std::size_t max_function_arity = 3;

/// Any function may look at all of its arguments.
Number call(Store& store, const Function& function, const Number* arguments) {
    for (std::size_t i = 0; i < function.arity; ++i) {
        if (arguments[i].is_big()) afford_look(store, arguments[i], arguments[function.arity - 1 - i]);
    }
    return function.apply(store, arguments);
}

/// A string of one character, or a list of one character or code, evaluates to that code.
Number character_value(Store& store, Cell term) {
    const Cell inner = term.is_list() ? term[0] : term;
    if (term.is_list() && term[1] != nil) type_error(store, "evaluable", store.indicator(term.functor()));
    if (inner.is_number()) return number_of(inner);
    if (!inner.is_atom() && !inner.is_string()) type_error(store, "evaluable", inner);
    const Text text = inner.is_atom() ? store.atoms.text(inner.as_atom()) : string_of(inner);
    if (text.length() != 1) type_error(store, "evaluable", inner);
    std::string_view bytes = text.view();
    return take_utf8(bytes);
}

/// An expression of small integers, down to a fixed depth. None for anything else.
Cell evaluate_small(Cell term, int depth) {
    if (!term.is_structure()) return term.is_small_integer() ? term : Cell::none();
    if (depth == 0 || term.arity() != 2) return Cell::none();
    const Cell left = evaluate_small(term[0], depth - 1);
    const Cell right = left ? evaluate_small(term[1], depth - 1) : left;
    return right ? small_result(term.functor(), left, right) : right;
}

}  // namespace

const Function* function_for(Store& store, Functor functor) {
    if (const Function** known = store.functions.find(Cell(functor).bits)) return *known;
    const Function* function = find_function(store.atoms.name(functor.name), functor.arity);
    if (function != nullptr) store.functions.add(Cell(store.atoms.pin(functor.name) / functor.arity).bits, function);
    return function;
}

Number evaluate(Store& store, Cell expression) {
    expression = expression.deref();
    if (const Cell small = evaluate_small(expression, 6)) return small.as_integer();
    if (expression.is_box()) store.fuel.burn_bytes(expression.payload().size_bytes());
    if (expression.is_number()) return number_of(expression);

    struct Step {
        Cell term;
        const Function* function;
        std::uint32_t next;
    };
    std::array<std::byte, 1024> buffer;  // enough for everyday expressions
    std::pmr::monotonic_buffer_resource scratch(buffer.data(), buffer.size(), &store.account);
    Vector<Step> steps(&scratch);
    Vector<Number> values(&scratch);
    steps.reserve(8);
    values.reserve(8);
    std::size_t big_bytes = 0;  // what the waiting values hold outside the account
    const auto bytes_of = [](const Number& value) { return value.is_big() ? value.packed_size() * sizeof(Cell) : 0; };
    const auto keep = [&](Number value) {
        if (value.is_big()) {
            store.memory.require(big_bytes += bytes_of(value));
            store.fuel.burn_bytes(bytes_of(value));
        }
        values.push_back(std::move(value));
    };
    for (Cell term = expression;; term = steps.back().term[steps.back().next++]) {
        if (term.is_number()) {
            keep(number_of(term));
        } else if (term.is_list() || term.is_string()) {
            keep(character_value(store, term));
        } else {
            if (!term.is_callable()) type_error(store, "evaluable", term);
            const Function* function = function_for(store, term.functor());
            if (function == nullptr) type_error(store, "evaluable", store.indicator(term.functor()));
            // No path through an acyclic term is longer than the heap.
            if (steps.size() > store.heap_size()) type_error(store, "expression", expression);
            steps.push_back({term, function, 0});
            store.fuel.burn();
        }
        while (!steps.empty() && steps.back().next == steps.back().function->arity) {
            const std::size_t first = values.size() - steps.back().next;
            Number result = call(store, *steps.back().function, values.data() + first);
            for (; values.size() > first; values.pop_back()) big_bytes -= bytes_of(values.back());
            keep(std::move(result));
            steps.pop_back();
        }
        if (steps.empty()) return std::move(values.back());
    }
}

Cell apply(Store& store, const Function& function, std::span<const Cell> arguments) {
    std::array<Number, max_function_arity> values;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const Cell argument = arguments[i].deref();
        if (argument.is_box(Box::integer)) {
            values[i] = Number::borrow(argument.payload());
        } else {
            values[i] = argument.is_number() ? number_of(argument) : evaluate(store, argument);
        }
    }
    return store.number(call(store, function, values.data()));
}

Cell apply(Store& store, PackedOperation operation, Cell a, Cell b) {
    const auto is_packable = [](Cell cell) { return cell.is_integer() && cell != Cell::of_integer(0); };
    if (operation == nullptr || !is_packable(a) || !is_packable(b)) return Cell::none();
    const auto packed = [](Cell cell, std::span<std::uint64_t> spare) {
        if (cell.is_box()) return cell.payload();
        Number(cell.as_integer()).pack(spare);
        return spare;
    };
    std::array<std::uint64_t, 2> spare_for_a{};
    std::array<std::uint64_t, 2> spare_for_b{};
    const Packed x = packed(a, spare_for_a);
    const Packed y = packed(b, spare_for_b);
    Cell* const header = store.allocate(1 + x.size() + y.size());
    store.top = header;
    std::uint64_t* const result = &header[1].bits;
    const std::size_t words = operation(store, x, y, result);
    if (words <= 2) return words == 1 ? Cell::of_integer(0) : store.number(Number::unpack({result, words}));
    *header = Cell::of_header(Box::integer, words);
    store.top = header + 1 + words;
    return {Tag::box, header};
}

}  // namespace cornet::detail
