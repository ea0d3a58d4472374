// Calling goals, exceptions, cleanup handlers, continuations and limits. boot/control.pl builds on these.
#include <algorithm>

#include "builtins/families.hpp"
#include "machine/continuation.hpp"

namespace cornet::detail {
namespace {

[[gnu::noinline]] bool call_unknown_closure(Machine& m, const Module& module, Cell closure, std::uint32_t extra) {
    const auto [name, arity] = closure.functor();
    if (arity + extra > Predicate::max_arity) representation_error("max_procedure_arity");
    if (extra == 0) return call_undefined(m, module, closure);
    const Cell goal = m.compound(name, arity + extra);
    if (arity > 0) std::ranges::copy(closure.arguments(), goal.arguments().begin());
    std::copy_n(m.frame->slots() + 1, extra, goal.arguments().begin() + arity);
    return call_undefined(m, module, goal);
}

/// Calls `closure` with the `extra` arguments that follow it in the frame.
[[gnu::always_inline]] inline bool call_in(Machine& m, Module* module, Cell goal, std::uint32_t extra) {
    if (goal.is(":"_atom / 2) && goal[0].is_atom()) {
        module = &m.module(goal[0].as_atom());
        goal = goal[1];
        if (goal.is(":"_atom / 2)) goal = m.strip_module(goal, module);
    }
    if (!goal.is_callable()) return type_error(m, "callable", goal);
    const auto [name, arity] = goal.functor();
    m.fuel.burn(1 + arity / 8);
    const Predicate* predicate = module->find(name / (arity + extra));
    if (predicate == nullptr) [[unlikely]] {
        // A name that means nothing gets no predicate.
        if (module->resolve(name / (arity + extra)) == nullptr) return call_unknown_closure(m, *module, goal, extra);
        predicate = &module->add(name / (arity + extra));
    }
    volatile Cell* const slots = m.frame->slots();  // volatile: too short for memmove
    for (std::uint32_t i = 0; arity == 0 && i < extra; ++i) slots[i].bits = slots[i + 1].bits;
    for (std::uint32_t i = extra; arity > 1 && i > 0; --i) slots[arity - 1 + i].bits = slots[i].bits;
    for (std::uint32_t i = 0; i < arity; ++i) slots[i].bits = goal.first_argument()[i].bits;
    return m.jump(*predicate);
}

//! call(:Goal)
//! call(:Closure, ?Argument, ...)
//  Calls a goal, with any extra arguments added at its end. A cut inside it is local.
[[gnu::flatten]] bool call(Machine& m, Predicate& self) {
    return call_in(m, &self.module, argument(m, 0), self.functor.arity - 1);
}

// '$call'(+Goal, +Module)
bool call_with_module(Machine& m, Predicate& /*self*/) {
    return call_in(m, &m.module(expect<Atom>(m, argument(m, 1))), argument(m, 0), 0);
}

//! +Module:+Goal
//  Calls Goal in Module.
bool call_qualified(Machine& m, Predicate& /*self*/) {
    return call_in(m, &m.module(expect<Atom>(m, argument(m, 0))), argument(m, 1), 0);
}

//! (:First, :Second)
//! (:Either ; :Or)
//! (:Either | :Or)
//! (:If -> :Then ; :Else)
//! (:If *-> :Then ; :Else)
//  Conjunction, disjunction and if-then-else. `->` takes the first solution of If, and `*->` takes them all.
bool call_construct(Machine& m, Predicate& self) {
    const Cell goal = m.compound(self.functor.name, {argument(m, 0), argument(m, 1)});
    if (is_simple_body(goal)) return m.jump("$meta"_atom, {goal, self.module.name, nil});
    const Cell body = to_body(m, goal);
    return m.jump("$meta"_atom, {body, self.module.name, has_cut(m, body) ? as_barrier(m.choice) : nil});
}

// '$body'(+Goal, -Body): as '$meta'/3 needs it, with call/1 around each variable that stands for a goal.
bool as_body(Machine& m, Cell goal, Cell body) {
    if (goal.is_variable()) return instantiation_error(m);
    return m.unify(body, to_body(m, goal));
}

// '$has_cut'(+Body): a continuation that holds a barrier cannot wait for a table, so one is kept only where needed.
bool body_has_cut(Machine& m, Cell body) { return has_cut(m, body); }

// '$cut'(+Barrier)
bool cut(Machine& m, Predicate& /*self*/) {
    Choice* const survivor = m.checked_barrier(argument(m, 0));
    m.proceed();
    m.cut(survivor);
    return true;
}

//! throw(+Ball)
//  Unwinds to the innermost catch/3 whose catcher unifies with a copy of Ball.
bool throw_ball(Machine& m, Predicate& /*self*/) {
    if (argument(m, 0).is_variable()) return instantiation_error(m);
    return m.raise(m.make_ball(argument(m, 0)));
}

/// Whether a ball plainly does not unify with a catcher, which spares copying a large one to each that it passes.
/// An internal atom is caught only by name, so that the rules' catch-alls let it through.
bool differs_at_top(Machine& m, const Ball& ball, Cell catcher) {
    if (ball.constant.is_atom() && m.atoms.is_internal(ball.constant.as_atom())) return catcher != ball.constant;
    if (!ball.image || catcher.is_variable() || ball.image->front().is_variable()) return false;
    const Cell top = ball.image->front();
    if (top.tag() != catcher.tag()) return true;
    return top.is_structure() && *image_target(ball.image->data(), top) != *catcher.address();
}

// '$caught'(?Catcher): fails unless an exception brought the machine here, and passes on a ball that does not match.
bool caught(Machine& m, Predicate& /*self*/) {
    if (!m.unwinding) return false;
    Ball ball = std::move(m.unwinding->ball);
    m.unwinding.reset();
    if (!differs_at_top(m, ball, argument(m, 0)) && m.unify(argument(m, 0), m.term_of(ball))) return m.proceed();
    return m.pass_on(std::move(ball));
}

// '$halt'(+Status)
bool halt(Machine& m, Predicate& /*self*/) {
    const Cell status = m.integer(expect<std::int64_t>(m, argument(m, 0)));
    return m.abort(m.make_ball(m.compound("unwind", {m.compound("halt", {status})})));
}

// '$enter_shelter' and '$leave_shelter'. Opening a cleanup scope leaves the setup's shelter, and ending one enters
// another.
void enter_shelter(Machine& m) { m.fuel.enter_shelter(); }
void leave_shelter(Machine& m) { m.fuel.leave_shelter(); }

// '$reserve_scope': before the setup, so that no lack of memory can come between it and its handler.
void reserve_scope(Machine& m) { m.reserve_scope(); }

// '$open_cleanup'(+Handler, -Scope): makes the newest choice point run Handler when it is cut.
bool open_cleanup(Machine& m, Cell handler, Cell serial) {
    if (m.choice <= std::max(m.newest_scope, m.base())) return false;
    Scope& scope = m.open_scope(Scope::Kind::cleanup, m.choice);
    scope.term = handler;
    m.fuel.leave_shelter();
    return m.unify(serial, scope.serial);
}

// '$exit_cleanup'(+Scope, -Finished): ends the scope if nothing is left above it.
bool exit_cleanup(Machine& m, Cell serial, Cell finished) {
    const bool is_newest = m.choice == m.newest_scope && m.fiber->scopes.back().serial == serial;
    if (is_newest) {
        m.fuel.enter_shelter();
        m.pop_scope();
        m.drop_choices(m.choice - 1);
    }
    return m.unify(finished, is_newest ? "true"_atom : "false"_atom);
}

// '$fallen_cleanup'(-How): after backtracking into the scope, How is `fail` or unwinding(Ball, Target).
bool fallen_cleanup(Machine& m, Cell how) {
    if (m.newest_scope > m.choice) m.pop_scope();
    if (!m.unwinding) {
        m.fuel.enter_shelter();
        return m.unify(how, "fail"_atom);
    }
    const Memory::Overdraft the_handler_must_get_its_turn(m.memory);
    const Cell state = m.compound("unwinding", {m.term_of(m.unwinding->ball), as_barrier(m.unwinding->target)});
    m.unwinding.reset();
    return m.unify(how, state);
}

// '$take_cleanup'(-Handler): cuts away the newest cleanup scope and all above it. With none left, cuts all and fails.
bool take_cleanup(Machine& m, Cell handler) {
    const Vector<Scope>& scopes = m.fiber->scopes;
    while (!scopes.empty() && scopes.back().kind != Scope::Kind::cleanup) m.end_scope(*m.fiber);
    m.drop_choices(scopes.empty() ? m.base() : m.newest_scope - 1);
    if (scopes.empty()) return false;
    const Cell taken = scopes.back().term;
    m.pop_scope();
    m.fuel.enter_shelter();
    return m.unify(handler, taken);
}

// '$unwind'(+Ball, +Target)
bool unwind(Machine& m, Predicate& /*self*/) {
    return m.raise(m.make_ball(argument(m, 0)), m.checked_barrier(argument(m, 1)));
}

//! shift(+Ball)
//! shift_for_copy(+Ball)
//  Returns from the nearest reset/3 whose ball unifies with Ball, and gives it the rest of its goal, which can
//  always be copied.
bool shift(Machine& m, Predicate& /*self*/) {
    const Cell ball = argument(m, 0);
    const std::optional<Capture> captured = capture(m, Delimiter::reset, ball);
    if (!captured) return existence_error(m, "reset/3", ball, "no reset/3 is waiting for this ball");
    return m.unify(captured->result, m.compound("call_continuation", {captured->frames}));
}

//! call_continuation(+Frames)
//  Goes on from where shift/1 left off.
bool call_continuation(Machine& m, Predicate& /*self*/) { return resume(m, argument(m, 0)); }

//! garbage_collect
//  Collects the whole heap now, and releases the host's objects that nothing refers to.
bool garbage_collect(Machine& m, Predicate& /*self*/) {
    m.sweeping.is_wanted = m.sweeping.is_wanted || m.atoms.has_objects();
    m.fiber->collection.everything_wanted = true;
    m.proceed();
    m.poll();
    return true;
}

//! garbage_collect_atoms
//! garbage_collect_clauses
//  Collect the heap, and then the atoms and the code that nothing refers to.
bool garbage_collect_atoms(Machine& m, Predicate& self) {
    m.sweeping.is_wanted = true;
    return garbage_collect(m, self);
}

// '$limit'(+Kind, -Old, ?New): the rules' own limit on the clock's nanoseconds or on the fiber's count of inferences.
bool limit(Machine& m, Atom kind, Cell old_value, Cell new_value) {
    Limit& own = m.fuel.personal.rules;
    const bool is_time = m.atoms.name(kind) == "time";
    const std::int64_t missed = is_time ? 0 : m.fuel.personal.missed;
    const std::int64_t now = is_time ? own.deadline.time_since_epoch().count() : own.inferences;
    if (!m.unify(old_value, m.integer(std::min(now - missed, Cell::max_integer)))) return false;
    std::int64_t value = expect<std::int64_t>(m, new_value.deref());
    value = value == Cell::max_integer ? Limit::unlimited : value + missed;
    if (is_time) {
        own.deadline = Clock::time_point(Clock::duration(value));
    } else {
        own.inferences = value;
    }
    m.fuel.expire();
    return true;
}

// '$now'(+Kind, -Value): in the units of '$limit'/3.
bool now(Machine& m, Atom kind, Cell value) {
    static_assert(std::is_same_v<Clock::duration, std::chrono::nanoseconds>);
    const bool is_time = m.atoms.name(kind) == "time";
    const std::int64_t inferences = m.fuel.inferences() - m.fuel.personal.missed;
    return m.unify(value, m.integer(is_time ? Clock::now().time_since_epoch().count() : inferences));
}

}  // namespace

Builtins control_builtins() {
    static constexpr std::array table{
        control("call", 1, call),
        control("call", 2, call),
        control("call", 3, call),
        control("call", 4, call),
        control("call", 5, call),
        control("call", 6, call),
        control("call", 7, call),
        control("call", 8, call),
        control("call", 9, call),
        control("call", 10, call),
        control("call", 11, call),
        control("call", 12, call),
        control("$call", 2, call_with_module),
        control(":", 2, call_qualified),
        control(",", 2, call_construct),
        control(";", 2, call_construct),
        control("|", 2, call_construct),
        control("->", 2, call_construct),
        control("*->", 2, call_construct),
        builtin<as_body>("$body"),
        builtin<body_has_cut>("$has_cut"),
        control("$cut", 1, cut),
        control("throw", 1, throw_ball),
        control("$caught", 1, caught),
        control("$halt", 1, halt),
        builtin<enter_shelter>("$enter_shelter"),
        builtin<leave_shelter>("$leave_shelter"),
        builtin<reserve_scope>("$reserve_scope"),
        builtin<open_cleanup>("$open_cleanup"),
        builtin<exit_cleanup>("$exit_cleanup"),
        builtin<fallen_cleanup>("$fallen_cleanup"),
        builtin<take_cleanup>("$take_cleanup"),
        control("$unwind", 2, unwind),
        control("shift", 1, shift),
        control("shift_for_copy", 1, shift),
        control("call_continuation", 1, call_continuation),
        control("garbage_collect", 0, garbage_collect),
        control("garbage_collect_atoms", 0, garbage_collect_atoms),
        control("garbage_collect_clauses", 0, garbage_collect_atoms),
        builtin<limit>("$limit"),
        builtin<now>("$now"),
    };
    return table;
}

}  // namespace cornet::detail
