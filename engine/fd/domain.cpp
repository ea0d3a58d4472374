#include "fd/domain.hpp"

#include "term/error.hpp"
#include "term/walk.hpp"

namespace cornet::detail::fd {

void normalize(Domain& intervals) {
    std::erase_if(intervals, [](Interval interval) { return interval.is_empty(); });
    std::ranges::sort(intervals, {}, &Interval::low);
    std::size_t count = 0;
    for (const Interval next : intervals) {
        if (count > 0 && next.low <= intervals[count - 1].high + 1) {
            intervals[count - 1] = intervals[count - 1] | next;
        } else {
            intervals[count++] = next;
        }
    }
    intervals.resize(count);
}

Domain intersection(const Domain& a, const Domain& b) {
    Domain result(a.get_allocator());
    for (auto left = a.begin(), right = b.begin(); left != a.end() && right != b.end();) {
        if (const Interval common = *left & *right; !common.is_empty()) result.push_back(common);
        ++(left->high < right->high ? left : right);
    }
    return result;
}

Domain complement(const Domain& domain) {
    Domain result(domain.get_allocator());
    Int low = Int::inf();
    for (const Interval interval : domain) {
        if (interval.low.is_finite()) result.push_back({low, interval.low - 1});
        low = interval.high + 1;
    }
    if (low != Int::sup()) result.push_back({low, Int::sup()});
    return result;
}

Domain image(const Domain& domain, Int sign, Int offset) {
    Domain result(domain.get_allocator());
    for (const Interval interval : domain) {
        const auto [low, high] = sign < 0 ? -interval : interval;
        result.push_back({low + offset, high + offset});
    }
    if (sign < 0) std::ranges::reverse(result);
    return result;
}

Domain parse_domain(Store& store, Cell term, Scratch& scratch) {
    const auto refuse = [&] {
        if (!is_ground(store, term)) throw_now(instantiation_error(store));
        throw_now(domain_error(store, "clpfd_domain", term));
    };
    const auto end = [&](Cell bound, Atom infinity) {
        if (!bound.is_integer() && bound != infinity) refuse();
        return Int(store, bound);
    };
    const bool is_complement = term.is("\\"_atom / 1);
    Domain domain(&scratch);
    Vector<Cell> parts({is_complement ? term[0] : term}, &scratch);
    while (!parts.empty()) {
        const Cell part = parts.back();
        parts.pop_back();
        store.fuel.burn();
        if (part.is("\\/"_atom / 2)) {
            parts.insert(parts.end(), {part[1], part[0]});
        } else if (part.is(".."_atom / 2)) {
            domain.push_back({end(part[0], "inf"_atom), end(part[1], "sup"_atom)});
        } else if (part.is_integer()) {
            domain.push_back({{store, part}, {store, part}});
        } else {
            refuse();
        }
    }
    normalize(domain);
    if (is_complement) return complement(domain);
    return domain;
}

Cell domain_term(Store& store, const Domain& domain) {
    Cell term = Cell::none();
    for (const auto [low, high] : domain) {
        const bool is_lone_value = low == high && domain.size() > 1;
        const Cell part = is_lone_value ? low.cell() : store.compound(".."_atom, {low.cell(), high.cell()});
        term = term ? store.compound("\\/"_atom, {term, part}) : part;
    }
    return term;
}

}  // namespace cornet::detail::fd
