// Constraints that list their alternatives: element/3 and tuples_in/2. Both drop the alternatives that are no longer
// possible, and keep only the values that the rest support.
#include "fd/constraints.hpp"

namespace cornet::detail::fd {
namespace {

/// Gathers the values of one variable that have a support. Its domain must not change until all are added.
class Support {
public:
    Support(Var x, Scratch& scratch)
        : x_(x), first_(x.min()), is_narrow_(x.is_narrow()), scratch_(&scratch), values_(&scratch) {}

    /// Adds a member of the domain.
    void add(Int value) {
        if (is_narrow_) {
            bits_ |= Bits{1} << (value.small() - first_.small());
        } else {
            values_.push_back({value, value});
        }
    }

    /// Adds what the variable has in common with another. False if that is nothing.
    bool add_common(Var other) {
        if (other.is_fixed()) {
            if (!x_.contains(other.value())) return false;
            add(other.value());
            return true;
        }
        if ((x_.bounds() & other.bounds()).is_empty()) return false;
        if (is_narrow_ && other.is_narrow()) {
            const std::int64_t shift = other.min().small() - first_.small();
            const Bits common = x_.bits() & (shift >= 0 ? other.bits() << shift : other.bits() >> -shift);
            bits_ |= common;
            return common != 0;
        }
        const Domain common = intersection(x_.domain(*scratch_), other.domain(*scratch_));
        for (const Interval interval : common) {
            if (is_narrow_) {
                bits_ |= bits_of(interval, first_);
            } else {
                values_.push_back(interval);
            }
        }
        return !common.empty();
    }

    /// Removes all other values.
    bool apply() {
        if (is_narrow_) return x_.keep(bits_ >> (x_.min().small() - first_.small()));
        normalize(values_);
        return x_.within(values_);
    }

private:
    Var x_;
    Int first_;
    bool is_narrow_;
    Scratch* scratch_;
    Bits bits_ = 0;
    Domain values_;
};

struct ElementArgument {
    enum : std::size_t { index, value, items };
};

struct TableArgument {
    enum : std::size_t { rows, live, items };
};

/// Whether a row gives the same value wherever the tuple has the same variable. `first` maps each position to the
/// first one with its variable.
bool suits(Store& store, Cell row, std::span<const std::size_t> first) {
    if (row.arity() != first.size()) return false;
    for (std::size_t i = 0; i < first.size(); ++i) {
        if (Int(store, row[i]) != Int(store, row[first[i]])) return false;
    }
    return true;
}

void post_table(Solver& solver, Cell tuple, Cell relation, std::span<const Cell> rows) {
    Store& store = solver.store;
    Vector<Cell> arguments = records_of(solver, {store, tuple});
    Scratch scratch(store);
    Vector<std::size_t> first(&scratch);
    for (const Cell record : arguments) {
        first.push_back(static_cast<std::size_t>(std::ranges::find(arguments, record) - arguments.begin()));
    }
    Vector<Cell> suitable(&scratch);
    std::ranges::copy_if(rows, std::back_inserter(suitable), [&](Cell row) { return suits(store, row, first); });
    store.fuel.burn(rows.size() + first.size() * first.size() / 8);
    arguments.insert(arguments.begin(), {store.compound("$fd"_atom, suitable), as_cell(suitable.size())});
    const Cell goal = store.compound("tuples_in"_atom, {store.list({&tuple, 1}), relation});
    Propagator::post(solver, Kind::table, Cost::linear, Event::domain, goal, arguments);
}

}  // namespace

bool post_element(Solver& solver, Cell goal, List index_value_and_items) {
    const Vector<Cell> arguments = records_of(solver, index_value_and_items);
    if (arguments.size() <= ElementArgument::items) return false;
    const Propagator p = Propagator::post(solver, Kind::element, Cost::linear, Event::domain, goal, arguments);
    return p.var(ElementArgument::index)
        .within(Interval{1, static_cast<std::int64_t>(p.size() - ElementArgument::items)});
}

/// element(Index, Value, Item...)
Verdict run_element(Propagator p) {
    const Var index = p.var(ElementArgument::index);
    const Var value = p.var(ElementArgument::value);
    const auto item = [&](Int position) {
        return p.var(ElementArgument::items + static_cast<std::size_t>(position.small()) - 1);
    };
    Scratch scratch(p.store());
    if (index.is_fixed()) {
        const Var chosen = item(index.value());
        Support mine(value, scratch);
        if (!mine.add_common(chosen) || !mine.apply()) return Verdict::failed;
        Support theirs(chosen, scratch);
        if (!theirs.add_common(value) || !theirs.apply()) return Verdict::failed;
        return value.is_fixed() ? Verdict::entailed : Verdict::stable;
    }
    Support values(value, scratch);
    Vector<Int> hopeless(&scratch);
    bool is_settled = value.is_fixed();
    for (Int position = index.min();; position = index.member_from(position + 1)) {
        if (values.add_common(item(position))) {
            is_settled = is_settled && item(position).is_fixed();
        } else {
            hopeless.push_back(position);
        }
        if (position == index.max()) break;
    }
    const auto drop = [&](Int position) { return index.remove(position); };
    return unless_failed(values.apply() && std::ranges::all_of(hopeless, drop),
                         is_settled ? Verdict::entailed : Verdict::unstable);
}

bool post_tuples(Solver& solver, List tuples, Cell relation) {
    Store& store = solver.store;
    Vector<Cell> rows(&store.account);
    Vector<Cell> values(&store.account);
    for (const Cell row : List(store, relation)) {
        values.clear();
        for (const Cell value : List(store, row)) values.push_back(integer_of(store, value).cell());
        rows.push_back(store.compound("$fd"_atom, values));
        store.fuel.burn(1 + values.size());
    }
    for (const Cell tuple : tuples) post_table(solver, tuple, relation, rows);
    return true;
}

/// table(Rows, Live, Item...): the first Live rows are still possible. One that dies is swapped to just behind them,
/// so restoring Live is all that backtracking has to do.
Verdict run_table(Propagator p) {
    const std::size_t width = p.size() - TableArgument::items;
    const auto item = [&](std::size_t column) { return p.var(TableArgument::items + column); };
    const auto entry = [&](Cell row, std::size_t column) {
        return Int(p.store(), row.address(Tag::structure)[1 + column]);
    };
    const std::span<Cell> rows = p[TableArgument::rows].arguments();
    auto live = static_cast<std::size_t>(p[TableArgument::live].as_integer());
    p.store().fuel.burn(live * width / 4);

    Scratch scratch(p.store());
    Vector<Support> supports(&scratch);
    supports.reserve(width);
    for (std::size_t column = 0; column < width; ++column) supports.emplace_back(item(column), scratch);
    for (std::size_t i = 0; i < live;) {
        std::size_t column = 0;
        while (column < width && item(column).contains(entry(rows[i], column))) ++column;
        if (column < width) {
            std::swap(rows[i], rows[--live]);
            continue;
        }
        for (column = 0; column < width; ++column) supports[column].add(entry(rows[i], column));
        ++i;
    }
    if (live == 0) return Verdict::failed;
    if (as_cell(live) != p[TableArgument::live]) p.set(TableArgument::live, as_cell(live));
    std::size_t open = 0;
    for (std::size_t column = 0; column < width; ++column) {
        if (!supports[column].apply()) return Verdict::failed;
        open += item(column).is_fixed() ? 0 : 1;
    }
    return open <= 1 ? Verdict::entailed : Verdict::stable;
}

}  // namespace cornet::detail::fd
