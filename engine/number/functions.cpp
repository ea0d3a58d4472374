// The evaluable functions, and their table.
#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <limits>
#include <numbers>
#include <numeric>

#include "base/fault.hpp"
#include "number/big.hpp"
#include "platform/process.hpp"

namespace cornet::detail {
namespace {

using Arguments = const Number*;

const Number& rational(const Number& n) {
    if (n.is_float()) type_error("rational", n);
    return n;
}

const Number& at_least(std::int64_t least, const Number& n) {
    if (std::is_lt(compare(n, least))) {
        type_error(least == 0 ? "not_less_than_zero" : "not_less_than_one", n);
    }
    return n;
}

// Integer functions. An operation is written once, for machine words and big integers alike.

template <class Operation>
Number on_integers(Context& context, Arguments x, Effort effort, Operation operation) {
    if (!x[0].is_big() && !x[1].is_big()) {
        const std::int64_t word = operation(x[0].integer(), x[1].integer());
        return word == std::numeric_limits<std::int64_t>::min() ? from_integer(word) : word;
    }
    afford(context, bit_size(x[0]) + bit_size(x[1]), effort);
    return from_integer(operation(Parts(x[0]).numerator(), Parts(x[1]).numerator()));
}

template <class Operation>
Number bitwise(Context& context, Arguments x) {
    return on_integers(context, x, Effort::linear, Operation());
}

template <auto operation>
Number division(Context& context, Arguments x) {
    if (x[1].sign() == 0) return Number(Number::Kind::zero_divisor);
    return on_integers(context, x, x[1].is_big() ? Effort::quotient : Effort::linear, operation);
}

constexpr auto truncated = [](const auto& a, const auto& b) { return a / b; };
constexpr auto remainder = [](const auto& a, const auto& b) { return a % b; };
constexpr auto floored = [](const auto& a, const auto& b) {
    return (a < 0) != (b < 0) && a % b != 0 ? a / b - 1 : a / b;
};
constexpr auto modulo = [](const auto& a, const auto& b) {
    const auto rest = a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
};

Number greatest_common_divisor(Context& context, Arguments x) {
    using std::gcd;
    return on_integers(context, x, Effort::gcd, [](const auto& a, const auto& b) { return gcd(a, b); });
}

Number absolute(const Number& n) {
    return n.is_float() ? Number::of_float(std::abs(n.real())) : n.sign() < 0 ? negate(n) : n;
}

Number least_common_multiple(Context& context, Arguments x) {
    const Number divisor = greatest_common_divisor(context, x);
    return divisor.sign() == 0 ? 0 : absolute(multiply(context, ratio(context, x[0], divisor), x[1]));
}

Number shift_left(Context& context, const Number& value, const Number& places) {
    if (places.sign() >= 0) {
        if (value.sign() == 0) return value;
        if (places.is_big()) out_of_memory();
        afford(context, bit_size(value) + places.to_float(), Effort::linear);
        return from_integer(Parts(value).numerator() << places.integer());
    }
    if (places.is_big() || -places.to_float() >= bit_size(value)) return value.sign() < 0 ? -1 : 0;
    if (!value.is_big()) return value.integer() >> std::min<std::int64_t>(-places.integer(), 63);
    const Integer& n = value.big().numerator;
    return from_integer(n < 0 ? -((-n - 1) >> -places.integer()) - 1 : n >> -places.integer());
}

Number count_ones(Context& /*context*/, Arguments x) {
    if (!at_least(0, x[0]).is_big()) return std::popcount(magnitude(x[0].integer()));
    std::vector<std::uint64_t> words(x[0].packed_size());
    x[0].pack(words);
    return std::transform_reduce(words.begin() + 1, words.end(), std::int64_t{0}, std::plus(),
                                 std::popcount<std::uint64_t>);
}

/// For a modulus whose square fits a word.
std::uint64_t small_power_modulo(std::uint64_t base, std::uint64_t exponent, std::uint64_t modulus) {
    std::uint64_t result = 1 % modulus;
    for (base %= modulus; exponent != 0; exponent >>= 1, base = base * base % modulus) {
        if ((exponent & 1) != 0) result = result * base % modulus;
    }
    return result;
}

Number power_modulo(Context& context, Arguments x) {
    const auto is_word = [](const Number& n) { return n.is_small_integer() && n.sign() > 0; };
    if (std::all_of(x, x + 3, is_word) && x[2].integer() >> 32 == 0) {
        const auto word = [&](std::size_t i) { return magnitude(x[i].integer()); };
        return static_cast<std::int64_t>(small_power_modulo(word(0), word(1), word(2)));
    }
    const Parts base(at_least(0, x[0]));
    const Parts exponent(at_least(0, x[1]));
    const Parts modulus(at_least(1, x[2]));
    const double each_bit =
        CORNET_GMP ? std::pow(bit_size(x[2]), 1.6) * 1e-11 : seconds_for(2 * bit_size(x[2]), Effort::quotient);
    const double seconds = bit_size(x[1]) * each_bit;
    afford(context, bit_size(x[0]) + bit_size(x[2]), Effort::quotient);
    // The library's method cannot be interrupted, and keeps up to 512 numbers as large as the modulus.
    constexpr double briefly = 0.02;
    if (seconds < briefly && context.memory.has_room(size_from(64 * bit_size(x[2])))) {
        context.fuel.require(seconds);
        return from_integer(powm(base.numerator(), exponent.numerator(), modulus.numerator()));
    }
    const Integer factor = base.numerator() % modulus.numerator();
    Number result = from_integer(Integer(1) % modulus.numerator());
    for (auto bit = static_cast<unsigned>(bit_size(x[1])); bit-- > 0;) {
        afford(context, 2 * bit_size(result), Effort::quotient);
        Integer next = Parts(result).numerator() * Parts(result).numerator() % modulus.numerator();
        if (bit_test(exponent.numerator(), bit)) {
            afford(context, 2 * bit_size(x[2]), Effort::quotient);
            next = next * factor % modulus.numerator();
        }
        result = from_integer(std::move(next));
    }
    return result;
}

// Division and powers, whose result types depend on the flags.

Number divide(Context& context, Arguments x) {
    const auto is_word = [](const Number& n) { return n.is_small_integer() && n.fraction().is_operand(); };
    if (is_word(x[0]) && is_word(x[1]) && x[1].integer() != 0 && !context.flags.prefer_rationals) {
        if (!context.flags.iso && x[0].integer() % x[1].integer() == 0) return x[0].integer() / x[1].integer();
        return Number::of_float(static_cast<double>(x[0].integer()) / static_cast<double>(x[1].integer()) + 0.0);
    }
    if (!x[0].is_float() && !x[1].is_float()) {
        const Number quotient = ratio(context, x[0], x[1]);
        const bool stays_exact = quotient.is_error() || !x[0].is_integer() || !x[1].is_integer() ||
                                 (!context.flags.iso && (quotient.is_integer() || context.flags.prefer_rationals));
        return stays_exact ? quotient : Number::of_float(quotient.to_float());
    }
    if (x[1].to_float() == 0) return Number(x[0].sign() == 0 ? Number::Kind::undefined : Number::Kind::zero_divisor);
    return checked_float(x[0].to_float() / x[1].to_float(), x[0].real(), x[1].real());
}

/// Whether raising one integer to another leaves the integers.
bool gives_fraction(Context& context, Arguments x) {
    return x[0].is_integer() && x[1].is_integer() && x[1].sign() < 0 && !context.flags.prefer_rationals &&
           std::is_gt(compare(absolute(x[0]), 1));
}

Number star_power(Context& context, Arguments x) {
    const bool as_float = context.flags.iso || gives_fraction(context, x);
    return power(context, as_float ? Number::of_float(x[0].to_float()) : x[0], x[1]);
}

Number caret_power(Context& context, Arguments x) {
    if (context.flags.iso && gives_fraction(context, x)) type_error("float", x[0]);
    return gives_fraction(context, x) ? star_power(context, x) : power(context, x[0], x[1]);
}

// Rounding and rationals.

/// Rounds towards the sign of `direction`.
Number round_towards(Context& context, const Number& n, int direction) {
    if (n.is_float()) return round(Number::of_float(direction < 0 ? std::floor(n.real()) : std::ceil(n.real())));
    const Number near = round(n);
    const bool overshot = direction < 0 ? std::is_gt(compare(near, n)) : std::is_lt(compare(near, n));
    return overshot ? add(context, near, direction) : near;
}

template <int direction>
Number rounded(Context& context, Arguments x) {
    return round_towards(context, x[0], direction);
}

Number nearest(Context& /*context*/, Arguments x) { return round(x[0]); }

Number truncate(Context& context, Arguments x) { return round_towards(context, x[0], x[0].sign() < 0 ? 1 : -1); }

Number integer_part(Context& context, Arguments x) {
    if (context.flags.iso && !x[0].is_float()) type_error("float", x[0]);
    return x[0].is_float() ? Number::of_float(std::trunc(x[0].real())) : truncate(context, x);
}

/// The first convergent of the continued fraction that rounds to the same float.
Number simplest_rational(Context& /*context*/, Arguments x) {
    if (!x[0].is_float()) return x[0];
    const Number value = exact(x[0]);
    std::array<Integer, 2> rest{Parts(value).numerator(), Parts(value).denominator()};
    std::array<Integer, 2> numerators{0, 1};
    std::array<Integer, 2> denominators{1, 0};
    for (;;) {
        const Integer term = rest[0] / rest[1];
        rest = {rest[1], rest[0] % rest[1]};
        numerators = {numerators[1], term * numerators[1] + numerators[0]};
        denominators = {denominators[1], term * denominators[1] + denominators[0]};
        Number convergent = from_ratio(numerators[1], denominators[1]);
        if (convergent.to_float() == x[0].real()) return convergent;
    }
}

/// NaN wins, and of an integer and an equal float, the float.
template <bool greatest>
Number extreme(Context& /*context*/, Arguments x) {
    const std::partial_ordering order = compare(x[0], x[1]);
    if (order == std::partial_ordering::unordered) return std::isnan(x[0].real()) ? x[0] : x[1];
    if (std::is_eq(order)) return x[0].is_float() ? x[0] : x[1];
    return std::is_gt(order) == greatest ? x[0] : x[1];
}

Number sign(Context& /*context*/, Arguments x) {
    if (!x[0].is_float()) return x[0].sign();
    return x[0].sign() == 0 ? x[0] : Number::of_float(x[0].sign());
}

// Float functions.

template <double (*function)(double)>
Number on_float(Context& /*context*/, Arguments x) {
    return checked_float(function(x[0].to_float()), x[0].real());
}

template <double (*function)(double, double)>
Number on_floats(Context& /*context*/, Arguments x) {
    return checked_float(function(x[0].to_float(), x[1].to_float()), x[0].real(), x[1].real());
}

template <double (*function)(double)>
Number logarithm(Context& context, Arguments x) {
    constexpr double float_bits = 1000;
    if (x[0].sign() <= 0 && !std::isnan(x[0].real())) return Number(Number::Kind::undefined);
    if (!x[0].is_integer() || bit_size(x[0]) < float_bits) return on_float<function>(context, x);
    const unsigned dropped = msb(x[0].big().numerator) - 62;
    return Number::of_float(function(from_integer(x[0].big().numerator >> dropped).to_float()) + dropped * function(2));
}

Number logarithm_to_base(Context& context, Arguments x) {
    const std::array logarithms{logarithm<std::log>(context, x + 1), logarithm<std::log>(context, x)};
    const auto error = std::ranges::find_if(logarithms, &Number::is_error);
    return error != logarithms.end() ? *error : divide(context, logarithms.data());
}

Number arc_tangent(Context& context, Arguments x) {
    if (context.flags.iso && x[0].sign() == 0 && x[1].sign() == 0) return Number(Number::Kind::undefined);
    return on_floats<std::atan2>(context, x);
}

double identity(double x) { return x; }
double cotangent(double x) { return x == 0 ? std::numeric_limits<double>::quiet_NaN() : 1 / std::tan(x); }
double arc_cotangent(double x) { return std::atan(1 / x); }

// Chance and time.

/// Lemire's method: the upper word of a draw times a bound of up to 2^32, unless the lower word shows that this is one
/// of the few products too many. The standard's distributions give other numbers with each C++ library.
std::int64_t below(Context& context, std::uint64_t bound) {
    std::uint64_t word = context.random();
    while (word * bound < bound && word * bound < -bound % bound) word = context.random();
    return static_cast<std::int64_t>(((word >> 32) * bound + ((word & 0xFFFFFFFFU) * bound >> 32)) >> 32);
}

/// The generator's low bits repeat soon, so a large bound gets only the high halves of its words.
Number random_integer(Context& context, Arguments x) {
    const Number& bound = x[0];
    if (bound.sign() <= 0) return Number(Number::Kind::undefined);
    if (!bound.is_big() && bound.integer() <= std::int64_t{1} << 32) return below(context, magnitude(bound.integer()));
    const auto draw = [&] {
        const std::uint64_t high = context.random() >> 32 << 32;
        return high | context.random() >> 32;
    };
    if (!bound.is_big()) {
        const std::uint64_t mask = std::bit_ceil(magnitude(bound.integer())) - 1;
        for (;;) {
            if (const auto drawn = static_cast<std::int64_t>(draw() & mask); drawn < bound.integer()) return drawn;
        }
    }
    afford(context, bit_size(bound), Effort::product);
    std::vector<std::uint64_t> words(bound.packed_size() + 1);  // a spare word makes the bias negligible
    std::ranges::generate(words, draw);
    words[0] = words.size() - 1;
    return from_integer(Parts(Number::unpack(words)).numerator() % bound.big().numerator);
}

Number random_float(Context& context, Arguments /*x*/) {
    return Number::of_float((static_cast<double>(context.random() >> 12) + 0.5) * 0x1p-52);
}

template <Number (*operation)(Context&, const Number&, const Number&)>
Number binary(Context& context, Arguments x) {
    return operation(context, x[0], x[1]);
}

using Floats = std::numeric_limits<double>;
using WordLimits = std::numeric_limits<std::int64_t>;

using enum Function::Takes;

template <double (*function)(double)>
constexpr Function real_function(std::string_view name, decltype(Function::apply) apply = on_float<function>) {
    return {.name = name, .arity = 1, .apply = apply, .on_real = function};
}

template <double (*function)(double)>
constexpr Function rounding(std::string_view name, decltype(Function::apply) apply) {
    return {.name = name, .arity = 1, .apply = apply, .on_real = function, .rounds = true};
}

constexpr auto functions = std::to_array<Function>({
    {"+", 2, binary<add>, numbers, Shortcut::sum},
    {"plus", 2, binary<add>, numbers, Shortcut::sum},
    {"-", 2, binary<subtract>, numbers, Shortcut::difference},
    {"*", 2, binary<multiply>, numbers, Shortcut::product},
    {"/", 2, divide},
    {"rdiv", 2, binary<ratio>},
    {"**", 2, star_power, numbers, Shortcut::power},
    {"^", 2, caret_power, numbers, Shortcut::power},
    {"+", 1, [](Context&, Arguments x) { return x[0]; }},
    {"eval", 1, [](Context&, Arguments x) { return x[0]; }},
    {"-", 1, [](Context&, Arguments x) { return negate(x[0]); }, numbers, Shortcut::negation},
    {"abs", 1, [](Context&, Arguments x) { return absolute(x[0]); }},
    {"sign", 1, sign},
    {"min", 2, extreme<false>},
    {"max", 2, extreme<true>},

    {"//", 2, division<truncated>, integers, Shortcut::quotient},
    {"rem", 2, division<remainder>, integers, Shortcut::remainder},
    {"div", 2, division<floored>, integers, Shortcut::floor_quotient},
    {"mod", 2, division<modulo>, integers, Shortcut::modulo},
    {"gcd", 2, greatest_common_divisor, integers, Shortcut::divisor},
    {"lcm", 2, least_common_multiple, integers},
    {"powm", 3, power_modulo, integers},
    {"succ", 1, [](Context& c, Arguments x) { return add(c, x[0], 1); }, integers},
    {"/\\", 2, bitwise<std::bit_and<>>, integers, Shortcut::bit_and},
    {"\\/", 2, bitwise<std::bit_or<>>, integers, Shortcut::bit_or},
    {"xor", 2, bitwise<std::bit_xor<>>, integers, Shortcut::bit_xor},
    {"\\", 1, [](Context& c, Arguments x) { return subtract(c, -1, x[0]); }, integers, Shortcut::complement},
    {"<<", 2, binary<shift_left>, integers, Shortcut::shift_left},
    {">>", 2, [](Context& c, Arguments x) { return shift_left(c, x[0], negate(x[1])); }, integers, Shortcut::shift_right},
    {"msb", 1, [](Context&, Arguments x) { return Number(msb(Parts(at_least(1, x[0])).numerator())); }, integers, Shortcut::highest_bit},
    {"lsb", 1, [](Context&, Arguments x) { return Number(lsb(Parts(at_least(1, x[0])).numerator())); }, integers, Shortcut::lowest_bit},
    {"popcount", 1, count_ones, integers, Shortcut::ones},
    {"getbit", 2,
     [](Context& c, Arguments x) {
         const std::array operands{shift_left(c, at_least(0, x[0]), negate(at_least(0, x[1]))), Number(1)};
         return bitwise<std::bit_and<>>(c, operands.data());
     }, integers, Shortcut::one_bit},

    real_function<identity>("float"),
    rounding<nearest_whole>("integer", nearest),
    rounding<nearest_whole>("round", nearest),
    rounding<std::floor>("floor", rounded<-1>),
    rounding<std::ceil>("ceiling", rounded<1>),
    rounding<std::ceil>("ceil", rounded<1>),
    rounding<std::trunc>("truncate", truncate),
    rounding<std::trunc>("trunc", truncate),
    {"float_integer_part", 1, integer_part},
    {"float_fractional_part", 1, [](Context& c, Arguments x) { return subtract(c, x[0], integer_part(c, x)); }},
    {"rational", 1, [](Context&, Arguments x) { return exact(x[0]); }},
    {"rationalize", 1, simplest_rational},
    {"numerator", 1,
     [](Context&, Arguments x) { return rational(x[0]).is_big() ? from_integer(x[0].big().numerator) : x[0].integer(); }},
    {"denominator", 1,
     [](Context&, Arguments x) {
         return rational(x[0]).is_big() ? from_integer(Parts(x[0]).denominator()) : x[0].fraction().denominator;
     }},

    real_function<std::sqrt>("sqrt"),
    real_function<std::exp>("exp"),
    real_function<std::log>("log", logarithm<std::log>),
    real_function<std::log2>("log2", logarithm<std::log2>),
    real_function<std::log10>("log10", logarithm<std::log10>),
    {"log", 2, logarithm_to_base},
    real_function<std::sin>("sin"),
    real_function<std::cos>("cos"),
    real_function<std::tan>("tan"),
    real_function<cotangent>("cot"),
    real_function<std::asin>("asin"),
    real_function<std::acos>("acos"),
    real_function<std::atan>("atan"),
    real_function<arc_cotangent>("acot"),
    {"atan", 2, arc_tangent},
    {"atan2", 2, arc_tangent},
    real_function<std::sinh>("sinh"),
    real_function<std::cosh>("cosh"),
    real_function<std::tanh>("tanh"),
    real_function<std::asinh>("asinh"),
    real_function<std::acosh>("acosh"),
    real_function<std::atanh>("atanh"),
    real_function<platform::log_gamma>("lgamma"),
    real_function<std::erf>("erf"),
    real_function<std::erfc>("erfc"),
    {"copysign", 2, on_floats<std::copysign>},
    {"nexttoward", 2, on_floats<std::nextafter>},

    {"pi", 0, [](Context&, Arguments) { return Number::of_float(std::numbers::pi); }},
    {"e", 0, [](Context&, Arguments) { return Number::of_float(std::numbers::e); }},
    {"inf", 0, [](Context&, Arguments) { return Number::of_float(Floats::infinity()); }},
    {"infinite", 0, [](Context&, Arguments) { return Number::of_float(Floats::infinity()); }},
    {"nan", 0, [](Context&, Arguments) { return Number::of_float(Floats::quiet_NaN()); }},
    {"epsilon", 0, [](Context&, Arguments) { return Number::of_float(Floats::epsilon()); }},
    {"max_integer", 0, [](Context&, Arguments) { return Number(WordLimits::max()); }},
    {"min_integer", 0, [](Context&, Arguments) { return from_integer(WordLimits::min()); }},
    {"max_tagged_integer", 0, [](Context&, Arguments) { return Number(WordLimits::max() >> 3); }},
    {"min_tagged_integer", 0, [](Context&, Arguments) { return Number(WordLimits::min() >> 3); }},
    {"random", 1, random_integer, integers},
    {"random_float", 0, random_float},
    {"cputime", 0, [](Context&, Arguments) { return Number::of_float(platform::thread_seconds()); }},
    {"realtime", 0, [](Context&, Arguments) { return Number(std::time(nullptr)); }},
});

}  // namespace

std::span<const Function> all_functions() { return functions; }

const Function* find_function(std::string_view name, std::uint32_t arity) {
    const auto found =
        std::ranges::find_if(functions, [&](const auto& f) { return f.name == name && f.arity == arity; });
    return found != functions.end() ? &*found : nullptr;
}

}  // namespace cornet::detail
