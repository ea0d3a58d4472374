// What native code calls in C++: the interpreter's own functions, for one instruction at a time. No exception leaves
// them, so machine code needs no tables for unwinding.
#include "machine/arithmetic_instructions.hpp"
#include "machine/branch_instructions.hpp"
#include "machine/control_instructions.hpp"
#include "native/routines.hpp"
#include "native/unit.hpp"

namespace cornet::detail::native {
namespace {

constexpr std::uintptr_t verdict(Verdict which) { return static_cast<std::uintptr_t>(which); }

/// Native code runs only while no goal is woken. Backtracking would cancel them, so it need not look.
std::uintptr_t failure(Machine& m) {
    m.woken.clear();
    return verdict(Verdict::fails);
}

[[gnu::noinline]] std::uintptr_t after_exception(Machine& m) noexcept {
    runner_of(m).passing = std::current_exception();
    return verdict(Verdict::leaves);
}

template <class Run>
[[gnu::always_inline]] inline std::uintptr_t guarded(Machine& m, Run run) noexcept {
    try {
        return run();
    } catch (const Fault& fault) {
        m.raise(fault);
        return failure(m);
    } catch (...) {
        return after_exception(m);
    }
}

std::uintptr_t going_on(Machine& m) {
    return m.woken.empty() ? reinterpret_cast<std::uintptr_t>(m.p) : verdict(Verdict::leaves);
}

template <bool (*instruction)(op::Registers&)>
[[gnu::flatten]] std::uintptr_t step(Machine& m) noexcept {
    return guarded(m, [&] {
        op::Registers r{m, m.p, m.frame, m.top, nullptr};
        if (!instruction(r)) return failure(m);
        r.store();
        return going_on(m);
    });
}

/// Backtracks if that leads to a control, as it does to the next fact or answer. Machine code would only come back.
bool retries_control(Machine& m) {
    if (*m.choice->alternative != opcode(Op::control)) return false;
    m.woken.clear();
    op::Registers r{m, m.p, m.frame, m.top, nullptr};
    op::retry(r);
    r.store();
    return true;
}

/// Runs controls for as long as one leads to another, and then the return that most of them end with.
std::uintptr_t follow_controls(Machine& m) {
    do {
        Predicate& predicate = *wide<Predicate*>(m.p + 3);
        m.callee = &predicate;
        if (!wide<Control>(m.p + 1)(m, predicate) && !m.after_failure() && !retries_control(m)) return failure(m);
        if (!m.woken.empty()) return verdict(Verdict::leaves);
    } while (*m.p == opcode(Op::control));
    if (*m.p != opcode(Op::proceed) || --m.fuel.steps < 0) return reinterpret_cast<std::uintptr_t>(m.p);
    return reinterpret_cast<std::uintptr_t>(std::exchange(m.frame, m.frame->parent)->next);
}

[[gnu::flatten]] std::uintptr_t run_controls(Machine& m) noexcept {
    return guarded(m, [&] { return follow_controls(m); });
}

std::uintptr_t unify(Machine& m, Cell a, Cell b) noexcept {
    return guarded(m, [&] {
        if (!m.unify_terms(a, b)) return failure(m);
        return verdict(m.woken.empty() ? Verdict::succeeds : Verdict::leaves);
    });
}

[[gnu::flatten]] std::uintptr_t run_builtin(Machine& m, decltype(Builtin::run) run, const Cell* arguments) noexcept {
    return guarded(m, [&] {
        if (!run(m, arguments) && !m.after_failure()) return retries_control(m) ? follow_controls(m) : failure(m);
        if (m.woken.empty()) return verdict(Verdict::succeeds);
        m.p = Unit::after(m.p);
        return verdict(Verdict::leaves);
    });
}

template <Op op, bool (*instruction)(op::Registers&)>
const void* function_for() {
    constexpr bool is_test = op == Op::unless_type || (op >= Op::unless_less && op <= Op::if_decided);
    if constexpr (op == Op::control) {
        return reinterpret_cast<const void*>(run_controls);
    } else if constexpr (op == Op::unify) {
        return reinterpret_cast<const void*>(unify);
    } else if constexpr (op == Op::builtin) {
        return reinterpret_cast<const void*>(run_builtin);
    } else if constexpr (is_test || (op >= Op::add && op <= Op::evaluate) || op == Op::load || op == Op::argument ||
                         op == Op::order || op == Op::cut || op == Op::soft_cut || op == Op::delimiting) {
        return reinterpret_cast<const void*>(step<instruction>);
    }
    return nullptr;
}

}  // namespace

const void* step_function(Op op) {
    using namespace op;
    switch (op) {
#define CORNET_CASE(name, function, operands, flow) \
    case Op::name: return function_for<Op::name, op::function>();
        CORNET_INSTRUCTIONS(CORNET_CASE)
#undef CORNET_CASE
    }
    return nullptr;
}

}  // namespace cornet::detail::native
