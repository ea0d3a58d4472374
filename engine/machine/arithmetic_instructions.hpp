// Arithmetic instructions. Each tries small integers, and then what its operation says of two floats, two small
// rationals or two numbers of 128 bits. Whatever that declines goes to the evaluator.
#pragma once

#include <cmath>
#include <functional>

#include "machine/registers.hpp"
#include "term/evaluate.hpp"
#include "term/small_integers.hpp"
#include "term/wide_integers.hpp"

namespace cornet::detail::op {

[[gnu::always_inline]] inline bool give(Fraction value, Cell& result) {
    result = value.denominator == 1 ? Cell::of_integer(value.numerator) : Cell::of_fraction(value);
    return value.denominator == 1 ? Cell::fits(value.numerator) : Cell::fits(value);
}

/// Whether two operands can be computed on as floats: one is a small float, and the other converts exactly.
[[gnu::always_inline]] inline bool as_floats(Cell a, Cell b, double& x, double& y) {
    const auto convert = [](Cell cell, double& value) {
        value = cell.is_small_float() ? cell.as_float() : static_cast<double>(cell.as_integer());
        return cell.is_small_float() || (cell.is_small_integer() && magnitude(cell.as_integer()) >> 53 == 0);
    };
    return !both_integers(a, b) && convert(a, x) && convert(b, y);
}

[[gnu::always_inline]] inline bool as_fraction(Cell cell, Fraction& value) {
    value = cell.is_small_integer() ? Fraction{cell.as_integer(), 1} : cell.as_fraction();
    return cell.is_small_rational() || (cell.is_small_integer() && value.is_operand());
}

struct Add {
    static constexpr Atom name = "+"_atom;
    static double floats(double a, double b) { return a + b; }
    static bool fractions(Fraction a, Fraction b, Cell& result) { return give(a + b, result); }
};

struct Subtract {
    static constexpr Atom name = "-"_atom;
    static double floats(double a, double b) { return a - b; }
    static bool fractions(Fraction a, Fraction b, Cell& result) { return give(a - b, result); }
};

struct Multiply {
    static constexpr Atom name = "*"_atom;
    static double floats(double a, double b) { return a * b; }
    static bool fractions(Fraction a, Fraction b, Cell& result) { return give(a * b, result); }
};

struct Divide {
    static constexpr Atom name = "/"_atom;
    static double floats(double a, double b) { return a / b; }
};

struct Ratio {
    static constexpr Atom name = "rdiv"_atom;
    static bool fractions(Fraction a, Fraction b, Cell& result) { return b.numerator != 0 && give(a / b, result); }
};

/// An operation that has short cuts for small integers only.
template <KnownAtom known>
struct OnIntegers {
    static constexpr Atom name{known.index};
};

using Quotient = OnIntegers<"//">;
using FloorQuotient = OnIntegers<"div">;
using Modulo = OnIntegers<"mod">;
using ShiftLeft = OnIntegers<"<<">;
using ShiftRight = OnIntegers<">>">;
using BitAnd = OnIntegers<"/\\">;
using BitOr = OnIntegers<"\\/">;
using BitXor = OnIntegers<"xor">;
using Minimum = OnIntegers<"min">;
using Maximum = OnIntegers<"max">;

struct Negate {
    static constexpr Atom name = "-"_atom;
    static double of(double value) { return -value; }
};

struct Absolute {
    static constexpr Atom name = "abs"_atom;
    static double of(double value) { return std::abs(value); }
};

template <class Operation>
[[gnu::always_inline]] inline bool unary(Registers& r) {
    const Cell a = r.value(1).deref();
    Cell result;
    if (a.is_small_float()) {
        result = Cell::of_float(Operation::of(a.as_float()));  // the sign has no bearing on whether it fits
    } else if (!a.is_small_integer() || !apply_small(Operation::name / 1, a, a, result)) {
        r.store();
        r.m.callee = nullptr;
        result = apply(r.m, Operation::name / 1, &a);
        if (!result) return r.m.after_failure();
        r.top = r.m.top;
    }
    r.slot(2) = result;
    return r.next(3);
}

template <class Operation>
[[gnu::noinline]] Cell binary_slowly(Machine& m, Cell a, Cell b) {
    if constexpr (requires { &Operation::fractions; }) {
        Fraction x{};
        Fraction y{};
        if (Cell result; as_fraction(a, x) && as_fraction(b, y) && Operation::fractions(x, y, result)) return result;
    }
    m.callee = nullptr;
    if (WideNatural x = 0, y = 0, z = 0; as_wide(a, x) && as_wide(b, y) && apply_wide(Operation::name, x, y, z)) {
        return wide_term(m, z);
    }
    return apply(m, Operation::name / 2, std::array{a, b}.data());
}

template <class Operation>
[[gnu::always_inline]] inline bool binary(Registers& r) {
    Cell a = r.value(1);
    Cell b = r.value(2);
    Cell result;
    const auto deliver = [&] {
        r.slot(3) = result;
        return r.next(4);
    };
    if (both_integers(a, b)) [[likely]] {
        if (apply_small(Operation::name / 2, a, b, result)) [[likely]] {
            return deliver();
        }
    }
#ifdef __wasm__  // where the tests below are dearer
    if constexpr (requires { &Operation::floats; }) {
        if (a.is_small_float() && b.is_small_float()) {
            const double value = Operation::floats(a.as_float(), b.as_float());
            result = Cell::of_float(value);
            if (result.is_small_float() && std::isfinite(value)) return deliver();
        }
    }
#endif
    a = a.deref();
    b = b.deref();
    if (both_integers(a, b) && apply_small(Operation::name / 2, a, b, result)) return deliver();
    if constexpr (requires { &Operation::floats; }) {
        if (double x = 0, y = 0; as_floats(a, b, x, y)) {
            const double value = Operation::floats(x, y);
            result = Cell::of_float(value);
            if (result.is_small_float() && std::isfinite(value)) return deliver();
        }
    }
    r.store();
    result = binary_slowly<Operation>(r.m, a, b);
    r.top = r.m.top;
    return result ? deliver() : r.m.after_failure();
}

/// A float that compares with zero as one expression does with the other. It means nothing after a refusal.
[[gnu::noinline]] inline double compare_slowly(Machine& m, Cell a, Cell b) {
    if (Fraction x{}, y{}; as_fraction(a, x) && as_fraction(b, y))
        return static_cast<double>(x.numerator * y.denominator - y.numerator * x.denominator);
    m.callee = nullptr;
    const Cell left = a.is_number() ? a : detail::evaluate(m, a);
    const Cell right = !left || b.is_number() ? b : detail::evaluate(m, b);
    if (!left || !right) return 0;
    const std::partial_ordering order = compare_values(m, left, right);
    return std::is_lt(order) ? -1 : std::is_gt(order) ? 1 : std::is_eq(order) ? 0 : std::nan("");
}

template <class Holds>
[[gnu::always_inline]] inline bool unless(Registers& r) {
    const auto decide = [&](auto a, auto b) { return Holds()(a, b) ? r.next(5) : r.jump(3); };
    Cell a = r.value(1);
    Cell b = r.value(2);
    if (both_integers(a, b)) [[likely]] {
        return decide(static_cast<std::int64_t>(a.bits), static_cast<std::int64_t>(b.bits));
    }
    a = a.deref();
    b = b.deref();
    if (both_integers(a, b)) return decide(a.as_integer(), b.as_integer());
    if (double x = 0, y = 0; as_floats(a, b, x, y)) return decide(x, y);
    if (r.p[4] != 0 && !(a.is_number() && b.is_number())) return r.jump(4);
    r.store();
    const double order = compare_slowly(r.m, a, b);
    return r.m.refusal ? r.m.after_failure() : decide(order, 0.0);
}

[[gnu::always_inline]] inline bool function(Registers& r) {
    std::array<Cell, 3> arguments;
    const std::size_t count = r.p[3];
    for (std::size_t i = 0; i < count; ++i) arguments[i] = r.value(4 + i);
    r.store();
    r.m.callee = nullptr;
    const Cell result = apply(r.m, wide<Cell>(r.p + 1).as_functor(), arguments.data());
    if (!result) return r.m.after_failure();
    r.slot(4 + count) = result;
    r.top = r.m.top;
    return r.next(5 + count);
}

[[gnu::always_inline]] inline bool evaluate(Registers& r) {
    Cell value = r.value(1).deref();
    if (!value.is_small_integer() && !value.is_small_float()) {
        r.store();
        r.m.callee = nullptr;
        value = detail::evaluate(r.m, value);
        if (!value) return r.m.after_failure();
        r.top = r.m.top;
    }
    r.slot(2) = value;
    return r.next(3);
}

}  // namespace cornet::detail::op
