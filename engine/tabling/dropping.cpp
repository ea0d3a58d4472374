// Dropping tables: those that rules abolish, and the least recently used when there is too little room.
#include <algorithm>

#include "tabling/tables.hpp"
#include "term/walk.hpp"

namespace cornet::detail {
namespace {

/// What a complete table counts for in the cache.
std::size_t bytes_of(const Subgoal& subgoal) {
    return sizeof(Subgoal) + subgoal.call.size() * sizeof(Cell) + subgoal.table.bytes();
}

std::ptrdiff_t cells_of(const Subgoal& subgoal) {
    return static_cast<std::ptrdiff_t>(bytes_of(subgoal) / sizeof(Cell));
}

bool every_table(const Subgoal& /*subgoal*/) { return true; }

void transfer(Memory& memory, Use from, Use to, std::size_t bytes) {
    memory.refund(from, bytes);
    memory.take(to, bytes);
}

}  // namespace

void Tables::abolish_all() {
    for (auto family = families_.begin(); family != families_.end();) {
        abolish_among(family->second, every_table);
        family = family->second.empty() ? families_.erase(family) : std::next(family);
    }
    for (Family* const family : {&passing_, &relied_on_}) abolish_among(*family, every_table);
    patience_ = 0;
    tidy();
}

void Tables::abolish(const Predicate& predicate) {
    for_each_family(families_, predicate, m_.fuel,
                    [&](Pattern, Family& family) { abolish_among(family, every_table); });
    tidy();
}

/// If a goal is ground wherever a family's calls are, only one of those calls can unify with it, and that one is
/// looked up. Other families are searched.
void Tables::abolish(const Predicate& predicate, std::span<const Cell> arguments) {
    const auto only_call = [&](Pattern pattern) {
        if (pattern == irregular) return Cell::none();
        const Cell call = m_.compound("answer"_atom, arguments.size());
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            if ((pattern >> i & 1) != 0) continue;
            if (!is_ground(m_, arguments[i]) || !cycle_points(m_, arguments[i]).empty()) return Cell::none();
            call.arguments()[i] = arguments[i];
        }
        return call;
    };
    const auto unifies = [&](const Subgoal& subgoal) {
        const Store::Trial trial(m_);
        const Cell* call = restore(m_, subgoal.call);
        return std::ranges::all_of(arguments, [&](Cell argument) { return m_.unify(*call++, argument); });
    };
    for_each_family(families_, predicate, m_.fuel, [&](Pattern pattern, Family& family) {
        const Cell call = only_call(pattern);
        if (!call) return without_dropping([&] { abolish_among(family, unifies); });
        // Several fibers may each have made a table for it.
        set_call(predicate, call.arguments());
        const auto stands = [](const Subgoal& subgoal) { return !subgoal.is_abolished; };
        while (Subgoal* const subgoal = find_variant(predicate, call_, call_hash_, stands)) abolish(*subgoal);
    });
    tidy();
}

template <class Doomed>
void Tables::abolish_among(Family& family, Doomed doomed) {
    for (auto next = family.begin(); next != family.end(); m_.fuel.owe(1)) {
        Subgoal& subgoal = *next++;
        if (!subgoal.is_abolished && doomed(subgoal)) abolish(subgoal);
    }
}

void Tables::abolish(Subgoal& subgoal) {
    subgoal.is_abolished = true;
    if (subgoal.owner == nullptr) retire(subgoal);
}

void Tables::set_space(std::size_t bytes) {
    m_.flags.table_space = bytes;
    patience_ = 0;
    tidy();
}

void Tables::enter_cache(Subgoal& subgoal) {
    transfer(m_.memory, Use::tables, Use::cache, bytes_of(subgoal));
    cache_.push_back(subgoal);
    patience_ -= cells_of(subgoal);
}

void Tables::retire(Subgoal& subgoal) {
    unlist(subgoal);
    if (subgoal.following) dependencies_.remove(subgoal);
    subgoal.in_cache.unlink();
    move_to(retired_, subgoal);
    patience_ -= cells_of(subgoal);
}

/// To know which tables are being read takes a look at every choice point. So unless memory is short, it is put off
/// until there may be as much to gain, in cells, as the last look took steps.
void Tables::tidy() {
    const std::size_t space = m_.flags.table_space;
    const bool is_over = m_.memory.spent_on(Use::cache) > space;
    if (patience_ > 0 || (!is_over && retired_.empty())) return;
    const auto is_enough = [&] { return !is_over || m_.memory.spent_on(Use::cache) <= space - space / 8; };
    drop_oldest(std::cref(is_enough));
}

/// Tells whether there were any.
bool Tables::drop_some() {
    const std::size_t before = m_.memory.spent_on(Use::cache);
    const auto is_enough = [&] { return m_.memory.spent_on(Use::cache) < before - before / 8; };
    drop_oldest(std::cref(is_enough));
    return m_.memory.spent_on(Use::cache) < before;
}

/// Frees the retired tables too, but none that is being read. A table that others depend on is passed over, since they
/// would all have to be evaluated again. Its turn comes when the last of them has gone.
void Tables::drop_oldest(const std::function<bool()>& is_enough) {
    if (!may_drop_ || (cache_.empty() && retired_.empty())) return;
    find_readers();
    const auto is_being_read = [&](const Subgoal& subgoal) {
        return subgoal.seen_read == searches_ || &subgoal == pinned_;
    };
    for (auto next = retired_.begin(); next != retired_.end();) {
        if (Subgoal& subgoal = *next++; !is_being_read(subgoal)) free(subgoal);
    }
    Cache in_use;
    for (; !cache_.empty() && !is_enough(); m_.fuel.owe(1)) {
        Subgoal& oldest = cache_.front();
        cache_.pop_front();
        if (is_being_read(oldest)) {
            in_use.push_back(oldest);
        } else if (!oldest.following || oldest.following->readers.empty()) {
            unlist(oldest);
            free(oldest);
        }
    }
    cache_.splice(cache_.end(), in_use);
}

void Tables::find_readers() {
    std::size_t steps = m_.fibers().size();
    ++searches_;
    const auto look = [&](const Choice& choice, const Cell* slots) {
        ++steps;
        if (choice.alternative == retry_read.code()) subgoals_[slot_of(slots[0])]->seen_read = searches_;
    };
    m_.for_each_choice(std::cref(look));
    m_.fuel.owe(steps);
    patience_ = static_cast<std::ptrdiff_t>(steps);
}

void Tables::unlist(Subgoal& subgoal) {
    by_call_.erase(hash_call(*subgoal.predicate, subgoal.call),
                   [&](const Subgoal* other) { return other == &subgoal; });
    subgoal.is_abolished = true;
}

void Tables::free(Subgoal& subgoal) {
    if (subgoal.following) dependencies_.remove(subgoal);
    if (subgoal.owner == nullptr) transfer(m_.memory, Use::cache, Use::tables, bytes_of(subgoal));
    free_slots_.push_back(slot_of(subgoal.handle));
    subgoals_[free_slots_.back()].reset();
    if (free_slots_.size() < subgoals_.size()) return;
    release(subgoals_);
    release(free_slots_);
    by_call_.clear();
}

}  // namespace cornet::detail
