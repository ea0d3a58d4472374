// The machine's out-of-line control: jumps into the library, wake-ups and polling.
#include "machine/machine.hpp"

#include <algorithm>

#include "machine/collector.hpp"
#include "machine/scan.hpp"
#include "term/error.hpp"

namespace cornet::detail {
namespace {

constexpr std::array pause_code{opcode(Op::stop), static_cast<CodeWord>(Outcome::paused), slot_at(0)};

}  // namespace

Machine::Machine(std::size_t memory_limit)
    : Store(memory_limit), Program(static_cast<Store&>(*this)), fibers_(&memory.fibers), residents_(&memory.fibers) {
    residents_.reserve(most_residents_);
    fiber = residents_.emplace_back(&add_fiber());
    database.transactions.purge = [this](Predicate& predicate) { purge_unseen(*this, predicate); };
}

[[gnu::flatten]] bool Machine::jump(Atom name, std::initializer_list<Cell> arguments) {
    volatile Cell* slot = frame->slots();  // volatile: too short for memmove
    for (const Cell argument : arguments) (slot++)->bits = argument.bits;
    return jump(database.predicate(database.system(), name / static_cast<std::uint32_t>(arguments.size())));
}

void Machine::interrupt(Atom name, Cell argument) {
    Frame* const handler = frames_top(*this);
    *handler = {frame, p};
    frame = handler;
    jump(name, {argument});
}

void Machine::wake_up() {
    if (woken.empty()) return;
    fuel.owe(woken.size());
    ListBuilder goals(*this);
    for (const Cell variable : woken) goals.add(compound("-"_atom, {variable.address()[1], variable}));
    woken.clear();
    interrupt("$wake_up"_atom, goals.finish());
}

Choice* Machine::checked_barrier(Cell barrier) {
    if (!barrier.is_private(Private::barrier) || !stacks->choices.contains(from_barrier(barrier)) ||
        from_barrier(barrier) < base()) {
        throw_now(type_error(*this, "choice", barrier));
    }
    return std::min(from_barrier(barrier), choice);
}

const Liveness& Machine::liveness(const CodeWord* instruction) {
    const auto key = reinterpret_cast<std::uintptr_t>(instruction);
    if (const Owned<Liveness>* known = liveness_by_address.find(key)) return **known;
    const Memory::Overdraft a_poll_must_get_to_the_collector(memory);
    return *liveness_by_address.add(key, make_owned<Liveness>(memory.clauses, *this, instruction));
}

Frame* Machine::frames_top(const ControlRegisters& registers) {
    const std::optional<Slot> stated = stated_frame_size(registers.p);
    const Slot size = stated ? *stated : liveness(registers.p).frame_size;
    return std::max(registers.frame->after(size), registers.choice->protect);
}

void Machine::choose_dispatch() {
    usual_dispatch = dispatch_table + (flags.occurs_check == OccursCheck::none ? 0 : 2 * dispatch_set_size);
    waking_dispatch = usual_dispatch + dispatch_set_size;
}

bool Machine::poll() {
    CORNET_ASSERT(!memory.is_overdrawing() && fuel.is_interruptible);
    CORNET_ASSERT(pending.empty() && marked.empty() && !refusal);
    CORNET_ASSERT(heap_begin() <= old_top && old_top <= floor && pinned <= floor && floor <= boundary &&
                  boundary <= top);
    CORNET_ASSERT(newest_scope <= choice + 1);
    callee = nullptr;
    choose_dispatch();
    fuel.check();
    if (!pay_for_stacks(memory.available() / 16)) fiber->collection.everything_wanted = true;
    const bool is_short = fiber->collection.everything_wanted;
    collect_if_due(*this);
    if (is_short && !pay_for_stacks(0)) out_of_memory();
    memory.close_reserve_if_spare();
    if (accelerator) accelerator->sample();
    if (is_checked && collects_always) fuel.expire();
    if (!pause_at || std::exchange(has_just_begun_, false) || Clock::now() < *pause_at || !may_pause()) return true;
    paused_at_ = std::exchange(p, pause_code.data());
    return false;
}

bool Machine::pause_in(const Predicate& control) {
    if (!pause_at || !may_pause()) return false;
    paused_at_ = control.entry;
    p = pause_code.data();
    return true;
}

bool Machine::is_loading() const {
    const Cell* const load = fiber->locals.find(Cell("$load"_atom).bits);
    return load != nullptr && (*load)[0].is_compound();
}

/// Another query must not meet a file that is half loaded. And a query that has reached a limit runs to its end, since
/// what its handlers may still spend is counted only within one turn.
bool Machine::may_pause() const {
    for (const Fiber* each = fiber; each->coroutine != nullptr; each = each->caller) {
        if (each->caller->was_loading) return false;
    }
    return woken.empty() && !unwinding && !aborting && !fuel.is_in_grace() && !is_loading();
}

/// A stack that has shrunk may keep `spare` bytes for when it grows again.
bool Machine::pay_for_stacks(std::size_t spare) {
    const std::array<std::pair<Region*, const void*>, 4> tops{{{&stacks->heap, top},
                                                               {&stacks->trail, trail_top},
                                                               {&stacks->frames, frames_top(*this)},
                                                               {&stacks->choices, choice + 1}}};
    for (const auto& [region, used] : tops) region->trim(used, spare);
    const bool paid =
        std::ranges::all_of(tops, [](const auto& stack) { return stack.first->try_extend(stack.second); });
    note_paid_ends();
    return paid;
}

}  // namespace cornet::detail
