#include "tabling/tables.hpp"

#include <algorithm>

namespace cornet::detail {
namespace {

std::uint64_t key_of(const Predicate& predicate, const Image& call) {
    return mix(hash_cells(call), reinterpret_cast<std::uintptr_t>(&predicate)) | 1;
}

std::uint32_t slot_of(Cell handle) { return static_cast<std::uint32_t>(handle.as_integer()); }

Evaluation& evaluation_of(const Fiber& fiber) { return static_cast<Evaluation&>(*fiber.evaluation); }

}  // namespace

Tables::Tables(Machine& m)
    : m_(m),
      subgoals_(&m.memory.tables),
      free_slots_(&m.memory.tables),
      by_call_(&m.memory.tables),
      call_(&m.account) {}

Subgoal* Tables::find(const Predicate& predicate, std::span<const Cell> arguments) {
    constexpr std::size_t usual_cells = 1024;
    if (call_.capacity() > usual_cells) release(call_);
    call_.assign(arguments.size(), nil);
    save_into(m_, arguments, call_, 0, Saving::canonical);
    const auto matches = [&](const Subgoal* subgoal) {
        return subgoal->predicate == &predicate && subgoal->call == call_ && is_visible(*subgoal) &&
               subgoal->aggregated_arguments == predicate.aggregated_arguments;
    };
    Subgoal** const found = by_call_.find(key_of(predicate, call_), matches);
    return found != nullptr ? *found : nullptr;
}

Subgoal& Tables::generate(Predicate& predicate, std::uint32_t key_width) {
    if (!m_.fiber->evaluation) m_.fiber->evaluation = std::make_unique<Evaluation>(m_.account);
    Evaluation& own = evaluation_of(*m_.fiber);
    reserve_one(own.incomplete);
    reserve_one(own.leaders);
    by_call_.reserve_one();
    if (free_slots_.empty()) {
        reserve_one(subgoals_);
        free_slots_.reserve(subgoals_.capacity());
        free_slots_.push_back(static_cast<std::uint32_t>(subgoals_.size()));
        subgoals_.emplace_back();
    }
    // A handle also holds a serial number, so that one for an abolished table does not name the slot's next.
    serial_ = (serial_ + 1) % (Cell::max_integer >> 32);
    const Cell handle = Cell::of_integer(serial_ << 32 | free_slots_.back());
    Account& account = m_.memory.tables;
    Owned<Subgoal>& made = subgoals_[free_slots_.back()] = make_owned<Subgoal>(
        account, Subgoal{Table(account, key_width, Aggregation{predicate.aggregation}), Image(call_, &account),
                         &predicate, predicate.aggregated_arguments, handle, &own, own.incomplete.size()});
    free_slots_.pop_back();
    by_call_.add(key_of(predicate, call_), made.get());
    own.incomplete.push_back(made.get());
    own.leaders.push_back(made->position);
    return *made;
}

void Tables::queue(Subgoal& subgoal) {
    if (!subgoal.is_queued) subgoal.owner->agenda.push_back(&subgoal);
    subgoal.is_queued = true;
}

void Tables::add_answer(Subgoal& subgoal, std::span<const Cell> answer) {
    if (!subgoal.table.add(m_, answer) || subgoal.table.consumers().empty()) return;
    subgoal.has_changed = true;
    queue(subgoal);
}

void Tables::add_consumer(Subgoal& subgoal, Image continuation) {
    Vector<std::size_t>& leaders = subgoal.owner->leaders;
    while (leaders.back() > subgoal.position) leaders.pop_back();
    queue(subgoal);
    subgoal.table.add_consumer(std::move(continuation));
}

std::pair<Subgoal*, std::size_t> Tables::next_consumer(const Subgoal& generator) {
    // While a generator leads, all that it causes to be queued is in its component, and so on top of the agenda.
    Evaluation& own = *generator.owner;
    while (own.leaders.back() == generator.position && !own.agenda.empty() &&
           own.agenda.back()->position >= generator.position) {
        Subgoal& subgoal = *own.agenda.back();
        subgoal.table.flush(m_);
        const std::span consumers = subgoal.table.consumers();
        while (subgoal.next_consumer < consumers.size()) {
            m_.fuel.burn();
            if (subgoal.table.has_news_for(consumers[subgoal.next_consumer++]))
                return {&subgoal, subgoal.next_consumer - 1};
        }
        if (std::exchange(subgoal.has_changed, false)) {
            subgoal.next_consumer = 0;
        } else {
            subgoal.is_queued = false;
            own.agenda.pop_back();
        }
    }
    return {};
}

void Tables::finish(Subgoal& generator) {
    CORNET_ASSERT(m_.fiber->scopes.back().kind == Scope::Kind::generator);
    CORNET_ASSERT(m_.fiber->scopes.back().number == generator.position);
    generator.table.flush(m_);
    m_.pop_scope();
    Evaluation& own = *generator.owner;
    if (own.leaders.back() != generator.position) return;
    own.leaders.pop_back();
    const std::span component = std::span(own.incomplete).subspan(generator.position);
    const bool is_stale = std::ranges::any_of(component, &Subgoal::is_abolished);
    for (Subgoal* const member : component) {
        member->table.complete();
        member->owner = nullptr;
        if (is_stale) unlist(*member);
    }
    own.incomplete.resize(generator.position);
}

void Tables::abandon(Fiber& fiber, const Scope& generator) noexcept {
    Evaluation& own = evaluation_of(fiber);
    const std::size_t kept = generator.number;
    m_.fuel.owe(own.agenda.size());
    std::erase_if(own.agenda, [&](const Subgoal* subgoal) { return subgoal->position >= kept; });
    while (!own.leaders.empty() && own.leaders.back() >= kept) own.leaders.pop_back();
    for (; own.incomplete.size() > kept; own.incomplete.pop_back()) {
        unlist(*own.incomplete.back());
        free(*own.incomplete.back());
    }
}

const Predicate& Tables::predicate_of(const Fiber& fiber, const Scope& generator) const {
    return *evaluation_of(fiber).incomplete[generator.number]->predicate;
}

/// The slots of the tables that some fiber has yet to read more of.
Bitmap Tables::being_read() const {
    Bitmap slots(subgoals_.size(), &m_.account);
    for (const Owned<Fiber>& fiber : m_.fibers()) {
        const auto [heap, trail, frames, cells] = m_.contents(*fiber);
        const std::span choices(reinterpret_cast<const Choice*>(cells.data()), cells.size_bytes() / sizeof(Choice));
        m_.fuel.burn(1 + choices.size());
        for (const Choice& choice : choices) {
            if (choice.alternative != retry_read.code()) continue;
            // The fiber may be packed, so the frame is found by its distance from the first, which the bottom knows.
            const auto offset =
                static_cast<std::size_t>(choice.frame->slots() - reinterpret_cast<Cell*>(choices[0].protect));
            slots.set(slot_of(frames[offset]));
        }
    }
    return slots;
}

void Tables::abolish(const std::function<bool(const Subgoal&)>& doomed) {
    if (subgoals_.empty()) return;
    const Bitmap is_read = being_read();
    for (const Owned<Subgoal>& subgoal : subgoals_) {
        m_.fuel.owe(1);
        if (!subgoal) continue;
        if (!subgoal->is_abolished && doomed(*subgoal)) {
            subgoal->is_abolished = true;
            if (subgoal->owner == nullptr) unlist(*subgoal);
        }
        if (subgoal->is_abolished && subgoal->owner == nullptr && !is_read.test(slot_of(subgoal->handle)))
            free(*subgoal);
    }
    if (free_slots_.size() < subgoals_.size()) return;
    release(subgoals_);
    release(free_slots_);
    by_call_.clear();
}

void Tables::unlist(Subgoal& subgoal) {
    by_call_.erase(key_of(*subgoal.predicate, subgoal.call), [&](const Subgoal* other) { return other == &subgoal; });
    subgoal.is_abolished = true;
}

void Tables::free(const Subgoal& subgoal) {
    free_slots_.push_back(slot_of(subgoal.handle));
    subgoals_[free_slots_.back()].reset();
}

void Tables::for_each_image(const std::function<void(std::span<const Cell>)>& visit) {
    for (const Owned<Subgoal>& subgoal : subgoals_) {
        if (!subgoal) continue;
        visit(subgoal->call);
        subgoal->table.for_each_image(visit);
    }
}

}  // namespace cornet::detail
