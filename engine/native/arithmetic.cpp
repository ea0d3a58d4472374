// Arithmetic on small integers and floats. Anything else takes a step.
//
// An integer's cell is eight times its value, plus seven, so most operations need not take the tag off, and overflow
// just when the word does. A float stays unboxed in its register until its cell is wanted.
#include "native/translator.hpp"
#include "term/wide_integers.hpp"

namespace cornet::detail::native {
namespace {

constexpr std::int32_t integer_tag = 7;
constexpr Location tag_bits = constant(3);

bool is_constant(const Note& note) { return note.form == Note::Form::constant; }
std::int64_t value_of(const Note& note) { return Cell(note.bits).as_integer(); }

}  // namespace

/// The result is in `a`, and lacks `tag` to be a cell.
Translator::Next Translator::give_integer(std::int32_t tag) {
    values_.keep(live_at(next_));
    out.sum(values_.define(index_of(next_[-1]), integers), Reg::a, tag);
    return next_;
}

/// The result is in `x`. It fits a cell if it is zero or its exponent's upper five bits are 15 or 16.
Translator::Next Translator::give_real() {
    const Label fits = out.label();
    const Label too_far = trouble();
    out.to_bits(Reg::a, Real::x);
    out.apply(Word::add, Reg::a, Reg::a);  // which drops the sign
    out.apply(Word::subtract, Reg::a, constant(std::int64_t{15} << 59));
    out.shift(Shift::right, Reg::a, constant(60));
    out.jump_if(If::not_zero, rarely([this, fits, too_far] {
                    out.to_bits(Reg::a, Real::x);
                    out.apply(Word::add, Reg::a, Reg::a);
                    out.jump_if(If::zero, fits);
                    out.jump(too_far);
                    return nullptr;
                }));
    out.place(fits);
    values_.keep(live_at(next_));
    out.move(values_.define_real(index_of(next_[-1])), Real::x);
    return next_;
}

/// An integer is converted in the spare register, if that is exact.
Real Translator::as_real(Note& number, Real spare) {
    constexpr std::int64_t exact = std::int64_t{1} << 53;
    if (number.kinds == reals) return values_.in_real(number);
    if (is_constant(number) && value_of(number) > -exact && value_of(number) < exact) {
        out.from_bits(spare, constant(std::bit_cast<std::int64_t>(static_cast<double>(value_of(number)))));
        return spare;
    }
    out.move(Reg::a, values_.locate(number));
    out.shift(Shift::right_signed, Reg::a, tag_bits);
    out.from_integer(spare, Reg::a);
    out.apply(Word::add, Reg::a, constant(exact - 1));
    out.compare(Reg::a, constant(2 * exact - 1));
    out.jump_if(If::not_below, trouble());
    return spare;
}

Translator::Next Translator::compare_numbers() {
    const auto which = static_cast<std::size_t>(op_at(p_)) - static_cast<std::size_t>(Op::unless_less);
    if (classify(1, {integers, reals}) == 0 || classify(2, {integers, reals}) == 0) return step();
    Note& left = term(1).note;
    Note& right = term(2).note;
    if ((left.kinds | right.kinds) == integers) {
        constexpr std::array holds{If::less, If::not_greater, If::equal, If::unequal};
        const Reg word = values_.in_word(left);
        out.compare(word, is_constant(right) ? values_.locate(right) : values_.in_word(right));
        return branch(!holds.at(which), target(3), next_);
    }
    constexpr std::array holds{If::below, If::not_above, If::equal, If::unequal};
    const Real first = as_real(left, Real::x);
    out.compare(first, as_real(right, Real::y));
    out.jump_if(If::unordered, trouble());
    return branch(!holds.at(which), target(3), next_);
}

Translator::Next Translator::binary() {
    const Op op = op_at(p_);
    const Kinds floats = op <= Op::divide ? reals : 0;
    if (op == Op::ratio || classify(1, {integers, floats}) == 0 || classify(2, {integers, floats}) == 0) return step();
    Note& left = term(1).note;
    Note& right = term(2).note;
    if ((left.kinds | right.kinds) == integers) return op == Op::divide ? step() : on_integers(left, right);
    constexpr std::array operations{Float::add, Float::subtract, Float::multiply, Float::divide};
    const Real first = as_real(left, Real::z);
    const Real second = as_real(right, Real::y);
    out.move(Real::x, first);
    out.apply(operations.at(static_cast<std::size_t>(op) - static_cast<std::size_t>(Op::add)), Real::x, second);
    return give_real();
}

Translator::Next Translator::on_integers(Note& left, Note& right) {
    const Op op = op_at(p_);
    if ((op == Op::add || op == Op::multiply) && is_constant(left) && !is_constant(right))
        return on_integers(right, left);
    const Reg word = values_.in_word(left);
    const Location other = is_constant(right) ? constant(Cell(right.bits)) : values_.in_word(right);
    switch (op) {
    case Op::add:
    case Op::subtract:
        // One of the two tags must go. In a difference both do.
        out.sum(Reg::a, word, op == Op::add && !is_constant(right) ? -integer_tag : 0);
        out.apply(op == Op::add ? Word::add : Word::subtract, Reg::a,
                  is_constant(right) ? constant(other.value - integer_tag) : other);
        out.jump_if(If::overflow, trouble());
        return give_integer(op == Op::subtract && !is_constant(right) ? integer_tag : 0);
    case Op::multiply:
        if (!is_constant(right)) {
            out.move(Reg::b, other);
            out.shift(Shift::right_signed, Reg::b, tag_bits);
        }
        out.sum(Reg::a, word, -integer_tag);
        out.apply(Word::multiply, Reg::a, is_constant(right) ? constant(value_of(right)) : Reg::b);
        out.jump_if(If::overflow, trouble());
        return give_integer(integer_tag);
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor:
        out.move(Reg::a, word);
        out.apply(op == Op::bit_and ? Word::bit_and : op == Op::bit_or ? Word::bit_or : Word::bit_xor, Reg::a, other);
        return give_integer(op == Op::bit_xor ? integer_tag : 0);
    case Op::minimum:
    case Op::maximum:
        out.move(Reg::a, word);
        out.compare(Reg::a, other);
        out.move_if(op == Op::minimum ? If::greater : If::less, Reg::a, other);
        return give_integer(0);
    case Op::shift_left:
    case Op::shift_right: shift(word, other); return give_integer(integer_tag);
    default:
        if (is_constant(right) && value_of(right) > 0) {
            divide_by_constant(word, value_of(right));
        } else {
            divide(word, other);
        }
        return give_integer(integer_tag);
    }
}

// These three leave eight times their result in `a`.

void Translator::shift(Reg word, Location count) {
    constexpr std::int64_t most = 59;
    const bool is_fixed = count.kind == Location::Kind::constant && count.value >= 0 && count.value >> 3 <= most;
    if (!is_fixed) {
        out.move(Reg::b, count);
        out.shift(Shift::right_signed, Reg::b, tag_bits);
        out.compare(Reg::b, constant(most));
        out.jump_if(If::above, trouble());
    }
    const Location by = is_fixed ? constant(count.value >> 3) : Reg::b;
    out.sum(Reg::a, word, -integer_tag);
    if (op_at(p_) == Op::shift_right) {
        out.shift(Shift::right_signed, Reg::a, by);
        return out.apply(Word::bit_and, Reg::a, constant(-8));
    }
    out.shift(Shift::left, Reg::a, by);
    out.move(Reg::c, Reg::a);
    out.shift(Shift::right_signed, Reg::c, by);
    out.sum(Reg::c, Reg::c, integer_tag);
    out.compare(Reg::c, word);
    out.jump_if(If::unequal, trouble());
}

void Translator::divide(Reg dividend, Location divisor) {
    const Op op = op_at(p_);
    out.move(Reg::b, divisor);
    out.shift(Shift::right_signed, Reg::b, tag_bits);
    out.jump_if(If::zero, trouble());
    out.move(Reg::a, dividend);
    out.shift(Shift::right_signed, Reg::a, tag_bits);
    out.divide();
    if (op != Op::quotient) {
        // Rounding down differs if there is a remainder, and its sign is not the divisor's.
        const Label exact = out.label();
        const Label same_sign = out.label();
        out.compare(Reg::c, constant(0));
        out.jump_if(If::equal, exact);
        out.apply(Word::bit_xor, Reg::b, Reg::c);
        out.jump_if(If::not_negative, same_sign);
        out.apply(Word::bit_xor, Reg::b, Reg::c);
        out.apply(Word::add, Reg::c, Reg::b);
        out.sum(Reg::a, Reg::a, -1);
        out.place(same_sign);
        out.place(exact);
    }
    if (op == Op::modulo) out.move(Reg::a, Reg::c);
    out.apply(Word::multiply, Reg::a, constant(8));
    out.jump_if(If::overflow, trouble());
}

/// Multiplies by the reciprocal, as Granlund and Montgomery do. That is for a dividend that is not negative. For one
/// that is, flipping all its bits before and after rounds down, and negating it before and after rounds towards zero.
void Translator::divide_by_constant(Reg dividend, std::int64_t divisor) {
    const Op op = op_at(p_);
    const auto bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(divisor - 1)));
    const auto reciprocal = (WideNatural{1} << (61 + bits)) / static_cast<std::uint64_t>(divisor) + 1;
    const auto apply_sign = [&](Reg word) {
        out.apply(Word::bit_xor, word, Reg::b);
        if (op == Op::quotient) out.apply(Word::subtract, word, Reg::b);
    };
    out.sum(Reg::a, dividend, -integer_tag);
    out.move(Reg::b, dividend);
    out.shift(Shift::right_signed, Reg::b, constant(63));
    apply_sign(Reg::a);
    out.apply(Word::bit_and, Reg::a, constant(-8));
    out.multiply_high(constant(static_cast<std::int64_t>(reciprocal)));
    if (bits > 0) out.shift(Shift::right, Reg::c, constant(bits));
    apply_sign(Reg::c);
    if (op == Op::modulo) {
        out.apply(Word::multiply, Reg::c, constant(divisor * 8));
        out.sum(Reg::a, dividend, -integer_tag);
        out.apply(Word::subtract, Reg::a, Reg::c);
    } else {
        out.move(Reg::a, Reg::c);
        out.shift(Shift::left, Reg::a, tag_bits);
    }
}

