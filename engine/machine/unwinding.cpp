// Exceptions. A ball is stored off the heap, and the machine backtracks into the choice point of the innermost active
// catch/3, stopping on the way at each cleanup handler. A catch/3 is active while the current frames return into it.
#include <new>

#include "machine/machine.hpp"
#include "term/error.hpp"

namespace cornet::detail {
namespace {

// What all the cleanup handlers together may still spend once the host's limit is reached.
constexpr std::int64_t allowance_inferences = 100'000;
constexpr std::chrono::milliseconds allowance_time(100);

Choice* innermost_catch(Machine& m) {
    for (Frame* frame = m.frame; frame->next != nullptr; frame = frame->parent) {
        if (static_cast<Op>(*frame->next) != Op::catching) continue;
        Choice* const own = from_barrier(frame->parent->at(frame->next[1])) + 1;
        if (own <= m.choice && own->alternative == label_target(frame->next + 3)) return own;
    }
    return m.queries.back().base;
}

void note_origin(Machine& m) {
    m.thrown_from = {m.p};
    const Frame* frame = m.frame;
    for (std::size_t i = 1; i < m.thrown_from.size() && frame->next != nullptr; ++i, frame = frame->parent) {
        m.thrown_from[i] = frame->next;
    }
}

Image error_ball(Machine& m, Cell formal, std::string_view message = {}, Cell context = Cell::none()) {
    if (!context) {
        const bool is_public = m.callee != nullptr && !m.atoms.name(m.callee->functor.name).starts_with('$');
        const Cell culprit = is_public ? m.indicator(m.callee->functor) : m.variable();
        context = m.compound("context"_atom, {culprit, message.empty() ? m.variable() : m.atom(message)});
    }
    return save(m, m.compound("error"_atom, {formal, context}), Saving::everything);
}

void raise_limit(Machine& m, const Exhausted& limit) {
    const Account::Overdraft room_for_the_error(m.account);
    const char* name = limit.cause == Exhausted::Cause::time ? "time_limit_exceeded" : "inference_limit_exceeded";
    Image ball = save(m, m.atom(name), Saving::plain);
    if (!limit.by_host) {
        m.raise(std::move(ball));
        return;
    }
    Choice* const base = m.queries.back().base;
    if (m.aborting) {
        while (m.newest_guard > base) m.pop_guard();
    } else {
        m.aborting = limit;
        m.fuel.host = {Clock::now() + allowance_time, m.fuel.inferences() + allowance_inferences};
    }
    m.raise(std::move(ball), base);
}

}  // namespace

bool Machine::raise(Image ball, Choice* target) {
    if (target == nullptr) note_origin(*this);
    unwinding.emplace(Unwinding{std::move(ball), target != nullptr ? target : innermost_catch(*this)});
    choice = std::max(unwinding->target, newest_guard);
    fuel.leave_all_shelters();
    if (choice > unwinding->target) fuel.enter_shelter();
    if (tables) tables->unwind(choice);
    while (!bags.empty() && bags.back().choice >= choice) bags.pop_back();
    return false;
}

bool Machine::raise(const Fault& fault) {
    const Account::Overdraft room_for_the_error(account);
    Cell context = Cell::none();
    if (std::string_view(fault.kind) == "resource_error") {
        if (const Predicate* tabled = tables ? tables->running() : nullptr) {
            context = compound("context"_atom, {database.indicator(*tabled), atom("while filling its table")});
        }
        account.open_reserve();
        collection.everything_wanted = true;
        fuel.expire();
    }
    return raise(error_ball(*this, compound(fault.kind, {atom(fault.what)}), {}, context));
}

Outcome Machine::run(bool backtracking) {
    for (;; backtracking = true) {
        try {
            try {
                const Outcome outcome = interpret(backtracking);
                return outcome == Outcome::no_more && unwinding ? Outcome::exception : outcome;
            } catch (const TermError& error) {
                raise(error_ball(*this, error.formal, error.message, error.context));
            }
        } catch (const Fault& fault) {
            raise(fault);
        } catch (const std::bad_alloc&) {
            raise(Fault{"resource_error", "memory"});
        } catch (const Exhausted& limit) {
            raise_limit(*this, limit);
        } catch (const Pause&) {
            return Outcome::paused;
        }
    }
}

}  // namespace cornet::detail
