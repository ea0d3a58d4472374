#include "tabling/tables.hpp"

#include <algorithm>

namespace cornet::detail {
namespace {

std::uint64_t key_of(const Predicate& predicate, const Image& call) {
    return mix(hash_cells(call), reinterpret_cast<std::uintptr_t>(&predicate)) | 1;
}

std::uint32_t slot_of(Cell handle) { return static_cast<std::uint32_t>(handle.as_integer()); }

}  // namespace

Tables::Tables(Machine& m)
    : m_(m),
      subgoals_(&m.account),
      free_slots_(&m.account),
      by_call_(&m.account),
      call_(&m.account),
      incomplete_(&m.account),
      leaders_(&m.account),
      generators_(&m.account),
      agenda_(&m.account) {}

Subgoal* Tables::find(const Predicate& predicate, std::span<const Cell> arguments) {
    call_.assign(arguments.size(), nil);
    save_into(m_, arguments, call_, 0, Saving::canonical);
    const auto matches = [&](const Subgoal* subgoal) {
        return subgoal->predicate == &predicate && subgoal->call == call_;
    };
    Subgoal** const found = by_call_.find(key_of(predicate, call_), matches);
    return found != nullptr ? *found : nullptr;
}

Subgoal& Tables::generate(Predicate& predicate, std::uint32_t key_width) {
    by_call_.reserve_one();
    const std::size_t slot = free_slots_.empty() ? subgoals_.size() : free_slots_.back();
    // A handle also holds a serial number, so that one for an abolished table does not name the slot's next.
    serial_ = (serial_ + 1) % (Cell::max_integer >> 32);
    const Cell handle = Cell::of_integer(serial_ << 32 | static_cast<std::int64_t>(slot));
    auto made =
        make_owned<Subgoal>(m_.account, Subgoal{Table(m_.account, key_width, Aggregation{predicate.aggregation}),
                                                Image(call_, &m_.account), &predicate, handle, incomplete_.size()});
    Subgoal& subgoal = *made;

    const Account::Overdraft all_or_nothing(m_.account);
    if (free_slots_.empty()) {
        subgoals_.push_back(std::move(made));
    } else {
        subgoals_[slot] = std::move(made);
        free_slots_.pop_back();
    }
    by_call_.add(key_of(predicate, call_), &subgoal);
    incomplete_.push_back(&subgoal);
    leaders_.push_back(subgoal.position);
    generators_.push_back({m_.choice, subgoal.position});
    return subgoal;
}

void Tables::queue(Subgoal& subgoal) {
    if (!subgoal.is_queued) agenda_.push_back(&subgoal);
    subgoal.is_queued = true;
}

void Tables::add_answer(Subgoal& subgoal, std::span<const Cell> answer) {
    if (!subgoal.table.add(m_, answer) || subgoal.table.consumers().empty()) return;
    subgoal.has_changed = true;
    queue(subgoal);
}

void Tables::add_consumer(Subgoal& subgoal, Image continuation) {
    while (leaders_.back() > subgoal.position) leaders_.pop_back();
    queue(subgoal);
    subgoal.table.add_consumer(std::move(continuation));
}

std::pair<Subgoal*, std::size_t> Tables::next_consumer(const Subgoal& generator) {
    // While a generator leads, all that it causes to be queued is in its component, and so on top of the agenda.
    while (leaders_.back() == generator.position && !agenda_.empty() &&
           agenda_.back()->position >= generator.position) {
        Subgoal& subgoal = *agenda_.back();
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
            agenda_.pop_back();
        }
    }
    return {};
}

void Tables::finish(Subgoal& generator) {
    if (generators_.empty() || generators_.back().position != generator.position) return;
    generator.table.flush(m_);
    generators_.pop_back();
    if (leaders_.back() != generator.position) return;
    leaders_.pop_back();
    for (; incomplete_.size() > generator.position; incomplete_.pop_back()) incomplete_.back()->table.complete();
}

void Tables::unwind(const Choice* survivor) {
    std::size_t kept = incomplete_.size();
    for (; !generators_.empty() && generators_.back().choice >= survivor; generators_.pop_back()) {
        kept = generators_.back().position;
    }
    if (kept == incomplete_.size()) return;
    std::erase_if(agenda_, [&](const Subgoal* subgoal) { return subgoal->position >= kept; });
    while (!leaders_.empty() && leaders_.back() >= kept) leaders_.pop_back();
    for (; incomplete_.size() > kept; incomplete_.pop_back()) {
        unlist(*incomplete_.back());
        free(*incomplete_.back());
    }
}

const Predicate* Tables::running() const {
    return generators_.empty() ? nullptr : incomplete_[generators_.back().position]->predicate;
}

void Tables::abolish(const std::function<bool(const Subgoal&)>& doomed, const Word* reading) {
    Bitmap being_read(subgoals_.size(), &m_.account);
    for (const Choice* choice = m_.choices.begin<Choice>(); choice <= m_.choice; ++choice) {
        if (choice->alternative == reading) being_read.set(slot_of(choice->frame->slots()[0]));
    }
    for (const Owned<Subgoal>& subgoal : subgoals_) {
        if (!subgoal || !subgoal->table.is_complete()) continue;
        if (!subgoal->is_abolished && doomed(*subgoal)) unlist(*subgoal);
        if (subgoal->is_abolished && !being_read.test(slot_of(subgoal->handle))) free(*subgoal);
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
    const Account::Overdraft freeing_must_succeed(m_.account);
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
