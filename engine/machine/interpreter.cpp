// The loop: the instruction table, expanded into labels and a computed goto after each.
#include "machine/arithmetic_instructions.hpp"
#include "machine/branch_instructions.hpp"
#include "machine/control_instructions.hpp"

namespace cornet::detail {

// NOLINTBEGIN(bugprone-macro-parentheses)
[[gnu::flatten]] Outcome Machine::interpret() {
    using namespace op;
#define CORNET_RUN(name, function, operands, flow) &&name, &&divert,
#define CORNET_CHECKED_LABEL(name) may_make_cycle(Op::name) ? &&check : &&name
#define CORNET_UNLESS_WAKING(flow) Flow::flow != Flow::unifies&& Flow::flow != Flow::fails ? &&wake:
#define CORNET_TWICE(label) label, label,
#define CORNET_CHECK(name, function, operands, flow) CORNET_TWICE(CORNET_CHECKED_LABEL(name))
#define CORNET_WAKE_OR_RUN(name, function, operands, flow) CORNET_TWICE(CORNET_UNLESS_WAKING(flow) && name)
#define CORNET_WAKE_OR_CHECK(name, function, operands, flow) \
    CORNET_TWICE(CORNET_UNLESS_WAKING(flow) CORNET_CHECKED_LABEL(name))
    static const op::DispatchTable table{CORNET_INSTRUCTIONS(CORNET_RUN) CORNET_INSTRUCTIONS(
        CORNET_WAKE_OR_RUN) CORNET_INSTRUCTIONS(CORNET_CHECK) CORNET_INSTRUCTIONS(CORNET_WAKE_OR_CHECK)};

    dispatch_table = table.data();
    choose_dispatch();
    op::Registers r{*this, p, frame, top, usual_dispatch};
    r.notice_wake_ups();
    goto* r.dispatch[*r.p & opcode_bits];

backtrack:
    op::retry(r);
    goto* r.dispatch[*r.p & opcode_bits];

wake:
    r.dispatch = usual_dispatch;
    r.store();
    wake_up();
    r.reload();
    goto* r.dispatch[*r.p & opcode_bits];

divert:
    r.store();
    accelerator->run();
    r.reload();
    r.notice_wake_ups();
    goto* r.dispatch[opcode(op_at(r.p))];

check:
    r.store();
    if (!op::run_with_occurs_check(*this)) goto backtrack;
    r.reload();
    r.notice_wake_ups();
    goto* r.dispatch[*r.p & opcode_bits];

#define CORNET_STEP(name, function, operands, flow)                \
    name:                                                          \
    if (!op::function(r)) goto backtrack;                          \
    if (Op::name == Op::stop) return static_cast<Outcome>(r.p[1]); \
    goto* r.dispatch[*r.p & opcode_bits];
    CORNET_INSTRUCTIONS(CORNET_STEP)
}
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace cornet::detail
