#include "native/routines.hpp"

#include "native/unit.hpp"

namespace cornet::detail::native {

void Fragments::go_through(Door door) {
    out.load_half(Reg::b, at(Reg::a));
    out.shift(Shift::right, Reg::b, constant(entry_shift));
    out.apply(Word::add, Reg::b, address_of(arena_ + static_cast<std::uint32_t>(door)));
    out.jump(Reg::b);
}

/// As op::rewind, and pops the choice point. It leaves the boundary as it is.
void Fragments::rewind(Label sink) {
    const Label next = out.label();
    const Label plain = out.label();
    const Label done = out.label();
    out.move(Reg::top, of_choice(offsetof(Choice, heap)));
    out.compare(Reg::top, field(m_.floor));
    out.jump_if(If::below, sink);
    out.move(Reg::frame, of_choice(offsetof(Choice, frame)));
    out.move(Reg::a, field(m_.trail_top));
    out.compare(Reg::a, of_choice(offsetof(Choice, trail)));
    out.jump_if(If::equal, done);

    out.place(next);
    out.sum(Reg::a, Reg::a, -8);
    out.move(Reg::b, at(Reg::a));
    out.move(Reg::c, Reg::b);
    out.test(Reg::b, 7);
    out.jump_if(If::zero, plain);
    out.sum(Reg::a, Reg::a, -8);
    out.move(Reg::c, at(Reg::a));
    out.apply(Word::bit_and, Reg::b, constant(-8));
    out.place(plain);
    out.move(at(Reg::b), Reg::c);
    out.compare(Reg::a, of_choice(offsetof(Choice, trail)));
    out.jump_if(If::unequal, next);
    out.move(field(m_.trail_top), Reg::a);

    out.place(done);
    out.sum(Reg::choice, Reg::choice, -static_cast<std::int32_t>(sizeof(Choice)));
}

void Fragments::lower_boundary() {
    out.move(Reg::c, of_choice(offsetof(Choice, heap)));
    out.compare(Reg::c, field(m_.floor));
    out.move_if(If::below, Reg::c, field(m_.floor));
    out.move(field(m_.boundary), Reg::c);
}

void Fragments::follow_references(Reg word) {
    const Label again = out.label();
    const Label done = out.label();
    out.place(again);
    out.test(word, 3);
    out.jump_if(If::not_zero, done);
    out.move(Reg::c, word);
    out.apply(Word::bit_and, word, constant(-8));
    out.move(word, at(word));
    out.compare(word, Reg::c);
    out.jump_if(If::unequal, again);
    out.place(done);
}

/// For a variable without attributes that has just been bound.
void Fragments::trail(Reg variable) {
    const Label done = out.label();
    out.compare(variable, field(m_.boundary));
    out.jump_if(If::not_below, done);
    out.move(Reg::a, field(m_.trail_top));
    out.move(at(Reg::a), variable);
    out.sum(Reg::a, Reg::a, 8);
    out.move(field(m_.trail_top), Reg::a);
    out.place(done);
}

void Fragments::store_registers() {
    out.move(field(m_.frame), Reg::frame);
    out.move(field(m_.top), Reg::top);
    out.move(field(m_.choice), Reg::choice);
    out.move(field(m_.fuel.calls), Reg::calls);
}

void Fragments::load_registers() {
    out.move(Reg::frame, field(m_.frame));
    out.move(Reg::top, field(m_.top));
    out.move(Reg::choice, field(m_.choice));
    out.move(Reg::calls, field(m_.fuel.calls));
}

void Fragments::call_host(int depth) {
    store_registers();
    out.call_host(depth);
    load_registers();
}

Routines Fragments::write_routines() {
    Routines made{};
    const auto begin = [&](std::uint32_t& offset, Label label) {
        offset = out.align(16);
        out.place(label);
    };
    const Label arrive = out.label();
    const Label retry = out.label();
    const Label fail = out.label();
    const Label sink = out.label();
    const Label leave = out.label();
    const Label gone = out.label();

    // The three doors of an instruction that has no machine code.
    out.jump(arrive);
    out.align(static_cast<std::uint32_t>(Door::retry));
    out.jump(retry);
    out.align(static_cast<std::uint32_t>(Door::call));
    for (int i = 0; i < register_arguments; ++i)
        out.move(at(Reg::frame, slot_at(static_cast<std::size_t>(i))), value_register(i));
    out.place(arrive);
    out.move(field(m_.p), Reg::a);
    out.load_half(Reg::b, at(Reg::a));
    out.compare(Reg::b, constant(opcode(Op::control)));
    out.jump_if(If::unequal, leave);
    out.move(Reg::a, address_of(step_function(Op::control)));
    call_host(0);

    made.resume = out.align(1);
    out.compare(Reg::a, constant(static_cast<std::int64_t>(Verdict::leaves)));
    out.jump_if(If::below, fail);
    out.jump_if(If::equal, gone);
    go_through(Door::plain);

    out.place(retry);
    rewind(sink);
    lower_boundary();
    out.move(Reg::a, of_choice(offsetof(Choice, alternative), 1));
    out.jump(arrive);

    begin(made.fail, fail);
    out.move(Reg::a, of_choice(offsetof(Choice, alternative)));
    go_through(Door::retry);

    begin(made.sink, sink);
    out.compare(Reg::top, field(m_.pinned));
    out.move_if(If::below, Reg::top, field(m_.pinned));
    out.move(field(m_.floor), Reg::top);
    out.move(of_choice(offsetof(Choice, heap)), Reg::top);
    out.compare(Reg::top, field(m_.old_top));
    out.move_if(If::above, Reg::top, field(m_.old_top));
    out.move(field(m_.old_top), Reg::top);
    out.jump(fail);

    begin(made.leave, leave);
    out.move(field(m_.p), Reg::a);
    lower_boundary();
    store_registers();
    out.place(gone);
    out.leave();

    made.enter = out.align(16);
    out.enter();
    load_registers();
    go_through(Door::plain);

    made.host = out.align(16);
    call_host(1);
    out.return_to_caller();

    made.unify = out.align(16);
    write_unify();

    for (int extra = 0; std::uint32_t & offset : made.call_closure) {
        offset = out.align(16);
        write_call_closure(extra++);
    }

    made.push_back = out.align(16);
    out.sum(Reg::choice, Reg::choice, sizeof(Choice));
    out.move(of_choice(offsetof(Choice, alternative)), Reg::a);
    out.move(of_choice(offsetof(Choice, frame)), Reg::frame);
    out.move(of_choice(offsetof(Choice, heap)), Reg::top);
    out.move(of_choice(offsetof(Choice, trail)), field(m_.trail_top));
    out.return_to_caller();

    for (int i = 0; std::uint32_t & offset : made.follow) {
        offset = out.align(16);
        follow_references(value_register(i++));
        out.return_to_caller();
    }
    return made;
}

}  // namespace cornet::detail::native
