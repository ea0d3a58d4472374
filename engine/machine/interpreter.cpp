// The loop: the instruction table, expanded into labels and a computed goto after each.
#include "machine/arithmetic_instructions.hpp"
#include "machine/branch_instructions.hpp"
#include "machine/control_instructions.hpp"

namespace cornet::detail {

// NOLINTBEGIN(bugprone-macro-parentheses)
[[gnu::flatten]] Outcome Machine::interpret() {
    using namespace op;
#define CORNET_RUN(name, function, operands, flow) &&name,
#define CORNET_WAKE(name, function, operands, flow) \
    Flow::flow == Flow::unifies || Flow::flow == Flow::fails ? &&name : &&wake,
    static const op::DispatchTable table{CORNET_INSTRUCTIONS(CORNET_RUN) CORNET_INSTRUCTIONS(CORNET_WAKE)};

    waking_dispatch = table.data() + instructions.size();
    op::Registers r{*this, p, frame, top, table.data()};
    r.notice_wake_ups();
    goto* r.dispatch[*r.p];

backtrack:
    op::retry(r);
    goto* r.dispatch[*r.p];

wake:
    r.dispatch = table.data();
    r.store();
    wake_up();
    r.reload();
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
