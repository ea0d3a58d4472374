#include "machine/coroutines.hpp"

namespace cornet::detail {
namespace {

void return_to_caller(Machine& m) { m.return_to(*std::exchange(m.fiber->caller, nullptr)); }

}  // namespace

bool enter(Machine& m, Coroutine& coroutine) {
    if (coroutine.fiber != nullptr) {
        m.resume(*coroutine.fiber, m.fiber);
        return true;
    }
    const Predicate& call = m.database.predicate(m.database.system(), "call"_atom / 1);
    coroutine.fiber = &m.open(m.fiber);
    m.fiber->coroutine = &coroutine;
    m.streams.make_current(coroutine.streams);
    const Image goal = std::move(coroutine.goal);  // which leaves it empty
    const Cell* const parts = restore(m, goal);
    m.goal() = parts[0];
    *m.begin(call) = parts[1];
    return true;
}

bool shut_down(Machine& m, Coroutine& coroutine) {
    if (coroutine.fiber == nullptr || !coroutine.fiber->has_scope(Scope::Kind::cleanup)) {
        destroy(m, coroutine);
        return m.proceed();
    }
    m.resume(*coroutine.fiber, m.fiber);
    coroutine.is_closing = true;
    m.begin_closing();
    return true;
}

void destroy(Machine& m, Coroutine& coroutine) noexcept {
    if (coroutine.fiber != nullptr) m.end(*coroutine.fiber);
    m.coroutines.erase(coroutine.handle.bits);
}

bool reply(Machine& m, Cell term) {
    CORNET_ASSERT(m.fiber->coroutine != nullptr && !m.fiber->coroutine->is_closing);
    m.memory.require(0, Memory::Line::lasting);  // what it holds now may outlast the query
    const Ball parcel = m.make_ball(term);
    return_to_caller(m);
    return m.unify(m.frame->slots()[1], m.term_of(parcel)) && m.proceed();
}

bool end_turn(Machine& m, Outcome outcome) {
    if (outcome == Outcome::answer) return reply(m, m.goal());
    Fiber& ended = *m.fiber;
    Coroutine& coroutine = *ended.coroutine;
    std::optional<Machine::Unwinding> thrown = std::exchange(m.unwinding, {});
    const bool is_aborted = ended.is_aborted;
    const bool is_closing = coroutine.is_closing;
    Fiber& caller = *ended.caller;
    m.end(*std::exchange(coroutine.fiber, nullptr));
    if (is_closing) destroy(m, coroutine);
    m.return_to(caller);
    if (!thrown) return is_closing && m.proceed();
    if (is_aborted) return m.abort(std::move(thrown->ball));
    m.fuel.check_in_builtin();  // if it was the caller's limit that ended it, that is raised once, as the caller's own
    return m.raise(std::move(thrown->ball));
}

}  // namespace cornet::detail
