// Exceptions. A ball is stored off the heap, and the machine backtracks into the choice point of the innermost active
// catch/3, stopping on the way at each cleanup handler. A catch/3 is active while the current frames return into it.
#include <new>

#include "machine/coroutines.hpp"
#include "term/error.hpp"

namespace cornet::detail {
namespace {

// What all the cleanup handlers together may still spend once the host's limit is reached.
constexpr std::int64_t allowance_inferences = 100'000;
constexpr std::chrono::milliseconds allowance_time(100);

Choice* innermost_catch(Machine& m) {
    for (Frame* frame = m.frame; frame->next != nullptr; frame = frame->parent) {
        if (op_at(frame->next) != Op::catching) continue;
        Choice* const own = from_barrier(frame->parent->at(frame->next[1])) + 1;
        if (own <= m.choice && own->alternative == label_target(frame->next + 3)) return own;
    }
    return m.base();
}

void note_origin(Machine& m) {
    m.thrown_from[0] = m.p;
    const Frame* frame = m.frame;
    for (std::size_t i = 1; i < m.thrown_from.size(); ++i, frame = frame->parent) {
        m.thrown_from[i] = frame->next;
        if (frame->next == nullptr) break;
    }
}

const Predicate* public_callee(const Machine& m) {
    return m.callee != nullptr && !is_internal(m, *m.callee) ? m.callee : nullptr;
}

Cell error_term(Machine& m, const Fault& fault) {
    if (fault.kind == Fault::Kind::effect) return m.own_atom(fault.what);
    Cell context(fault.context);
    if (!context) {
        const Cell culprit = public_callee(m) != nullptr ? m.indicator(m.callee->functor) : m.variable();
        context = m.compound("context"_atom, {culprit, fault.message.empty() ? m.variable() : m.atom(fault.message)});
    }
    return m.compound("error"_atom, {formal_of(m, fault), context});
}

bool raise_shortage(Machine& m, std::size_t wanted) {
    Shortage shortage{m.memory.largest_use(), wanted, public_callee(m)};
    constexpr std::size_t nearest = 16;  // there may be millions, and each may meet this error in turn
    for (const Scope& scope : std::span(m.fiber->scopes).last(std::min(nearest, m.fiber->scopes.size()))) {
        if (scope.kind == Scope::Kind::generator) shortage.culprit = &m.tables->predicate_of(*m.fiber, scope);
    }
    m.memory.open_reserve();
    if (m.accelerator) m.accelerator->forget();
    m.fiber->collection.everything_wanted = true;
    m.fuel.expire();
    return m.raise({.shortage = shortage});
}

bool raise_limit(Machine& m, const Fault& limit) {
    Ball ball{limit.kind == Fault::Kind::time ? "time_limit_exceeded"_atom : "inference_limit_exceeded"_atom};
    if (limit.owner != Fault::Owner::host) {
        m.fuel.lift(limit);
        return m.raise(std::move(ball), limit.owner == Fault::Owner::caller ? m.base() : nullptr);
    }
    if (m.aborting) {
        m.aborting->is_overdue = true;
    } else {
        m.aborting = {limit.kind};
        m.fuel.lift(limit);
        m.fuel.host = {Clock::now() + allowance_time, m.fuel.inferences() + allowance_inferences};
    }
    return m.abort(std::move(ball));
}

std::string in_words(std::size_t bytes) {
    constexpr std::size_t least_in_megabytes = std::size_t{10} << 20;
    return bytes >= least_in_megabytes ? std::to_string(bytes >> 20) + " MB" : std::to_string(bytes >> 10) + " KB";
}

}  // namespace

std::string Shortage::describe() const {
    constexpr std::array<const char*, use_count> names{"solutions, texts and other work",
                                                       "terms",
                                                       "unfinished calls",
                                                       "clauses",
                                                       "atoms",
                                                       "tables",
                                                       "tables",
                                                       "streams",
                                                       "waiting queries and engines",
                                                       "translations into machine code"};
    const auto [use, bytes] = largest;
    if (wanted > 2 * bytes) return "one request was for " + in_words(wanted);
    return names.at(static_cast<std::size_t>(use)) + (" take " + in_words(bytes)) +
           (use == Use::calls || use == Use::terms ? ", perhaps by endless recursion" : "");
}

Ball Machine::make_ball(Cell term) {
    term = term.deref();
    return term.is_pointer() ? Ball{.image = save(*this, term, Saving::everything)} : Ball{term};
}

Cell Machine::term_of(const Ball& ball) {
    if (ball.image) return *restore(*this, *ball.image);
    if (!ball.shortage) return ball.constant;
    const Predicate* const culprit = ball.shortage->culprit;
    const Cell context = compound("context"_atom, {culprit != nullptr ? database.indicator(*culprit) : variable(),
                                                   atom(ball.shortage->describe())});
    return compound("error"_atom, {formal_of(*this, {Fault::Kind::memory}), context});
}

bool Machine::raise(Ball ball, Choice* target) noexcept {
    if (target == nullptr) {
        note_origin(*this);
        target = innermost_catch(*this);
    }
    unwinding.emplace(Unwinding{std::move(ball), target});
    while (newest_scope > target && fiber->scopes.back().kind != Scope::Kind::cleanup) end_scope(*fiber);
    // A cleanup scope whose choice point has just been popped lost its turn to this exception.
    if (newest_scope > choice) {
        pop_scope();
        return raise(std::move(unwinding->ball), target);
    }
    choice = std::max(target, newest_scope);
    fuel.personal.shelters = choice > target ? 1 : 0;
    return false;
}

bool Machine::pass_on(Ball ball) noexcept { return raise(std::move(ball), innermost_catch(*this)); }

bool Machine::raise(const Fault& fault) noexcept {
    refusal.reset();  // one that was on its way when this was thrown
    if (fault.is_limit()) return raise_limit(*this, fault);
    if (fault.kind == Fault::Kind::memory) return raise_shortage(*this, fault.amount);
    try {
        return raise(make_ball(error_term(*this, fault)));
    } catch (const Fault& second) {
        return second.is_limit() ? raise_limit(*this, second) : raise_shortage(*this, second.amount);
    } catch (const std::bad_alloc&) {
        return raise_shortage(*this, 0);
    }
}

bool Machine::raise_refusal() noexcept { return raise(take_refusal()); }

bool Machine::abort(Ball ball) noexcept {
    fiber->is_aborted = true;
    while (aborting && aborting->is_overdue && !fiber->scopes.empty()) end_scope(*fiber);
    return raise(std::move(ball), base());
}

Outcome Machine::run() {
    if (p == answer_code.data()) p = fail_code.data();
    has_just_begun_ = fuel.calls <= 0 || fuel.steps <= 0;
    for (;;) {
        try {
            Outcome outcome = interpret();
            if (outcome == Outcome::no_more && unwinding) outcome = Outcome::exception;
            if (outcome == Outcome::paused) {
                p = paused_at_;
                Fiber* query = fiber;
                while (query->coroutine != nullptr) query = query->caller;
                query->paused_in = query != fiber ? fiber : nullptr;
                return outcome;
            }
            if (fiber->coroutine == nullptr) return outcome;
            if (outcome == Outcome::answer) p = fail_code.data();
            if (end_turn(*this, outcome)) continue;
        } catch (const Fault& fault) {
            raise(fault);
        } catch (const std::bad_alloc&) {
            raise_shortage(*this, 0);
        }
        p = fail_code.data();
    }
}

}  // namespace cornet::detail
