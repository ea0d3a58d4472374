// The loop: the instruction table, expanded into labels and a computed goto after each.
#include "machine/arithmetic_instructions.hpp"
#include "machine/branch_instructions.hpp"
#include "machine/control_instructions.hpp"

namespace cornet::detail {

// NOLINTBEGIN(bugprone-macro-parentheses)
[[gnu::flatten]] Outcome Machine::interpret() {
    using namespace op;
#define CORNET_RUN(name, function, operands, flow) &&name,
#define CORNET_CHECK(name, function, operands, flow) may_make_cycle(Op::name) ? &&check : &&name,
#define CORNET_UNLESS_WAKING(flow) Flow::flow != Flow::unifies&& Flow::flow != Flow::fails ? &&wake:
#define CORNET_WAKE_OR_RUN(name, function, operands, flow) CORNET_UNLESS_WAKING(flow) CORNET_RUN(name, , , )
#define CORNET_WAKE_OR_CHECK(name, function, operands, flow) CORNET_UNLESS_WAKING(flow) CORNET_CHECK(name, , , )
    static const op::DispatchTable table{CORNET_INSTRUCTIONS(CORNET_RUN) CORNET_INSTRUCTIONS(
        CORNET_WAKE_OR_RUN) CORNET_INSTRUCTIONS(CORNET_CHECK) CORNET_INSTRUCTIONS(CORNET_WAKE_OR_CHECK)};

    dispatch_table = table.data();
    choose_dispatch();
    op::Registers r{*this, p, frame, top, usual_dispatch};
    r.notice_wake_ups();
    goto* r.dispatch[*r.p];

backtrack:
    op::retry(r);
    goto* r.dispatch[*r.p];

wake:
    r.dispatch = usual_dispatch;
    r.store();
    wake_up();
    r.reload();
    goto* r.dispatch[*r.p];

check:
    r.store();
    if (!op::run_with_occurs_check(*this)) goto backtrack;
    r.reload();
    r.notice_wake_ups();
    goto* r.dispatch[*r.p];

#define CORNET_STEP(name, function, operands, flow)                \
    name:                                                          \
    if (!op::function(r)) goto backtrack;                          \
    if (Op::name == Op::stop) return static_cast<Outcome>(r.p[1]); \
    goto* r.dispatch[*r.p];
    CORNET_INSTRUCTIONS(CORNET_STEP)
}
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace cornet::detail
