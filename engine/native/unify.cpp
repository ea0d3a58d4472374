// The routine that unifies two terms. It deals with small ones that have no attributes and no boxes itself. When it
// meets anything else, C++ starts again from the last pair that was all there was left to do, such as two tails of
// lists, and finds part of its work done.
#include "native/routines.hpp"

namespace cornet::detail::native {

void Fragments::write_unify() {
    constexpr Reg left = Reg::b;
    constexpr Reg right = Reg::c;
    constexpr Reg lefts = value_register(0);  // the arguments that are still to be unified
    constexpr Reg rights = value_register(1);
    constexpr Reg count = value_register(2);
    constexpr Reg budget = value_register(3);
    constexpr Reg bottom = value_register(4);  // of the stack, where the unfinished outer terms wait
    constexpr int used = 5;
    constexpr std::int32_t waiting_size = 24;
    const auto kept = [](int index) { return at(Reg::stack, 8 + 8 * index); };
    const auto keep = [&](int from, int to) {
        for (int i = from; i < to; ++i) out.move(kept(i), value_register(i));
    };
    const auto keep_pair = [&] {
        out.move(kept(value_registers), left);
        out.move(kept(value_registers + 1), right);
    };
    const auto finish = [&](int registers) {
        for (int i = 0; i < registers; ++i) out.move(value_register(i), kept(i));
        out.return_to_caller();
    };
    const auto jump_on = [&](Reg word, std::uint8_t mask, If condition, Label target) {
        out.test(word, mask);
        out.jump_if(condition, target);
    };
    const Label next = out.label();
    const Label pair = out.label();
    const Label left_is_value = out.label();
    const Label left_is_reference = out.label();
    const Label left_is_variable = out.label();
    const Label right_is_reference = out.label();
    const Label bind_left = out.label();
    const Label bind_right = out.label();
    const Label descend = out.label();
    const Label ascend = out.label();
    const Label unified = out.label();
    const Label differ = out.label();
    const Label in_host = out.label();
    /// One step along a chain, which goes to `at_end` if it is at an unbound variable.
    const auto follow = [&](Reg word, Label at_end) {
        jump_on(word, 4, If::not_zero, in_host);
        out.compare(word, at(word));
        out.jump_if(If::equal, at_end);
        out.move(word, at(word));
    };
    const auto bind = [&](Reg variable, Reg value) {
        out.move(at(variable), value);
        trail(variable);
        out.jump(next);
    };

    // The budget ends a walk round a cycle. It also keeps the bindings within what one step of fuel may put on the
    // trail.
    keep(0, used);
    keep_pair();
    out.move(bottom, Reg::stack);
    out.move(count, constant(0));
    out.move(budget, constant(stretch_bytes / sizeof(Cell) - 1));
    out.apply(Word::subtract, field(m_.fuel.steps), constant(1));
    out.jump_if(If::negative, in_host);
    out.jump(pair);

    out.place(bind_right);
    out.move(at(right), left);
    trail(right);
    out.place(next);
    out.compare(count, constant(0));
    out.jump_if(If::equal, ascend);
    const Label more = out.label();
    out.place(more);
    out.move(left, at(lefts));
    out.move(right, at(rights));
    out.sum(lefts, lefts, 8);
    out.sum(rights, rights, 8);
    out.sum(count, count, -1);
    out.place(pair);
    jump_on(left, 3, If::zero, left_is_reference);
    out.place(left_is_value);
    jump_on(right, 3, If::zero, right_is_reference);
    out.compare(left, right);
    out.jump_if(If::equal, next);
    out.move(Reg::a, left);
    out.apply(Word::bit_xor, Reg::a, right);
    jump_on(Reg::a, 7, If::not_zero, differ);
    jump_on(left, 1, If::zero, descend);
    out.sum(Reg::a, left, -static_cast<std::int32_t>(Tag::box));
    jump_on(Reg::a, 7, If::zero, in_host);
    out.place(differ);
    out.move(Reg::a, constant(static_cast<std::int64_t>(Verdict::fails)));
    out.move(Reg::stack, bottom);
    finish(used);

    out.place(right_is_reference);
    follow(right, bind_right);
    out.jump(left_is_value);
    out.place(left_is_reference);
    follow(left, left_is_variable);
    out.jump(pair);
    out.place(left_is_variable);
    const Label both_are_variables = out.label();
    jump_on(right, 3, If::not_zero, bind_left);
    follow(right, both_are_variables);
    out.jump(left_is_variable);
    out.place(both_are_variables);
    out.compare(left, right);
    out.jump_if(If::equal, next);
    out.jump_if(If::below, bind_right);
    out.place(bind_left);
    bind(left, right);

    const Label is_last = out.label();
    const Label counted = out.label();
    const Label is_inside = out.label();
    out.place(descend);
    out.compare(count, constant(0));
    out.jump_if(If::equal, is_last);
    out.sum(Reg::stack, Reg::stack, -waiting_size);
    for (int i = 0; i < 3; ++i) out.move(at(Reg::stack, std::int64_t{8} * i), value_register(i));
    out.place(is_last);
    out.compare(Reg::stack, bottom);
    out.jump_if(If::unequal, is_inside);
    keep_pair();
    out.place(is_inside);
    out.sum(lefts, left, -static_cast<std::int32_t>(Tag::list));
    out.sum(rights, right, -static_cast<std::int32_t>(Tag::list));
    out.move(count, constant(2));
    jump_on(left, 4, If::zero, counted);
    out.sum(lefts, lefts, 4);  // past the functor
    out.sum(rights, rights, 4);
    out.move(Reg::a, at(lefts, -8));
    out.compare(Reg::a, at(rights, -8));
    out.jump_if(If::unequal, differ);
    out.load_half(count, at(lefts, -8));
    out.shift(Shift::right, count, constant(Cell::arity_shift));
    out.place(counted);
    out.apply(Word::subtract, budget, count);
    out.jump_if(If::not_negative, next);

    out.place(in_host);
    out.move(Reg::stack, bottom);
    keep(used, value_registers);
    out.move(left, kept(value_registers));
    out.move(right, kept(value_registers + 1));
    out.move(Reg::a, address_of(step_function(Op::unify)));
    call_host(1);
    finish(value_registers);

    out.place(ascend);
    out.compare(Reg::stack, bottom);
    out.jump_if(If::equal, unified);
    for (int i = 0; i < 3; ++i) out.move(value_register(i), at(Reg::stack, std::int64_t{8} * i));
    out.sum(Reg::stack, Reg::stack, waiting_size);
    out.jump(more);
    out.place(unified);
    out.move(Reg::a, constant(static_cast<std::int64_t>(Verdict::succeeds)));
    finish(used);
}

}  // namespace cornet::detail::native
