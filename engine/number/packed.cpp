#include "number/packed.hpp"

#include "number/big.hpp"

namespace cornet::detail {

#if CORNET_GMP
namespace {

constexpr std::size_t few_words = 16;  // an operation on no more than this costs about as much as a call

mp_size_t signed_size(Packed words) { return static_cast<mp_size_t>(words[0]); }

struct Signed {
    explicit Signed(Packed words)
        : limbs(words.data() + 1), size(std::ssize(words) - 1), negative(signed_size(words) < 0) {}

    const std::uint64_t* limbs;
    mp_size_t size;
    bool negative;
};

/// Packed words as GMP's read-only integer. It looks at the first limb even of zero.
struct View {
    static constexpr std::uint64_t zero = 0;

    explicit View(Packed words)
        : value MPZ_ROINIT_N(const_cast<std::uint64_t*>(words.size() > 1 ? &words[1] : &zero),
                             static_cast<int>(signed_size(words))) {}

    mpz_t value;
};

std::size_t finish(std::uint64_t* result, mp_size_t size, bool negative) {
    while (size > 0 && result[size] == 0) --size;
    result[0] = static_cast<std::uint64_t>(negative ? -size : size);
    return static_cast<std::size_t>(1 + size);
}

std::size_t give_count(std::uint64_t* result, std::uint64_t count) {
    result[1] = count;
    return finish(result, 1, false);
}

// Sums and products are written straight to their place, since copying one takes as long as computing it. Neither
// operand may be zero.

std::size_t add_in_place(Signed a, Signed b, std::uint64_t* result) {
    if (a.size < b.size || (a.size == b.size && mpn_cmp(a.limbs, b.limbs, a.size) < 0)) std::swap(a, b);
    result[1 + a.size] = a.negative == b.negative ? mpn_add(result + 1, a.limbs, a.size, b.limbs, b.size)
                                                  : mpn_sub(result + 1, a.limbs, a.size, b.limbs, b.size);
    return finish(result, a.size + 1, a.negative);
}

std::size_t multiply_in_place(Signed a, Signed b, std::uint64_t* result) {
    if (a.size < b.size) std::swap(a, b);
    const mp_size_t size = a.size + b.size;
    result[size] = b.size == 1 ? mpn_mul_1(result + 1, a.limbs, a.size, *b.limbs)
                               : mpn_mul(result + 1, a.limbs, a.size, b.limbs, b.size);
    return finish(result, size, a.negative != b.negative);
}

void compute(mpz_ptr out, Shortcut shortcut, mpz_srcptr a, mpz_srcptr b) {
    switch (shortcut) {
    case Shortcut::sum: return mpz_add(out, a, b);
    case Shortcut::difference: return mpz_sub(out, a, b);
    case Shortcut::product: return mpz_mul(out, a, b);
    case Shortcut::negation: return mpz_neg(out, a);
    case Shortcut::quotient: return mpz_tdiv_q(out, a, b);
    case Shortcut::remainder: return mpz_tdiv_r(out, a, b);
    case Shortcut::floor_quotient:  // flooring works out the remainder too, which only unlike signs need
        return (mpz_sgn(a) == mpz_sgn(b) ? mpz_tdiv_q : mpz_fdiv_q)(out, a, b);
    case Shortcut::modulo: return mpz_fdiv_r(out, a, b);
    case Shortcut::divisor: return mpz_gcd(out, a, b);
    case Shortcut::bit_and: return mpz_and(out, a, b);
    case Shortcut::bit_or: return mpz_ior(out, a, b);
    case Shortcut::bit_xor: return mpz_xor(out, a, b);
    case Shortcut::complement: return mpz_com(out, a);
    case Shortcut::shift_left: return mpz_mul_2exp(out, a, mpz_get_ui(b));
    case Shortcut::shift_right: return mpz_fdiv_q_2exp(out, a, mpz_get_ui(b));
    case Shortcut::power: return mpz_pow_ui(out, a, mpz_get_ui(b));
    case Shortcut::lowest_bit: return mpz_set_ui(out, mpz_scan1(a, 0));
    default: return mpz_set_ui(out, mpz_popcount(a));
    }
}

Effort effort_of(Shortcut shortcut, Packed a, Packed b) {
    const bool are_both_long = a.size() > 2 && b.size() > 2;
    if (!are_both_long || shortcut < Shortcut::product || shortcut > Shortcut::divisor) return Effort::linear;
    return shortcut == Shortcut::divisor ? Effort::gcd : Effort::product;
}

}  // namespace

/// What is declined is an error, or else so large that the general way costs no more.
std::size_t packed_room(Shortcut shortcut, Packed a, Packed b) {
    constexpr std::uint64_t longest_shift = 1 << 16;
    const bool is_count = signed_size(b) == 0 || signed_size(b) == 1;
    const std::uint64_t count = signed_size(b) == 1 ? b[1] : 0;
    switch (shortcut) {
    case Shortcut::none: return 0;
    case Shortcut::quotient:
    case Shortcut::floor_quotient: return signed_size(b) != 0 ? a.size() + 1 : 0;
    case Shortcut::remainder:
    case Shortcut::modulo: return signed_size(b) != 0 ? b.size() : 0;
    case Shortcut::shift_left: return is_count && count <= longest_shift ? a.size() + 1 + count / GMP_NUMB_BITS : 0;
    case Shortcut::shift_right: return is_count ? 2 + a.size() - std::min(a.size(), count / GMP_NUMB_BITS) : 0;
    case Shortcut::power: return is_count && a.size() == 2 && count < few_words * 8 ? 2 + count : 0;
    case Shortcut::highest_bit:
    case Shortcut::lowest_bit: return signed_size(a) > 0 ? 2 : 0;
    case Shortcut::ones: return signed_size(a) >= 0 ? 2 : 0;
    case Shortcut::one_bit: return signed_size(a) >= 0 && is_count ? 2 : 0;
    default: return a.size() + b.size();
    }
}

std::size_t apply_packed(Context& context, Shortcut shortcut, Packed a, Packed b, std::uint64_t* result) {
    const View first(a);
    const View second(b);
    const mpz_srcptr x = first.value;
    const mpz_srcptr y = second.value;
    if (shortcut == Shortcut::highest_bit) return give_count(result, mpz_sizeinbase(x, 2) - 1);
    if (shortcut == Shortcut::one_bit)
        return give_count(result, static_cast<std::uint64_t>(mpz_tstbit(x, mpz_get_ui(y))));
    if (a.size() + b.size() > few_words) {
        afford(context, static_cast<double>(a.size() + b.size()) * GMP_NUMB_BITS, effort_of(shortcut, a, b));
    }
    if (shortcut <= Shortcut::product && a.size() > 1 && b.size() > 1) {
        Signed other(b);
        other.negative = other.negative != (shortcut == Shortcut::difference);
        return (shortcut == Shortcut::product ? multiply_in_place : add_in_place)(Signed(a), other, result);
    }

    if (!context.workspace) context.workspace = std::make_shared<Big>();
    mpz_ptr out = context.workspace->numerator.backend().data();
    compute(out, shortcut, x, y);
    const std::size_t size = mpz_size(out);
    std::copy_n(mpz_limbs_read(out), size, result + 1);
    const std::size_t words = finish(result, static_cast<mp_size_t>(size), mpz_sgn(out) < 0);
    constexpr std::size_t most_kept = 2048;  // words, which no account pays for
    if (a.size() + b.size() > most_kept) context.workspace.reset();
    return words;
}
#else
std::size_t packed_room(Shortcut /*shortcut*/, Packed /*a*/, Packed /*b*/) { return 0; }
std::size_t apply_packed(Context& /*context*/, Shortcut, Packed, Packed, std::uint64_t* /*result*/) { return 0; }
#endif

}  // namespace cornet::detail
