// Sets of integers as values, for computing with. A variable keeps its own set more compactly.
#pragma once

#include <array>

#include "fd/integer.hpp"

namespace cornet::detail::fd {

/// Memory for the temporaries of one step: on the C++ stack while they are few, and then on the account.
class Scratch : public std::pmr::monotonic_buffer_resource {
public:
    explicit Scratch(Store& store) : monotonic_buffer_resource(buffer_, sizeof buffer_, &store.account) {}

private:
    std::byte buffer_[4096];
};

/// Ascending intervals with gaps between them. A result uses the memory of the first operand.
using Domain = Vector<Interval>;

/// Makes a Domain of any intervals.
void normalize(Domain& intervals);

Domain intersection(const Domain& a, const Domain& b);
Domain complement(const Domain& domain);

/// The set of `sign * value + offset`, where the sign is 1 or -1.
Domain image(const Domain& domain, Int sign, Int offset);

/// Reads a term such as `1..3 \/ 7 \/ 9..sup`.
Domain parse_domain(Store& store, Cell term, Scratch& scratch);

/// The term for a domain that is not empty.
Cell domain_term(Store& store, const Domain& domain);

}  // namespace cornet::detail::fd
