// Queries, and the machine's out-of-line control: cuts past cleanup handlers, wake-ups and polling.
#include "machine/machine.hpp"

#include <algorithm>

#include "machine/collector.hpp"
#include "machine/control_instructions.hpp"
#include "term/error.hpp"

namespace cornet::detail {
namespace {

constexpr std::array proceed_code{static_cast<Word>(Op::proceed)};
constexpr std::array fail_code{static_cast<Word>(Op::fail)};
constexpr std::array answer_code{static_cast<Word>(Op::stop), static_cast<Word>(Outcome::answer), slot_at(0)};
constexpr std::array no_more_code{static_cast<Word>(Op::stop), static_cast<Word>(Outcome::no_more), slot_at(0)};

/// Another query must not meet a file that is half loaded.
bool may_pause(Machine& m) {
    const Cell* const load = m.globals.find(Cell(m.atom("$load")).bits);
    return m.woken.empty() && !m.unwinding && (load == nullptr || !(*load)[0].is_compound());
}

}  // namespace

Machine::Machine(std::size_t memory_limit)
    : Store(memory_limit),
      streams(*this),
      database(*this),
      frames(account),
      choices(account),
      choice(choices.begin<Choice>()),
      guards(&account),
      newest_guard(choice),
      bags(&account),
      queries(&account),
      globals(&account),
      liveness_by_address(&account) {
    *choice = {nullptr, nullptr, top, trail_top, frames.begin<Frame>()};  // never resumed
}

void Machine::open(Cell goal) {
    queries.push_back({choice + 1, choice->protect});
    frame = choice->protect;
    *frame = {nullptr, nullptr};
    frame->slots()[0] = goal;
    push_choice(no_more_code.data(), frame, slot_at(1), top);
}

Outcome Machine::solve() {
    if (!queries.back().started) return start(goal());
    return choice >= queries.back().base ? run(true) : Outcome::no_more;
}

Outcome Machine::start(Cell goal) {
    *first_arguments() = goal;
    return start(database.predicate(database.user(), "call"_atom / 1));
}

Outcome Machine::start(const Predicate& predicate) {
    Query& query = queries.back();
    query.started = true;
    frame = choice->protect;
    *frame = {query.frame, answer_code.data()};
    jump(predicate);
    return run(false);
}

void Machine::close() {
    const Query query = queries.back();
    if (newest_guard > query.base) {
        frame = query.frame;
        p = answer_code.data();
        {
            const Account::Overdraft closing_must_start(account);
            cut(query.base);
        }
        run(false);
    }
    while (newest_guard > query.base) pop_guard();
    if (choice >= query.base) {
        choice = query.base;
        while (!bags.empty() && bags.back().choice >= choice) bags.pop_back();
        op::Registers r{*this, p, frame, top, nullptr};
        drop_choices(op::rewind(r) - 1);
        r.store();
    }
    unwinding.reset();
    queries.pop_back();
    constexpr std::size_t spare = std::size_t{1} << 20;
    if (!queries.empty() || account.used() < spare) return;
    heap.trim(top, spare);
    heap_limit = heap.paid_end<Cell>();
    trail.trim(trail_top, spare);
    frames.trim(choice->protect, spare);
    choices.trim(choice, spare);
}

bool Machine::proceed() {
    p = proceed_code.data();
    return true;
}

bool Machine::jump(Atom name, std::initializer_list<Cell> arguments) {
    std::ranges::copy(arguments, frame->slots());
    return jump(database.predicate(database.system(), name / static_cast<std::uint32_t>(arguments.size())));
}

void Machine::interrupt(Atom name, Cell argument) {
    Frame* const handler = std::max(frame->after(liveness(p).frame_size), choice->protect);
    *handler = {frame, p};
    frame = handler;
    jump(name, {argument});
}

void Machine::wake_up() {
    if (woken.empty()) return;
    ListBuilder goals(*this);
    for (const Cell variable : woken) goals.add(compound("-"_atom, {variable.address()[1], variable}));
    woken.clear();
    interrupt("$wake_up"_atom, goals.finish());
}

void Machine::cut(Choice* survivor) {
    ListBuilder handlers(*this);
    for (auto guard = guards.rbegin(); guard != guards.rend() && guard->choice > survivor; ++guard) {
        handlers.add(guard->handler);
    }
    if (newest_guard > survivor) {
        interrupt("$run_cleanups"_atom, handlers.finish());
        fuel.enter_shelter();
    }
    while (newest_guard > survivor) pop_guard();
    drop_choices(std::min(survivor, choice));
}

void Machine::soft_cut(Choice* removed) {
    if (removed == choice && removed != newest_guard) {
        drop_choices(removed - 1);
    } else if (removed < choice) {
        removed->alternative = fail_code.data();
    }
}

Choice* Machine::checked_barrier(Cell barrier) {
    if (!is_barrier(barrier) || from_barrier(barrier) < queries.back().base) type_error(*this, "choice", barrier);
    return std::min(from_barrier(barrier), choice);
}

void Machine::push_guard(Cell handler) {
    guards.push_back({choice, handler});
    newest_guard = choice;
}

void Machine::pop_guard() {
    guards.pop_back();
    newest_guard = guards.empty() ? choices.begin<Choice>() : guards.back().choice;
}

const Liveness& Machine::liveness(const Word* instruction) {
    const auto key = reinterpret_cast<std::uintptr_t>(instruction);
    if (const Owned<Liveness>* known = liveness_by_address.find(key)) return **known;
    return *liveness_by_address.add(key, make_owned<Liveness>(account, account, instruction));
}

void Machine::poll() {
    callee = nullptr;
    fuel.check();
    if (!pay_for_stacks(account.available() / 16)) collection.everything_wanted = true;
    const bool is_short = collection.everything_wanted;
    collect_if_due(*this);
    if (is_short && !pay_for_stacks(0)) resource_error("memory");
    if (pause_at && Clock::now() >= *pause_at && may_pause(*this)) {
        push_choice(p, frame, liveness(p).frame_size, top);
        throw Pause{};
    }
    account.close_reserve_if_spare();
    if (collection.at_every_call) fuel.expire();
}

/// A stack that has shrunk may keep `spare` bytes for when it grows again.
bool Machine::pay_for_stacks(std::size_t spare) {
    const Frame* const frames_top = std::max(frame->after(liveness(p).frame_size), choice->protect);
    const std::array<std::pair<Region*, const void*>, 4> stacks{
        {{&heap, top}, {&trail, trail_top}, {&frames, frames_top}, {&choices, choice + 1}}};
    for (const auto& [region, used] : stacks) region->trim(used, spare);
    const bool paid =
        std::ranges::all_of(stacks, [](const auto& stack) { return stack.first->try_extend(stack.second); });
    heap_limit = account.refusal_in > 0 ? top : heap.paid_end<Cell>();
    return paid;
}

}  // namespace cornet::detail
