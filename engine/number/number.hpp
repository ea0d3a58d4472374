// Numbers by value, apart from any heap: integers and rationals of any size, and floats. Whatever fits machine
// words is kept and computed in them, so each number has exactly one form. Boost.Multiprecision does the rest, and
// shows only in this folder's sources.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <random>
#include <span>
#include <string_view>

#include "base/flags.hpp"
#include "base/fuel.hpp"
#include "base/memory.hpp"
#include "number/fraction.hpp"

namespace cornet::detail {

struct Big;

/// What computing may depend on and must pay with.
struct Context {
    explicit Context(std::size_t memory_limit) : memory(fuel, memory_limit) {}

    Fuel fuel;
    Flags flags;
    Memory memory;
    Account& account = memory.work;
    std::linear_congruential_engine<std::uint64_t, 6364136223846793005U, 1442695040888963407U, 0> random{
        static_cast<std::uint64_t>(Clock::now().time_since_epoch().count())};
    bool is_seeded = false;          ///< by the rules, and so a clone is to repeat the numbers
    std::shared_ptr<Big> workspace;  ///< for packed.hpp
};

class Number {
public:
    /// The last three are what an operation gives if it has no result, so that the evaluator need not catch anything.
    enum class Kind { integer, big_integer, fraction, big_fraction, real, undefined, zero_divisor, float_overflow };

    Number(std::int64_t value = 0) : small_{value, 1} {}  // NOLINT(google-explicit-constructor)
    explicit Number(Fraction value) : kind_(value.denominator == 1 ? Kind::integer : Kind::fraction), small_(value) {}
    explicit Number(Kind kind, std::shared_ptr<const Big> value = nullptr) : kind_(kind), big_(std::move(value)) {}

    static Number of_float(double value) {
        Number number;
        number.kind_ = Kind::real;
        number.real_ = value;
        return number;
    }

    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] bool is_integer() const { return kind_ <= Kind::big_integer; }
    [[nodiscard]] bool is_float() const { return kind_ == Kind::real; }
    [[nodiscard]] bool is_big() const { return big_ != nullptr; }
    [[nodiscard]] bool is_small_integer() const { return kind_ == Kind::integer; }

    [[nodiscard]] bool is_error() const { return kind_ > Kind::real; }
    [[nodiscard]] const char* error_name() const;

    [[nodiscard]] std::int64_t integer() const { return small_.numerator; }
    [[nodiscard]] Fraction fraction() const { return small_; }
    [[nodiscard]] double real() const { return real_; }
    [[nodiscard]] const Big& big() const { return *big_; }

    /// -1, 0 or 1.
    [[nodiscard]] int sign() const;

    /// The nearest float. Raises float_overflow if there is none.
    [[nodiscard]] double to_float() const;

    /// Integers and rationals as plain words, for storing. Equal numbers pack to equal words.
    [[nodiscard]] std::size_t packed_size() const;
    void pack(std::span<std::uint64_t> words) const;
    static Number unpack(std::span<const std::uint64_t> words);
    /// The same, but it may use the words in place, and so must not outlive them.
    static Number borrow(std::span<const std::uint64_t> words);

private:
    Kind kind_ = Kind::integer;
    Fraction small_{0, 1};
    double real_ = 0;
    std::shared_ptr<const Big> big_;
};

[[noreturn]] void type_error(const char* type, const Number& culprit);

/// Compares exactly, whatever the kinds. NaN is unordered.
std::partial_ordering compare(const Number& a, const Number& b);

/// Pays for a comparison or a rounding of numbers that may be big. With rationals, these multiply and divide.
void afford_look(Context& context, const Number& a, const Number& b = 0);

Number negate(const Number& a);
Number add(Context& context, const Number& a, const Number& b);
Number subtract(Context& context, const Number& a, const Number& b);
Number multiply(Context& context, const Number& a, const Number& b);
Number power(Context& context, const Number& base, const Number& exponent);

/// The exact quotient of two integers or rationals: rdiv.
Number ratio(Context& context, const Number& a, const Number& b);

/// The nearest integer, halves away from zero.
Number round(const Number& a);

/// `digits` holds only digits of the radix, which is 2 to 36.
Number parse_integer(Context& context, std::string_view digits, int radix);

/// Appends an integer in a radix from 2 to 36, in lower case.
void append_integer(Context& context, String& out, const Number& integer, int radix);

/// Appends the shortest text that reads back as the same number: 12, -1r3, 0.1, 1.0e+22, 1.0Inf, 1.5NaN.
void append_number(Context& context, String& out, const Number& number);

/// The functions that packed.hpp can apply to integers where they lie.
// clang-format off
enum class Shortcut : std::uint8_t {
    none, sum, difference, product,                           // written in place
    quotient, remainder, floor_quotient, modulo, divisor,  // like the product, more than linear
    negation, bit_and, bit_or, bit_xor, complement, shift_left, shift_right, power,
    highest_bit, lowest_bit, ones, one_bit,
};
// clang-format on

/// An evaluable function.
struct Function {
    enum class Takes : std::uint8_t { numbers, integers };

    std::string_view name;
    std::uint32_t arity;
    Number (*apply)(Context&, const Number* arguments);
    Takes takes = Takes::numbers;  ///< which the caller checks
    Shortcut shortcut = Shortcut::none;
    double (*on_real)(double) = nullptr;  ///< the whole function for a float, wherever its result is finite
    bool rounds = false;                  ///< that result stands for an integer
};

const Function* find_function(std::string_view name, std::uint32_t arity);
std::span<const Function> all_functions();

}  // namespace cornet::detail
