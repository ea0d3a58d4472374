// Filling tables: which consumer runs next, and what happens when none is left.
#include <algorithm>
#include <limits>

#include "machine/globals.hpp"
#include "tabling/tables.hpp"
#include "tabling/well_founded.hpp"

namespace cornet::detail {
namespace {

void queue(Subgoal& subgoal) {
    if (!subgoal.is_queued) subgoal.owner->agenda.push_back(&subgoal);
    subgoal.is_queued = true;
}

/// In any order. The new table must not be complete yet, since it needs its hash.
bool have_same_answers(Subgoal& fresh, const Subgoal& outdated) {
    if (fresh.table.size() != outdated.table.size()) return false;
    for (std::size_t row = 0; row < outdated.table.size(); ++row) {
        const std::size_t twin = fresh.table.row_like(outdated.table, row);
        if (twin == fresh.table.size() || fresh.is_certain(twin) != outdated.is_certain(row)) return false;
    }
    return true;
}

}  // namespace

void Tables::add_answer(Subgoal& subgoal, std::span<const Cell> answer) {
    const Cell delayed = delays(m_);
    const bool is_news = delayed == nil && !subgoal.doubts ? subgoal.table.add(m_, answer)
                                                           : add_with_delays(m_, subgoal, answer, delayed);
    if (!is_news || subgoal.table.consumers().empty()) return;
    subgoal.has_changed = true;
    queue(subgoal);
}

void Tables::add_consumer(Subgoal& subgoal, Image continuation, bool is_negative) {
    Evaluation& own = *subgoal.owner;
    own.depend_on(subgoal);
    if (is_negative) {
        reserve_one(own.negations);
    } else {
        queue(subgoal);
    }
    const std::size_t delivered = is_negative ? std::numeric_limits<std::size_t>::max() : 0;
    subgoal.table.add_consumer({std::move(continuation), own.turns.back().beneficiary->handle, delivered});
    if (is_negative) own.negations.push_back({subgoal.handle, subgoal.table.consumers().size() - 1});
}

/// Lets a consumer run, unless the table that it works for has been abandoned or needs nothing more.
bool Tables::takes_turn(Evaluation& own, const Table::Consumer& consumer) {
    Subgoal* const beneficiary = find(consumer.beneficiary);
    if (beneficiary == nullptr || beneficiary->table.is_complete() || beneficiary->is_proved()) return false;
    own.turns.back().beneficiary = beneficiary;
    return true;
}

std::pair<Subgoal*, std::size_t> Tables::next_consumer(const Subgoal& generator) {
    // While a generator leads, all that it causes to be queued is in its component, and so on top of the agenda.
    Evaluation& own = *generator.owner;
    if (own.leaders.back() != generator.position) return {};
    while (!own.agenda.empty() && own.agenda.back()->position >= generator.position) {
        Subgoal& subgoal = *own.agenda.back();
        subgoal.table.flush(m_);
        const std::span consumers = subgoal.table.consumers();
        while (subgoal.next_consumer < consumers.size()) {
            m_.fuel.burn();
            const Table::Consumer& consumer = consumers[subgoal.next_consumer++];
            if (subgoal.table.has_news_for(consumer) && takes_turn(own, consumer))
                return {&subgoal, subgoal.next_consumer - 1};
        }
        if (std::exchange(subgoal.has_changed, false)) {
            subgoal.next_consumer = 0;
        } else {
            subgoal.is_queued = false;
            own.agenda.pop_back();
        }
    }
    return next_negation(generator);
}

/// Only one is delayed at a time, since what follows from it may refute the others.
std::pair<Subgoal*, std::size_t> Tables::next_negation(const Subgoal& generator) {
    Evaluation& own = *generator.owner;
    while (!own.negations.empty()) {
        m_.fuel.burn();
        const auto [handle, index] = own.negations.back();
        Subgoal* const subgoal = find(handle);
        if (subgoal != nullptr && subgoal->position < generator.position) break;
        own.negations.pop_back();
        if (subgoal != nullptr && !subgoal->is_proved() && takes_turn(own, subgoal->table.consumers()[index]))
            return {subgoal, index};
    }
    return {};
}

void Tables::finish(Subgoal& generator) {
    CORNET_ASSERT(m_.fiber->scopes.back().kind == Scope::Kind::generator);
    CORNET_ASSERT(m_.fiber->scopes.back().number == generator.position);
    Evaluation& own = *generator.owner;
    if (own.leaders.back() == generator.position) {
        complete(own, std::span(own.incomplete).subspan(generator.position));
        own.leaders.pop_back();
        own.incomplete.resize(generator.position);
    }
    m_.pop_scope();
    end_turn(own);
    const Pin pin(*this, generator);
    tidy();
}

/// A table of not_exists/1 is incremental if there is anything for it to follow.
void Tables::complete(Evaluation& own, std::span<Subgoal* const> component) {
    const bool has_read = own.reads.begin() != own.turns.back().earlier_reads;
    bool is_incremental = false;
    bool is_abolished = false;
    for (Subgoal* const member : component) {
        member->table.flush(m_);
        is_incremental = is_incremental || (member->following && (has_read || !member->is_existential()));
        is_abolished = is_abolished || member->is_abolished;
    }
    settle_doubts(m_, component);
    if (is_incremental) Dependencies::adopt(own, Dependencies::represent(component));

    // From here on nothing can fail.
    for (Subgoal* const member : component) {
        if (!is_incremental) member->following.reset();
        if (member->following && !is_abolished) replace_outdated(*member);
        member->table.complete();
        member->owner = nullptr;
        enter_cache(*member);
        if (member->is_existential()) move_to(passing_, *member);
        if (is_abolished) retire(*member);
    }
}

/// A fresh table depends on nothing that is outdated, so taking over the old one's readers cannot close a cycle.
void Tables::replace_outdated(Subgoal& fresh) {
    const auto is_outdated = [](const Subgoal& each) {
        return each.owner == nullptr && each.freshness != Freshness::fresh;
    };
    const std::uint64_t hash = hash_call(*fresh.predicate, fresh.call);
    while (Subgoal* const outdated = find_variant(*fresh.predicate, fresh.call, hash, is_outdated)) {
        m_.fuel.owe(outdated->table.size());
        const bool matters = fresh.freshness == Freshness::fresh && !outdated->following->readers.empty();
        if (matters && have_same_answers(fresh, *outdated)) Dependencies::pass_on(*outdated, fresh);
        retire(*outdated);
    }
}

/// Reads that no table has adopted stay for the caller's: a goal that catches an exception depends on its cause.
void Tables::end_turn(Evaluation& own) {
    own.turns.pop_back();
    if (!own.turns.empty()) return;
    own.negations.clear();
    dependencies_.forget(own.reads);

    // Tables of not_exists/1 would outlive the facts, so only those stay that an incremental table depends on.
    for (; !passing_.empty(); m_.fuel.owe(1)) {
        Subgoal& newest = passing_.front();
        if (newest.following && !newest.following->readers.empty()) {
            move_to(relied_on_, newest);
        } else {
            retire(newest);
        }
    }
}

void Tables::abandon(Fiber& fiber, const Scope& generator) noexcept {
    Evaluation& own = *evaluation_of(fiber);
    const std::size_t kept = generator.number;
    const auto queued = own.agenda.begin() + static_cast<std::ptrdiff_t>(own.turns.back().earlier_agenda);
    const auto is_dropped = [&](const Subgoal* subgoal) { return subgoal->position >= kept; };
    m_.fuel.owe(own.agenda.end() - queued);
    own.agenda.erase(std::remove_if(queued, own.agenda.end(), is_dropped), own.agenda.end());
    while (!own.leaders.empty() && own.leaders.back() >= kept) own.leaders.pop_back();
    for (; own.incomplete.size() > kept; own.incomplete.pop_back()) {
        unlist(*own.incomplete.back());
        free(*own.incomplete.back());
    }
    end_turn(own);
}

/// What a proved table has read is not known until its component is complete, so a reader that follows it joins that.
void Tables::note_use(Subgoal& subgoal) {
    if (subgoal.owner == nullptr && !subgoal.is_abolished) {
        subgoal.in_cache.unlink();
        cache_.push_back(subgoal);
    }
    Evaluation* const own = subgoal.following ? follower() : nullptr;
    if (own == nullptr) return;
    if (subgoal.owner != nullptr) return own->depend_on(subgoal);
    dependencies_.note(*own, subgoal);
}

void Tables::note_lookup(const Predicate& predicate, std::span<const Cell> arguments) {
    if (Evaluation* const own = follower()) without_dropping([&] { dependencies_.note(*own, predicate, arguments); });
}

}  // namespace cornet::detail
