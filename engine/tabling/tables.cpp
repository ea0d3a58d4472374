#include "tabling/tables.hpp"

#include <algorithm>
#include <limits>

#include "term/walk.hpp"

namespace cornet::detail {
namespace {

std::uint64_t key_of(const Predicate& predicate, const Image& call) {
    return mix(hash_cells(call), reinterpret_cast<std::uintptr_t>(&predicate)) | 1;
}

std::uint32_t slot_of(Cell handle) { return static_cast<std::uint32_t>(handle.as_integer()); }

Evaluation& evaluation_of(const Fiber& fiber) { return static_cast<Evaluation&>(*fiber.evaluation); }

void join(Subgoal& subgoal, Subgoal*& first) {
    subgoal.next = std::exchange(first, &subgoal);
    subgoal.link = &first;
    if (subgoal.next != nullptr) subgoal.next->link = &subgoal.next;
}

void leave(const Subgoal& subgoal) {
    *subgoal.link = subgoal.next;
    if (subgoal.next != nullptr) subgoal.next->link = subgoal.link;
}

}  // namespace

Tables::Tables(Machine& m)
    : m_(m),
      subgoals_(&m.memory.tables),
      free_slots_(&m.memory.tables),
      by_call_(&m.memory.tables),
      families_(&m.memory.tables),
      call_(&m.account) {}

template <class Matches>
Subgoal* Tables::find_variant(const Predicate& predicate, std::span<const Cell> arguments, Matches matches) {
    constexpr std::size_t usual_cells = 1024;
    if (call_.capacity() > usual_cells) release(call_);
    call_.assign(arguments.size(), nil);
    save_into(m_, arguments, call_, 0, Saving::canonical);
    const auto is_wanted = [&](const Subgoal* subgoal) {
        return subgoal->predicate == &predicate && subgoal->call == call_ && matches(*subgoal) &&
               subgoal->aggregated_arguments == predicate.aggregated_arguments;
    };
    Subgoal** const found = by_call_.find(key_of(predicate, call_), is_wanted);
    return found != nullptr ? *found : nullptr;
}

Subgoal* Tables::find(const Predicate& predicate, std::span<const Cell> arguments) {
    return find_variant(predicate, arguments, [this](const Subgoal& subgoal) { return is_visible(subgoal); });
}

Tables::Pattern Tables::pattern_of(const Image& call, std::size_t arity) {
    if (arity >= std::numeric_limits<Pattern>::digits) return irregular;
    Pattern pattern = 0;
    for (std::size_t i = 0; i < arity; ++i) {
        if (call[i] == image_pointer(Tag::reference, i)) pattern |= Pattern{1} << i;
    }
    int occurrences = 0;
    for_each_cell(call, [&](Cell cell) { occurrences += cell.is_variable() ? 1 : 0; });
    return occurrences == std::popcount(pattern) ? pattern : irregular;
}

Subgoal& Tables::generate(Predicate& predicate, std::uint32_t key_width) {
    if (!m_.fiber->evaluation) m_.fiber->evaluation = std::make_unique<Evaluation>(m_.account);
    Evaluation& own = evaluation_of(*m_.fiber);
    reserve_one(own.incomplete);
    reserve_one(own.leaders);
    by_call_.reserve_one();
    const std::size_t arity = predicate.functor.arity - std::popcount(predicate.aggregated_arguments);
    Subgoal*& family = families_[{&predicate, pattern_of(call_, arity)}];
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
    join(*made, family);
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
        if (is_stale) retire(*member);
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

// Abolishing

void Tables::abolish_all() {
    for (auto family = families_.begin(); family != families_.end();) {
        abolish_among(family->second, [](const Subgoal&) { return true; });
        family = family->second == nullptr ? families_.erase(family) : std::next(family);
    }
    patience_ = 0;
    free_retired();
}

void Tables::abolish(const Predicate& predicate) {
    for_each_family(predicate,
                    [&](Pattern, Subgoal* first) { abolish_among(first, [](const Subgoal&) { return true; }); });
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
    for_each_family(predicate, [&](Pattern pattern, Subgoal* first) {
        const Cell call = only_call(pattern);
        if (!call) return abolish_among(first, unifies);
        // Several fibers may each have made a table for it.
        const auto stands = [](const Subgoal& subgoal) { return !subgoal.is_abolished; };
        while (Subgoal* const subgoal = find_variant(predicate, call.arguments(), stands)) abolish(*subgoal);
    });
}

/// Lets `visit` abolish tables in each family of a predicate, and tidies up after it.
template <class Visit>
void Tables::for_each_family(const Predicate& predicate, Visit visit) {
    auto family = families_.lower_bound({&predicate, 0});
    while (family != families_.end() && family->first.first == &predicate) {
        m_.fuel.owe(1);
        visit(family->first.second, family->second);
        family = family->second == nullptr ? families_.erase(family) : std::next(family);
    }
    free_retired();
}

template <class Doomed>
void Tables::abolish_among(Subgoal* first, Doomed doomed) {
    while (first != nullptr) {
        Subgoal& subgoal = *std::exchange(first, first->next);
        m_.fuel.owe(1);
        if (!subgoal.is_abolished && doomed(subgoal)) abolish(subgoal);
    }
}

void Tables::abolish(Subgoal& subgoal) {
    subgoal.is_abolished = true;
    if (subgoal.owner == nullptr) retire(subgoal);
}

void Tables::retire(Subgoal& subgoal) {
    constexpr std::size_t empty_table_cells = sizeof(Subgoal) / sizeof(Cell);
    unlist(subgoal);
    leave(subgoal);
    join(subgoal, retired_);
    patience_ -= static_cast<std::ptrdiff_t>(empty_table_cells);
    subgoal.table.for_each_image([&](std::span<const Cell> cells) { patience_ -= std::ssize(cells); });
}

/// Frees the retired tables that no fiber has yet to read more of. To know those takes a look at every choice point,
/// so it is put off until there is as much to gain, in cells, as the last look took steps.
void Tables::free_retired() {
    if (retired_ == nullptr || patience_ > 0) return;
    std::size_t steps = 0;
    WordMap<bool> being_read(&m_.account);
    for (const Owned<Fiber>& fiber : m_.fibers()) {
        const auto [heap, trail, frames, cells] = m_.contents(*fiber);
        const std::span choices(reinterpret_cast<const Choice*>(cells.data()), cells.size_bytes() / sizeof(Choice));
        m_.fuel.burn(1 + choices.size());
        steps += 1 + choices.size();
        for (const Choice& choice : choices) {
            if (choice.alternative != retry_read.code()) continue;
            // The fiber may be packed, so the frame is found by its distance from the first, which the bottom knows.
            const auto offset =
                static_cast<std::size_t>(choice.frame->slots() - reinterpret_cast<Cell*>(choices[0].protect));
            if (being_read.find(frames[offset].bits) == nullptr) being_read.add(frames[offset].bits, true);
        }
    }
    for (Subgoal* rest = retired_; rest != nullptr;) {
        Subgoal& subgoal = *std::exchange(rest, rest->next);
        if (being_read.find(subgoal.handle.bits) == nullptr) free(subgoal);
    }
    patience_ = static_cast<std::ptrdiff_t>(steps);
}

void Tables::unlist(Subgoal& subgoal) {
    by_call_.erase(key_of(*subgoal.predicate, subgoal.call), [&](const Subgoal* other) { return other == &subgoal; });
    subgoal.is_abolished = true;
}

void Tables::free(Subgoal& subgoal) {
    leave(subgoal);
    free_slots_.push_back(slot_of(subgoal.handle));
    subgoals_[free_slots_.back()].reset();
    if (free_slots_.size() < subgoals_.size()) return;
    release(subgoals_);
    release(free_slots_);
    by_call_.clear();
}

void Tables::for_each_image(const std::function<void(std::span<const Cell>)>& visit) {
    for (const Owned<Subgoal>& subgoal : subgoals_) {
        if (!subgoal) continue;
        visit(subgoal->call);
        subgoal->table.for_each_image(visit);
    }
}

}  // namespace cornet::detail
