#include "term/evaluate.hpp"

#include <array>
#include <cmath>
#include <cstring>

#include "number/packed.hpp"
#include "term/small_integers.hpp"

namespace cornet::detail {
namespace {

using Operands = std::array<Cell, 3>;

/// A string of one character, or a list of one character or code, evaluates to that code.
Cell character_value(Store& store, Cell term) {
    const Cell inner = term.is_list() ? term[0] : term;
    if (term.is_list() && term[1] != nil) return type_error(store, "evaluable", store.indicator(term.functor()));
    if (inner.is_number()) return inner;
    if (!inner.is_atom() && !inner.is_string()) return type_error(store, "evaluable", inner);
    const Text text = inner.is_atom() ? store.atoms.text(inner.as_atom()) : string_of(inner);
    if (text.length() != 1) return type_error(store, "evaluable", inner);
    std::string_view bytes = text.view();
    return Cell::of_integer(take_utf8(bytes));
}

/// An integer's packed words, which for a small one are made here.
class Unboxed {
public:
    explicit Unboxed(Cell integer) {
        const std::int64_t value = integer.as_integer();
        spare_ = {static_cast<std::uint64_t>(value < 0 ? -1 : value > 0 ? 1 : 0), magnitude(value)};
        words = integer.is_box() ? integer.payload() : std::span(spare_).first(value != 0 ? 2 : 1);
    }
    Unboxed(const Unboxed&) = delete;
    Unboxed& operator=(const Unboxed&) = delete;

