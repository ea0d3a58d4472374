// Sums and products of big integers, from packed operands to a packed result. Going through a Number would allocate
// and copy the result, which takes as long as computing it.
#include "number/packed.hpp"

#include "number/big.hpp"

namespace cornet::detail {

#ifdef CORNET_GMP
namespace {

struct Signed {
    explicit Signed(Packed words)
        : limbs(&words[1]), size(std::ssize(words) - 1), negative(static_cast<std::int64_t>(words[0]) < 0) {}

    const std::uint64_t* limbs;
    mp_size_t size;
    bool negative;
};

std::size_t finish(std::uint64_t* result, mp_size_t size, bool negative) {
    while (size > 0 && result[size] == 0) --size;
    result[0] = static_cast<std::uint64_t>(negative ? -size : size);
    return static_cast<std::size_t>(1 + size);
}

std::size_t sum(Context& context, Signed a, Signed b, std::uint64_t* result) {
    afford(context, static_cast<double>(a.size + b.size) * GMP_NUMB_BITS, Effort::linear);
    if (a.size < b.size || (a.size == b.size && mpn_cmp(a.limbs, b.limbs, a.size) < 0)) std::swap(a, b);
    result[1 + a.size] = a.negative == b.negative ? mpn_add(result + 1, a.limbs, a.size, b.limbs, b.size)
                                                  : mpn_sub(result + 1, a.limbs, a.size, b.limbs, b.size);
    return finish(result, a.size + 1, a.negative);
}

}  // namespace

const PackedOperation packed_sum = [](Context& context, Packed a, Packed b, std::uint64_t* result) {
    return sum(context, Signed(a), Signed(b), result);
};

const PackedOperation packed_difference = [](Context& context, Packed a, Packed b, std::uint64_t* result) {
    Signed negated(b);
    negated.negative = !negated.negative;
    return sum(context, Signed(a), negated, result);
};

const PackedOperation packed_product = [](Context& context, Packed a, Packed b, std::uint64_t* result) {
    const Signed longer(a.size() >= b.size() ? a : b);
    const Signed shorter(a.size() >= b.size() ? b : a);
    const mp_size_t size = longer.size + shorter.size;
    afford(context, static_cast<double>(size) * GMP_NUMB_BITS, shorter.size > 1 ? Effort::product : Effort::linear);
    result[size] = shorter.size == 1 ? mpn_mul_1(result + 1, longer.limbs, longer.size, *shorter.limbs)
                                     : mpn_mul(result + 1, longer.limbs, longer.size, shorter.limbs, shorter.size);
    return finish(result, size, longer.negative != shorter.negative);
};
#else
const PackedOperation packed_sum = nullptr;
const PackedOperation packed_difference = nullptr;
const PackedOperation packed_product = nullptr;
#endif

}  // namespace cornet::detail
