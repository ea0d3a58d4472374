// Arithmetic on integers that fit a cell, for the instructions, the evaluator and the constraint solver alike.
#pragma once

#include <algorithm>
#include <numeric>

#include "base/bits.hpp"
#include "term/known_atoms.hpp"

namespace cornet::detail {

/// Without a product of 128 bits the test is a call, which factors of 63 bits in all can do without.
[[gnu::always_inline]] inline bool product_overflows(std::int64_t a, std::int64_t b, std::int64_t* product) {
    if (sizeof(void*) < sizeof a && std::countl_zero(magnitude(a)) + std::countl_zero(magnitude(b)) > 64) {
        *product = a * b;
        return false;
    }
    return __builtin_mul_overflow(a, b, product);
}

/// Applies a function to small integers; one of one argument ignores `b`. False if the result is not small, is not
/// defined, or depends on a flag. Where the function is a constant, all that is left of this is its own few
/// instructions.
[[gnu::always_inline]] inline bool apply_small(Functor function, Cell a, Cell b, Cell& result) {
    // In a cell less its tag, an integer is eight times its value. So the cell overflows exactly when the word does.
    const auto scaled = [](Cell integer) { return static_cast<std::int64_t>(integer.bits - 7); };
    const auto give_scaled = [&](std::int64_t value) {
        result = Cell(static_cast<std::uint64_t>(value) + 7);
        return true;
    };
    const auto give = [&](std::int64_t value) {
        result = Cell::of_integer(value);
        return Cell::fits(value);
    };
    const std::int64_t x = a.as_integer();
    const std::int64_t y = b.as_integer();
    const auto rounds_up = [&] { return y > 0 ? x % y < 0 : x % y > 0; };
    std::int64_t word = 0;
    constexpr auto key = [](Functor functor) { return Cell(functor).bits; };
    switch (key(function)) {
    case key("+"_atom / 2): return !__builtin_add_overflow(scaled(a), scaled(b), &word) && give_scaled(word);
    case key("-"_atom / 2): return !__builtin_sub_overflow(scaled(a), scaled(b), &word) && give_scaled(word);
    case key("*"_atom / 2): return !product_overflows(scaled(a), y, &word) && give_scaled(word);
    case key("//"_atom / 2): return y != 0 && give(x / y);
    case key("rem"_atom / 2): return y != 0 && give_scaled(x % y * 8);
    case key("div"_atom / 2): return y != 0 && give(x / y - (rounds_up() ? 1 : 0));
    case key("mod"_atom / 2): return y != 0 && give_scaled((x % y + (rounds_up() ? y : 0)) * 8);
    case key("<<"_atom / 2):
        return y >= 0 && y < 60 && !product_overflows(scaled(a), std::int64_t{1} << y, &word) && give_scaled(word);
    case key(">>"_atom / 2): return y >= 0 && y < 64 && give_scaled((x >> y) * 8);
    case key("/\\"_atom / 2): return give_scaled(scaled(a) & scaled(b));
    case key("\\/"_atom / 2): return give_scaled(scaled(a) | scaled(b));
    case key("xor"_atom / 2): return give_scaled(scaled(a) ^ scaled(b));
    case key("min"_atom / 2): return give_scaled(std::min(scaled(a), scaled(b)));
    case key("max"_atom / 2): return give_scaled(std::max(scaled(a), scaled(b)));
    case key("-"_atom / 1): return give(-x);
    case key("abs"_atom / 1): return give(x < 0 ? -x : x);
    case key("msb"_atom / 1): return x > 0 && give(63 - std::countl_zero(magnitude(x)));
    case key("\\"_atom / 1): return give(~x);
    case key("popcount"_atom / 1): return x >= 0 && give(ones_in(magnitude(x)));
    case key("gcd"_atom / 2): return give(std::gcd(x, y));
    case key("^"_atom / 2):
        if (y < 0 || y > 60) return false;
        word = 1;
        for (std::int64_t left = y; left > 0; --left) {
            if (product_overflows(word, x, &word)) return false;
        }
        return give(word);
    default: return false;
    }
}

/// The same as a value, or none.
[[gnu::always_inline]] inline Cell small_result(Functor function, Cell a, Cell b) {
    Cell result;
    return apply_small(function, a, b, result) ? result : Cell::none();
}

}  // namespace cornet::detail