/// A function of one operand. `+` stands for the value itself.
Translator::Next Translator::unary(Atom name, std::size_t operand) {
    const bool is_signed = name == "-"_atom || name == "abs"_atom;
    const bool makes_real = name == "float"_atom || name == "sqrt"_atom;
    if (!is_signed && !makes_real && name != "+"_atom && name != "truncate"_atom) return step();
    const Kinds found = classify(operand, {name != "truncate"_atom ? integers : Kinds{}, reals});
    if (found == 0) return step();
    Note& number = term(operand).note;
    if (found == integers && !makes_real) {
        const Reg word = values_.in_word(number);
        if (!is_signed) {
            out.move(Reg::a, word);
            return give_integer(0);
        }
        out.move(Reg::a, constant(std::int64_t{2} * integer_tag));
        out.apply(Word::subtract, Reg::a, word);
        out.jump_if(If::overflow, trouble());
        if (name == "abs"_atom) {
            out.compare(Reg::a, word);
            out.move_if(If::less, Reg::a, word);
        }
        return give_integer(0);
    }
    out.move(Real::x, as_real(number, Real::y));
    if (name == "truncate"_atom) {
        out.truncate(Reg::a, Real::x);  // the most negative word if it does not fit, which then overflows
        out.apply(Word::multiply, Reg::a, constant(8));
        out.jump_if(If::overflow, trouble());
        return give_integer(integer_tag);
    }
    if (name == "sqrt"_atom) out.apply(Float::square_root, Real::x, Real::x);
    if (is_signed) {
        constexpr std::int64_t sign = std::numeric_limits<std::int64_t>::min();
        out.to_bits(Reg::a, Real::x);
        out.apply(name == "-"_atom ? Word::bit_xor : Word::bit_and, Reg::a, constant(name == "-"_atom ? sign : ~sign));
        out.from_bits(Real::x, Reg::a);
    }
    return give_real();
}

}  // namespace cornet::detail::native