    Packed words;

private:
    std::array<std::uint64_t, 2> spare_{};
};

/// Applies a function to integers right on the heap. None if it has no shortcut for them.
Cell apply_in_place(Store& store, Shortcut shortcut, Cell a, Cell b) {
    const Unboxed x(a);
    const Unboxed y(b);
    const std::size_t room = packed_room(shortcut, x.words, y.words);
    if (room == 0) return Cell::none();
    Cell* const header = store.allocate(1 + room);
    store.top = header;
    std::uint64_t* const result = &header[1].bits;
    const std::size_t words = apply_packed(store, shortcut, x.words, y.words, result);
    if (words == 1) return Cell::of_integer(0);
    if (words == 2 && result[1] >> 63 == 0) return store.integer(result[0] * result[1]);
    *header = Cell::of_header(Box::integer, words);
    store.top = header + 1 + words;
    return {Tag::box, header};
}

/// None if the result needs a closer look.
Cell apply_to_real(Store& store, const Function& function, double x) {
    const double result = function.on_real(x);
    if (!function.rounds) return std::isfinite(result) ? store.real(result) : Cell::none();
    return std::abs(result) < 0x1p59 ? Cell::of_integer(static_cast<std::int64_t>(result)) : Cell::none();
}

[[gnu::noinline]] Cell apply_to_numbers(Store& store, const Function& function, const Operands& x) {
    const std::size_t last = function.arity > 0 ? function.arity - 1 : 0;
    std::array<Number, Operands().size()> values;
    bool is_big = false;
    for (std::size_t i = 0; i < function.arity; ++i) {
        const bool is_misfit = function.takes == Function::Takes::integers && !x[i].is_integer();
        if (is_misfit) return type_error(store, "integer", x[i]);
        values[i] = x[i].is_box(Box::integer) ? Number::borrow(x[i].payload()) : number_of(x[i]);
        is_big = is_big || values[i].is_big();
    }
    // Any function may look at all of its arguments.
    for (std::size_t i = 0; is_big && i < function.arity; ++i) afford_look(store, values[i], values[last - i]);
    const Number result = function.apply(store, values.data());
    if (!result.is_error()) return store.number(result);
    return refuse(store, store.compound("evaluation_error", {store.atom(result.error_name())}));
}

/// `known` is the function, if the caller has looked it up.
[[gnu::always_inline]] inline Cell apply_to_values(Store& store, Functor functor, const Operands& x,
                                                   const Function* known = nullptr) {
    const Cell last = x[functor.arity > 1 ? 1 : 0];
    if (Cell result; functor.arity > 0 && x[0].is_small_integer() && last.is_small_integer()) {
        if (apply_small(functor, x[0], last, result)) return result;
    }
    const Function& function = known != nullptr ? *known : *function_for(store, functor);
    Cell result = Cell::none();
    if (function.on_real != nullptr) {
        if (last.is_small_integer() && function.rounds) return last;
        if (last.is_small_integer()) result = apply_to_real(store, function, static_cast<double>(last.as_integer()));
        if (last.is_small_float()) result = apply_to_real(store, function, last.as_float());
    } else if (function.shortcut != Shortcut::none && x[0].is_integer() && last.is_integer()) {
        const bool may_be_float = function.shortcut == Shortcut::power && store.flags.iso;
        const bool is_small_power =
            function.shortcut == Shortcut::power && x[0].is_small_integer() && last.is_small_integer();
        if (!may_be_float && is_small_power) result = small_result("^"_atom / 2, x[0], last);
        if (!may_be_float && !result) result = apply_in_place(store, function.shortcut, x[0], last);
    }
    return result ? result : apply_to_numbers(store, function, x);
}

/// Gives back the heap above `mark`, where the parts of an expression were, but for the value of the whole.
Cell keep_only(Store& store, Cell* mark, Cell value) {
    const bool is_new = value.is_box() && value.address() >= mark;
    const std::size_t size = is_new ? 1 + value.payload().size() : 0;
    if (is_new && value.address() != mark) std::memmove(mark, value.address(), size * sizeof(Cell));
    store.top = mark + size;
    return is_new ? Cell(Tag::box, mark) : value;
}

/// A function whose operands are being worked out.
struct Step {
    Cell term;
    const Function* function;
    Cell* mark;
    std::uint32_t known;
    Operands values;
};

/// The first few steps stand on the C++ stack, which spares an everyday expression any allocation.
class Steps {
public:
    explicit Steps(Store& store) : deep_(&store.account) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    Step& back() { return size_ <= shallow_.size() ? shallow_[size_ - 1] : deep_.back(); }
    Step& push() { return size_++ < shallow_.size() ? shallow_[size_ - 1] : deep_.emplace_back(); }
    void pop() {
        if (size_-- > shallow_.size()) deep_.pop_back();
    }

private:
    std::array<Step, 16> shallow_;
    Vector<Step> deep_;
    std::size_t size_ = 0;
};

/// The value of a shallow expression in small integers, or none.
Cell small_value(Cell expression, int depth) {
    if (!expression.is_structure() || expression.arity() != 2 || depth == 0) return Cell::none();
    const auto part = [&](Cell term) { return term.is_small_integer() ? term : small_value(term, depth - 1); };
    const Cell left = part(expression[0]);
    const Cell right = left ? part(expression[1]) : left;
    return right ? small_result(expression.functor(), left, right) : Cell::none();
}

[[gnu::noinline]] const Function* learn_function(Store& store, Functor functor) {
    const Function* function = find_function(store.atoms.name(functor.name), functor.arity);
    if (function != nullptr) store.functions.add(Cell(store.atoms.pin(functor.name) / functor.arity).bits, function);
    return function;
}

}  // namespace

const Function* function_for(Store& store, Functor functor) {
    const Function** const known = store.functions.find(Cell(functor).bits);
    return known != nullptr ? *known : learn_function(store, functor);
}

Cell evaluate(Store& store, Cell expression) {
    constexpr int shallow = 3;
    expression = expression.deref();
    if (const Cell value = small_value(expression, shallow)) return value;
    Steps steps(store);
    for (Cell term = expression;; term = steps.back().term[steps.back().known]) {
        Cell value = term;
        if (term.is_structure() || term.is_atom()) {
            const Function* const function = function_for(store, term.functor());
            if (function == nullptr) return type_error(store, "evaluable", store.indicator(term.functor()));
            // No path through an acyclic term is longer than the heap.
            if (steps.size() > store.heap_size()) return type_error(store, "expression", expression);
            store.fuel.burn();
            Step& step = steps.push();
            step.term = term;
            step.function = function;
            step.mark = store.top;
            step.known = 0;
            value = Cell::none();
        } else if (!term.is_small_integer() && !term.is_number()) {
            if (!term.is_list() && !term.is_string()) return type_error(store, "evaluable", term);
            value = character_value(store, term);
            if (!value) return value;
        }
        for (; steps.size() > 0; steps.pop()) {
            Step& step = steps.back();
            if (value) step.values[step.known++] = value;
            if (step.known < step.function->arity) break;
            value = apply_to_values(store, step.term.functor(), step.values, step.function);
            if (!value) return value;
            if (store.top != step.mark) value = keep_only(store, step.mark, value);
        }
        if (steps.size() == 0) return value;
    }
}

Cell apply(Store& store, Functor function, const Cell* arguments) {
    Operands values{};
    for (std::size_t i = 0; i < function.arity; ++i) {
        const Cell argument = arguments[i].deref();
        values[i] = argument.is_number() ? argument : evaluate(store, argument);
        if (!values[i]) return values[i];
    }
    return apply_to_values(store, function, values);
}

std::partial_ordering compare_values(Store& store, Cell a, Cell b) {
    if (a.is_integer() && b.is_integer()) {
        if (a.is_box() && b.is_box()) store.fuel.burn_bytes(a.payload().size_bytes());
        return compare_integers(a, b) <=> 0;
    }
    const Number x = number_of(a);
    const Number y = number_of(b);
    afford_look(store, x, y);
    return compare(x, y);
}

}  // namespace cornet::detail
