// The loop: the instruction table, expanded into a label for each instruction, and a jump after each to the next.
#include "machine/arithmetic_instructions.hpp"
#include "machine/branch_instructions.hpp"
#include "machine/control_instructions.hpp"

namespace cornet::detail {

// NOLINTBEGIN(bugprone-macro-parentheses)

// Whether a set of Dispatch leads an instruction elsewhere than to its own label.
#define CORNET_WAKES(set, flow) ((set & 1) != 0 && Flow::flow != Flow::unifies && Flow::flow != Flow::fails)
#define CORNET_CHECKS(set, name) ((set & 2) != 0 && may_make_cycle(Op::name))

[[gnu::flatten]] Outcome Machine::interpret() {
    using namespace op;
#if CORNET_COMPUTED_GOTO
#define CORNET_LABEL(set, name, flow) CORNET_WAKES(set, flow) ? &&wake : CORNET_CHECKS(set, name) ? &&check : &&name
#define CORNET_SET_0(name, function, operands, flow) &&name, &&divert,
#define CORNET_SET_1(name, function, operands, flow) CORNET_LABEL(1, name, flow), CORNET_LABEL(1, name, flow),
#define CORNET_SET_2(name, function, operands, flow) CORNET_LABEL(2, name, flow), CORNET_LABEL(2, name, flow),
#define CORNET_SET_3(name, function, operands, flow) CORNET_LABEL(3, name, flow), CORNET_LABEL(3, name, flow),
#define CORNET_NEXT goto* r.dispatch[*r.p & opcode_bits]
#define CORNET_GUESSES(last)
    static const std::array<const void*, 4 * dispatch_set_size> table{
        CORNET_INSTRUCTIONS(CORNET_SET_0) CORNET_INSTRUCTIONS(CORNET_SET_1) CORNET_INSTRUCTIONS(CORNET_SET_2)
            CORNET_INSTRUCTIONS(CORNET_SET_3)};
    dispatch_table = table.data();
#else
#define CORNET_CASE(set, name, flow)                \
    case set* dispatch_set_size + opcode(Op::name): \
        if (CORNET_WAKES(set, flow)) goto wake;     \
        if (CORNET_CHECKS(set, name)) goto check;   \
        goto name;
#define CORNET_CASES(name, function, operands, flow) \
    CORNET_CASE(0, name, flow) CORNET_CASE(1, name, flow) CORNET_CASE(2, name, flow) CORNET_CASE(3, name, flow)
#define CORNET_NEXT goto next
// All instructions share the switch's one jump, which the processor foresees badly. So the commonest pairs jump
// directly. These must form no cycle: a loop that can be entered in the middle would get a switch of its own.
#define CORNET_GUESS(is_likely, name) \
    if ((is_likely) && r.dispatch + (*r.p & opcode_bits) == opcode(Op::name)) goto name;
#define CORNET_GUESSES(last)                                                \
    CORNET_GUESS(last >= Op::call && last < Op::proceed, select_list)       \
    CORNET_GUESS(last >= Op::call && last < Op::proceed, select)            \
    CORNET_GUESS(last == Op::select_list, match_list_slot)                  \
    CORNET_GUESS(last == Op::select_list, try_else)                         \
    CORNET_GUESS(last == Op::select_list, match_list_new)                   \
    CORNET_GUESS(last == Op::try_else || last == Op::unless_at_most, unify) \
    CORNET_GUESS(last == Op::unify || last == Op::unify_constant, proceed)  \
    CORNET_GUESS(last == Op::multiply, add)
#endif

    choose_dispatch();
    op::Registers r{*this, p, frame, top, usual_dispatch};
    r.notice_wake_ups();
    CORNET_NEXT;

#if CORNET_COMPUTED_GOTO
divert:
    r.store();
    accelerator->run();
    r.reload();
    r.notice_wake_ups();
    goto* r.dispatch[opcode(op_at(r.p))];
#else
next:
    switch (r.dispatch + (*r.p & opcode_bits)) {
        CORNET_INSTRUCTIONS(CORNET_CASES)
    default: __builtin_unreachable();
    }
#endif

backtrack:
    op::retry(r);
    CORNET_NEXT;

wake:
    r.dispatch = usual_dispatch;
    r.store();
    wake_up();
    r.reload();
    CORNET_NEXT;

check:
    r.store();
    if (!op::run_with_occurs_check(*this)) goto backtrack;
    r.reload();
    r.notice_wake_ups();
    CORNET_NEXT;

#define CORNET_STEP(name, function, operands, flow)                \
    name:                                                          \
    if (!op::function(r)) goto backtrack;                          \
    if (Op::name == Op::stop) return static_cast<Outcome>(r.p[1]); \
    CORNET_GUESSES(Op::name)                                       \
    CORNET_NEXT;
    CORNET_INSTRUCTIONS(CORNET_STEP)
}
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace cornet::detail
