// Opening, changing and ending fibers.
//
// Changing between two fibers that both have stacks is an exchange of registers. A fiber that ends keeps its stacks
// and stays the machine's, so a host that asks one query after another never changes fibers at all.
#include <algorithm>

#include "machine/globals.hpp"
#include "machine/scan.hpp"
#include "machine/transactions.hpp"

namespace cornet::detail {
namespace {

constexpr std::array no_more_code{opcode(Op::stop), static_cast<CodeWord>(Outcome::no_more), slot_at(0)};

bool is_idle(const Fiber* fiber) { return fiber->state == Fiber::State::idle; }

/// Inferences that others have made do not count against a fiber's own limits.
void overlook(Fuel::Personal& fuel, std::int64_t inferences) {
    fuel.missed += inferences;
    if (fuel.rules.inferences != Limit::unlimited) fuel.rules.inferences += inferences;
}

Limit limits_of(const Fiber* caller) { return caller != nullptr ? caller->fuel.rules & caller->fuel.callers : Limit(); }

}  // namespace

Fiber& Machine::add_fiber() {
    Fiber& added = *fibers_.emplace_back(make_owned<Fiber>(memory.fibers, memory));
    added.place = fibers_.size() - 1;
    return added;
}

void Machine::remove_fiber(Fiber& removed) noexcept {
    CORNET_ASSERT(&removed != fiber && removed.scopes.empty() && removed.scans.empty());
    if (removed.stacks) std::erase(residents_, &removed);
    const std::size_t place = fibers_.back()->place = removed.place;
    std::swap(fibers_[place], fibers_.back());
    fibers_.pop_back();
}

void Machine::exchange(Fiber& other) noexcept {
    std::swap<HeapRegisters>(*this, other.heap);
    std::swap<ControlRegisters>(*this, other.control);
    stacks.swap(other.stacks);
    remembered.swap(other.remembered);
    if (stacks) note_paid_ends();
}

/// Leaves the machine with no fiber.
void Machine::put_aside() noexcept {
    CORNET_ASSERT(woken.empty() && !unwinding);
    put_scans_aside(*this);
    fiber->fuel = std::exchange(fuel.personal, {});
    fiber->left_at = fuel.inferences();
    fiber->streams = streams.current();
    fiber->rehearsal = rehearsal;
    fiber->was_loading = !is_idle(fiber) && is_loading();
    exchange(*std::exchange(fiber, nullptr));
}

void Machine::take_up(Fiber& next) noexcept {
    CORNET_ASSERT(fiber == nullptr && next.stacks);
    const auto place = std::ranges::find(residents_, &next);
    std::rotate(place, place + 1, residents_.end());
    exchange(*(fiber = &next));
    ++turn;
    fuel.personal = next.fuel;
    streams.make_current(next.streams);
    rehearsal = next.rehearsal;
    take_scans_up(next);
    // A fiber might never be running when the fuel runs out, and must not use up its slack unseen.
    const bool is_unpaid =
        !is_idle(&next) && (top > stacks->heap.paid_end<Cell>() || trail_top > stacks->trail.paid_end<Cell>() ||
                            std::max(frame, choice->protect) > stacks->frames.paid_end<Frame>() ||
                            choice > stacks->choices.paid_end<Choice>());
    if (is_unpaid || next.fuel.rules.inferences != Limit::unlimited) fuel.expire();
}

void Machine::switch_to(Fiber& next) {
    Fiber& previous = *fiber;
    put_aside();
    try {
        if (!next.stacks) lodge(next);
    } catch (...) {
        take_up(previous);
        throw;
    }
    take_up(next);
}

Fiber& Machine::open(Fiber* caller) {
    if (!is_idle(fiber)) {
        const auto idle = std::find_if(residents_.rbegin(), residents_.rend(), is_idle);
        Fiber& next = idle != residents_.rend() ? **idle : add_fiber();
        try {
            switch_to(next);
        } catch (...) {
            remove_fiber(next);
            throw;
        }
    }
    fiber->state = Fiber::State::open;
    fiber->opener = fiber->caller = caller;
    if (caller != nullptr) fuel.personal.callers = limits_of(caller);
    streams.make_current(caller != nullptr ? caller->streams : streams.usual);
    fiber->first_streams = streams.current();
    focus_on(*this, fiber);

    Frame* const first = stacks->frames.begin<Frame>();
    Choice* const bottom = base() - 1;  // never resumed
    *first = {nullptr, nullptr};
    *first->slots() = nil;
    bottom[0] = {nullptr, nullptr, top, trail_top, first};
    bottom[1] = {no_more_code.data(), first, top, trail_top, first->after(slot_at(1))};
    static_cast<ControlRegisters&>(*this) = {answer_code.data(), first, bottom + 1, bottom};
    return *fiber;
}

Cell* Machine::begin_above(const Predicate& predicate, Cell kept) {
    Frame* const keeper = choice->protect;
    *begin(predicate) = kept;
    frame = keeper->after(slot_at(1));
    *frame = {keeper, answer_code.data()};
    return frame->slots();
}

void Machine::begin_closing() {
    woken.clear();
    unwinding.reset();
    fuel.personal = {.rules = {}, .callers = fuel.personal.callers, .missed = fuel.personal.missed};
    begin(*database.system().find("$close"_atom / 0));
}

void Machine::resume(Fiber& waiting, Fiber* caller) {
    Fiber& innermost = waiting.paused_in != nullptr ? *waiting.paused_in : waiting;
    if (innermost.state == Fiber::State::lost) out_of_memory();
    std::vector<Fiber*> engines;  // that it has paused in, innermost first
    for (Fiber* each = &innermost; each != &waiting; each = each->caller) engines.push_back(each);
    std::int64_t missed = 0;
    if (&innermost != fiber) {
        switch_to(innermost);
        missed = fuel.inferences() - innermost.left_at;
    }
    waiting.paused_in = nullptr;
    waiting.caller = caller;
    const auto catch_up = [&](Fiber& resumed) {
        Fuel::Personal& own = &resumed == fiber ? fuel.personal : resumed.fuel;
        overlook(own, missed);
        own.callers = limits_of(resumed.caller);
    };
    catch_up(waiting);
    for (; !engines.empty(); engines.pop_back()) catch_up(*engines.back());
    focus_on(*this, fiber);
}

void Machine::return_to(Fiber& caller) noexcept {
    if (&caller == fiber) return;
    const Memory::Overdraft there_is_no_other_way_on(memory);
    fuel.is_interruptible = false;
    try {
        switch_to(caller);
    } catch (...) {
        // The caller's C++ may be waiting on the stack, so it must go on. The fiber that is leaving gives way instead.
        Fiber& leaving = *fiber;
        empty(leaving);
        put_aside();
        std::erase(residents_, &leaving);
        unpack(caller, std::move(leaving.stacks));
        take_up(caller);
        leaving.copies.clear();
        if (is_idle(&leaving)) {
            remove_fiber(leaving);
        } else {
            leaving.state = Fiber::State::lost;
        }
    }
    fuel.is_interruptible = true;
    focus_on(*this, fiber);
}

void Machine::leave_engines(Fiber& query) {
    for (Fiber* inner = std::exchange(query.paused_in, nullptr); inner != nullptr && inner != &query;) {
        inner->is_aborted = false;
        inner = std::exchange(inner->caller, nullptr);
    }
}

/// Lets go of all that a fiber holds outside its stacks.
[[gnu::always_inline]] inline void Machine::empty(Fiber& ended) noexcept {
    constexpr std::size_t few_scopes = 64;
    while (!ended.scopes.empty()) end_scope(ended);
    if (ended.scopes.capacity() > few_scopes) release(ended.scopes);
    if (!ended.scans.empty()) forget_scans(*this, ended);
    if (ended.locals.size() > 0) ended.locals.clear();
    ended.evaluation.reset();
    ended.ranges.reset();
    if (&ended != fiber) {
        ended.fuel = {};
        ended.rehearsal = 0;
        return;
    }
    woken.clear();
    unwinding.reset();
    fuel.personal = {};
    rehearsal = 0;
}

/// Empties the heap, but for the fiber's copies of global variables, and gives back what the stacks need no more.
[[gnu::always_inline]] inline void Machine::rewind_heap() noexcept {
    if (fiber->copies.size() == 0) {
        trail_top = stacks->trail.begin<Cell>();
        pinned = heap_begin();
        remembered.clear();
    }
    undo(stacks->trail.begin<Cell>());
    choice = base();
    top = boundary = floor = pinned;
    old_top = std::min(old_top, top);
    const std::size_t spare = std::min(stacks->shape().budget / 256, std::size_t{1} << 20);
    if (stacks->paid() <= 2 * spare) return;
    stacks->heap.trim(top, spare);
    for (Region* region : {&stacks->trail, &stacks->frames, &stacks->choices})
        region->trim(region->begin<void>(), spare);
    note_paid_ends();
}

/// set_input/1 and set_output/1 outlast their query: for the one whose host predicate opened and ended it, or else for
/// the queries to come.
void Machine::bequeath_streams(const Fiber& ended, Streams::Current last) noexcept {
    Fiber* const heir = ended.caller == ended.opener ? ended.caller : nullptr;
    Streams::Current& kept = heir != nullptr ? heir->streams : streams.usual;
    if (heir == fiber) kept = streams.current();
    if (last.input != ended.first_streams.input) kept.input = last.input;
    if (last.output != ended.first_streams.output) kept.output = last.output;
    if (heir == fiber) streams.make_current(kept);
}

void Machine::end(Fiber& ended) noexcept {
    CORNET_ASSERT(!is_idle(&ended));
    if (ended.paused_in != nullptr) leave_engines(ended);
    empty(ended);
    const Streams::Current last = &ended == fiber ? streams.current() : ended.streams;
    if (last != ended.first_streams && ended.coroutine == nullptr) bequeath_streams(ended, last);
    if (&ended != fiber && !ended.stacks) return remove_fiber(ended);
    ended.state = Fiber::State::idle;
    ended.caller = nullptr;
    ended.coroutine = nullptr;
    ended.is_aborted = ended.is_traced = false;
    ended.collection.tidy_at = ended.collection.last_roots = 0;
    if (&ended == fiber) {
        rewind_heap();
    } else {
        const Visit visit(*this, ended);
        rewind_heap();
    }
    if (residents_.size() > 2) limit_idle_fibers();
}

/// Two are enough for a query and whatever it calls. One that holds global variables is left for `lodge`, which can
/// report a failure to save them.
void Machine::limit_idle_fibers() noexcept {
    if (std::ranges::count_if(residents_, is_idle) <= 2) return;
    const auto spare = std::ranges::find_if(residents_, [&](Fiber* resident) {
        return is_idle(resident) && resident != fiber && are_globals_saved(*this, *resident);
    });
    if (spare != residents_.end()) remove_fiber(**spare);
}

}  // namespace cornet::detail
