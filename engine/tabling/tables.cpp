// Finding and making tables.
#include "tabling/tables.hpp"

#include <algorithm>
#include <limits>

#include "term/walk.hpp"

namespace cornet::detail {

Tables::Tables(Machine& m)
    : m_(m),
      subgoals_(&m.memory.tables),
      free_slots_(&m.memory.tables),
      by_call_(&m.memory.tables),
      families_(&m.memory.tables),
      dependencies_(m, cache_),
      call_(&m.account),
      variables_(&m.account) {
    m.memory.shrink_cache = [this](const std::function<bool()>& is_enough) { drop_oldest(is_enough); };
    m.database.on_change = [this](const Predicate& predicate, const Clause* clause) {
        dependencies_.note_change(predicate, clause);
    };
}

Tables::~Tables() {
    m_.memory.shrink_cache = [](const std::function<bool()>& /*is_enough*/) {};
    m_.database.on_change = nullptr;
}

[[gnu::flatten]] std::span<const Cell> Tables::set_call(const Predicate& predicate, std::span<const Cell> arguments) {
    constexpr std::size_t usual_cells = 1024;
    if (call_.capacity() > usual_cells) release(call_);
    if (variables_.capacity() > usual_cells) release(variables_);
    call_.resize(arguments.size());
    if (!save_flat_call(arguments)) {
        save_into(m_, arguments, call_, 0, Saving::canonical);
        variables_ = variables_of(m_, m_.compound("answer"_atom, arguments));
    }
    call_hash_ = hash_call(predicate, call_);
    by_call_.prefetch(call_hash_);
    return variables_;
}

/// Most calls have only small constants and distinct variables, and need no walk.
bool Tables::save_flat_call(std::span<const Cell> arguments) {
    constexpr std::size_t few_variables = 8;
    variables_.clear();
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const Cell term = call_[i] = arguments[i].deref();
        if (term.has_tag(Tag::reference)) {
            if (variables_.size() == few_variables || std::ranges::count(variables_, term) > 0) return false;
            variables_.push_back(term);
            call_[i] = image_pointer(Tag::reference, i);
        } else if (term.is_pointer() || term.is_private()) {
            return false;
        }
    }
    return true;
}

Subgoal* Tables::find_call(const Predicate& predicate) {
    Subgoal* outdated = nullptr;
    Subgoal* const fresh = find_variant(predicate, call_, call_hash_, [&](Subgoal& subgoal) {
        if (subgoal.freshness == Freshness::fresh) return is_visible(subgoal);
        outdated = &subgoal;
        return false;
    });
    return fresh != nullptr ? fresh : outdated;
}

Tables::Pattern Tables::pattern_of(const Image& call, std::size_t arity) {
    if (arity >= std::numeric_limits<Pattern>::digits) return irregular;
    Pattern pattern = 0;
    int variables = 0;
    for (std::size_t i = 0; i < arity; ++i) {
        if (call[i] != image_pointer(Tag::reference, i)) continue;
        pattern |= Pattern{1} << i;
        ++variables;
    }
    for_each_cell(call, [&](Cell cell) { variables -= cell.is_variable() ? 1 : 0; });
    return variables == 0 ? pattern : irregular;
}

Subgoal& Tables::generate(Predicate& predicate, std::uint32_t key_width) {
    if (!m_.fiber->evaluation) m_.fiber->evaluation = std::make_unique<Evaluation>(m_.memory);
    Evaluation& own = *evaluation_of(*m_.fiber);
    reserve_one(own.incomplete);
    reserve_one(own.leaders);
    reserve_one(own.turns);
    const std::size_t arity = predicate.functor.arity - ones_in(predicate.aggregated_arguments);
    Family& family = families_[{&predicate, pattern_of(call_, arity)}];
    Account& account = m_.memory.tables;
    Owned<Subgoal> added = make_owned<Subgoal>(account, account, predicate, call_, key_width);
    Subgoal& made = *added;
    // Whoever calls not_exists/1, an incremental table may turn out to be in a loop with it.
    if (predicate.incremental || made.is_existential()) made.following = make_owned<Following>(account, account);
    without_dropping([this] {
        by_call_.reserve_one();
        if (!free_slots_.empty()) return;
        reserve_one(subgoals_);
        free_slots_.reserve(subgoals_.capacity());
        free_slots_.push_back(static_cast<std::uint32_t>(subgoals_.size()));
        subgoals_.emplace_back();
    });

    // A handle also holds a serial number, so that one for an abolished table does not name the slot's next.
    serial_ = (serial_ + 1) % (Cell::max_integer >> 32);
    made.handle = Cell::of_integer(serial_ << 32 | free_slots_.back());
    made.owner = &own;
    made.position = static_cast<std::uint32_t>(own.incomplete.size());
    subgoals_[free_slots_.back()] = std::move(added);
    free_slots_.pop_back();
    by_call_.add(call_hash_, &made);
    family.push_front(made);
    own.incomplete.push_back(&made);
    own.leaders.push_back(made.position);
    own.turns.push_back({&made, &made, own.reads.begin(), own.agenda.size()});
    return made;
}

const Predicate& Tables::predicate_of(const Fiber& fiber, const Scope& generator) const {
    return *evaluation_of(fiber)->incomplete[generator.number]->predicate;
}

void Tables::for_each_image(const std::function<void(std::span<const Cell>)>& visit) {
    for (const Owned<Subgoal>& subgoal : subgoals_) {
        if (!subgoal) continue;
        visit(subgoal->call);
        subgoal->table.for_each_image(visit);
    }
    dependencies_.for_each_image(visit);
}

}  // namespace cornet::detail
