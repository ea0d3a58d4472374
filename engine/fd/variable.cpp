#include "fd/variable.hpp"

#include "term/error.hpp"

namespace cornet::detail::fd {
namespace {

std::int64_t lowest(Bits bits) { return std::countr_zero(bits); }
std::int64_t highest(Bits bits) { return 63 - std::countl_zero(bits); }
Bits bits_between(std::int64_t low, std::int64_t high) { return (Bits{2} << high) - (Bits{1} << low); }

}  // namespace

Bits bits_of(Interval interval, Int first) {
    const Interval part = interval & Interval{first, first + (Var::window - 1)};
    return part.is_empty() ? 0 : bits_between((part.low - first).small(), (part.high - first).small());
}

// Records

Var Var::make(Solver& solver, Cell term, Interval bounds) {
    const Cell zero = Cell::of_integer(0);
    const std::array fields{Cell(functor), bounds.low.cell(), bounds.high.cell(), nil, zero, nil, nil, nil, term, zero};
    Cell* const cells = solver.store.allocate(fields.size());
    std::ranges::copy(fields, cells);
    return {solver, Cell(Tag::structure, cells)};
}

std::optional<Var> Var::find(Solver& solver, Cell term) {
    if (!term.is_attributed()) return std::nullopt;
    for (Cell rest = term.address()[1].deref(); rest.is("att"_atom / 3); rest = rest[2]) {
        if (rest[0] != "clpfd"_atom) continue;
        if (!rest[1].is(functor)) throw_now(type_error(solver.store, "clpfd_attribute", rest[1]));
        return Var(solver, rest[1]);
    }
    return std::nullopt;
}

Var Var::of(Solver& solver, Cell term) {
    term = term.deref();
    if (!term.is_variable()) return constant(solver, integer_of(solver.store, term));
    if (const std::optional<Var> known = find(solver, term)) return *known;
    const Var x = make(solver, term, Interval::everything());
    x.attach(term);
    return x;
}

Var Var::fresh(Solver& solver, Interval bounds) {
    const Var x = make(solver, solver.store.variable(), bounds);
    x.attach(x.term());
    return x;
}

/// The attribute goes first, so that the goals that other libraries wake see the domains up to date.
void Var::attach(Cell variable) const {
    Cell* const attributes = store().attributes(variable);
    store().assign(attributes, store().compound("att"_atom, {"clpfd"_atom, record(), *attributes}));
    set(variable_field, variable.deref());
}

void Var::replace(Var own, Cell variable) const {
    Cell attribute = store().attributes(variable)->deref();
    while (attribute[1] != own.record()) attribute = attribute[2];
    store().assign(&attribute.arguments()[1], record());
    set(variable_field, variable);
}

void Var::add_watcher(Event event, Cell propagator) const {
    if (is_fixed()) return;
    store().assign(&watchers(event), store().compound("$fd"_atom, std::array{propagator, watchers(event)}));
}

// Reading

Bits Var::gap_bits() const {
    Bits bits = 0;
    gaps().for_each(bounds(), [&](Interval gap) { bits |= bits_of(gap, min()); });
    return bits;
}

Int Var::member_from(Int value) const {
    if (holes() == nil) return value;
    if (holes().is_small_integer())
        return {store(), Cell::of_integer(value.small() + lowest(bits_from(value.small())))};
    const std::optional<Interval> gap = gaps().around(value);
    return gap ? gap->high + 1 : value;
}

Int Var::member_up_to(Int value) const {
    if (holes() == nil) return value;
    if (holes().is_small_integer()) {
        const Bits below = bits_from(base()) & bits_between(0, value.small() - base());
        return {store(), Cell::of_integer(base() + highest(below))};
    }
    const std::optional<Interval> gap = gaps().around(value);
    return gap ? gap->low - 1 : value;
}

Int Var::size() const {
    if (is_narrow()) return ones_in(bits());
    Int count = max() - min() + 1;
    gaps().for_each(bounds(), [&](Interval gap) { count += gap.low - gap.high - 1; });
    return count;
}

Domain Var::domain(Scratch& scratch) const {
    Domain domain(&scratch);
    if (is_narrow()) {
        for (Bits rest = bits(); rest != 0;) {
            const Bits carried = rest + (Bits{1} << lowest(rest));  // clears the lowest run, and sets the bit after it
            domain.push_back({min() + lowest(rest), min() + (lowest(carried) - 1)});
            rest &= carried;
        }
        return domain;
    }
    Int low = min();
    gaps().for_each(bounds(), [&](Interval gap) { domain.push_back({std::exchange(low, gap.high + 1), gap.low - 1}); });
    domain.push_back({low, max()});
    store().fuel.burn(domain.size());
    return domain;
}

// Narrowing

bool Var::raise_min(Int low) const { return low <= max() && low.is_finite() && move_bounds(member_from(low), max()); }

bool Var::lower_max(Int high) const {
    return high >= min() && high.is_finite() && move_bounds(min(), member_up_to(high));
}

bool Var::fix(Int value) const { return contains(value) && (is_fixed() || move_bounds(value, value)); }

bool Var::remove_member(Int value) const {
    if (is_fixed()) return false;
    return is_narrow() ? keep(~(Bits{1} << (value.small() - min().small()))) : remove({value, value});
}

bool Var::keep(Bits allowed) const {
    const Bits before = bits();
    const Bits after = before & allowed;
    if (after == before || after == 0) return after != 0;
    const std::int64_t first = min().small();
    const Bits span = bits_between(lowest(after), highest(after));
    if (after != (before & span)) {
        if (!holes().is_small_integer()) set(base_field, min().cell());
        set(holes_field, Cell::of_integer(static_cast<std::int64_t>(after << (first - base()))));
    }
    if ((before & ~span) != 0) return move_bounds(first + lowest(after), first + highest(after));
    notify(Event::domain);
    return true;
}

bool Var::remove(Interval values) const {
    if (values.is_empty() || values.high < min() || values.low > max()) return true;
    if (values.low <= min()) return values.high < max() && at_least(values.high + 1);
    if (values.high >= max()) return at_most(values.low - 1);
    if (is_narrow()) return keep(~bits_of(values, min()));
    if (member_from(values.low) > values.high) return true;
    set(holes_field, gaps().with({member_up_to(values.low - 1) + 1, member_from(values.high + 1) - 1}));
    notify(Event::domain);
    return true;
}

bool Var::within(const Domain& allowed) const {
    if (allowed.empty() || !within(Interval{allowed.front().low, allowed.back().high})) return false;
    if (allowed.size() == 1) return true;
    if (allowed.size() == 2) return remove({allowed[0].high + 1, allowed[1].low - 1});
    if (is_narrow()) {
        Bits bits = 0;
        for (const Interval interval : allowed) bits |= bits_of(interval, min());
        return keep(bits);
    }
    Scratch scratch(store());
    const Domain before = domain(scratch);
    const Domain after = intersection(before, allowed);
    if (after == before || after.empty()) return !after.empty();
    set(holes_field, Gaps::between(store(), after));
    const Interval hull{after.front().low, after.back().high};
    if (hull != bounds()) return move_bounds(hull.low, hull.high);
    notify(Event::domain);
    return true;
}

/// Both must be members, and one must be new.
bool Var::move_bounds(Int low, Int high) const {
    const bool gains_a_bound = low.is_finite() != high.is_finite() && !min().is_finite() && !max().is_finite();
    if (low.cell() != fields_[min_field]) set(min_field, low.cell());
    if (high.cell() != fields_[max_field]) set(max_field, high.cell());
    notify(Event::bounds, gains_a_bound);
    if (low != high) return true;
    solver_->note_fixed(&link());
    return bind();
}

/// The variable may be bound already, by a unification whose hook has yet to run.
bool Var::bind() const {
    const Cell variable = term();
    if (variable.is_attributed()) {
        const Cell first = variable.address()[1].deref();
        if (first.is("att"_atom / 3) && first[1] == record() && first[2] == nil) {
            store().assign(variable.address(), value().cell());  // no one else is waiting, so this needs no wake-up
            return true;
        }
    }
    return store().unify(variable, value().cell());
}

void Var::notify(Event event, bool gains_a_bound) const {
    if (!is_finite() && !gains_a_bound && !solver_->allows_open_change(record())) return;
    solver_->note_change();
    if (event == Event::bounds) solver_->schedule_all(watchers(Event::bounds));
    solver_->schedule_all(watchers(Event::domain));
}

}  // namespace cornet::detail::fd
