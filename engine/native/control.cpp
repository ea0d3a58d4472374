// Calls, choice points and cuts.
//
// A `try_else` emits nothing. Its choice point is made only when the path comes to something that backtracking would
// have to undo, or to a call. Until then, failing is a jump to the alternative with the registers as they are, and a
// cut only forgets. So a clause whose head and guard merely look at their arguments never has a choice point.
#include "native/translator.hpp"

namespace cornet::detail::native {
namespace {

constexpr auto choice_size = static_cast<std::int32_t>(sizeof(Choice));

/// How many translations a predicate may have, for different facts about its arguments.
constexpr std::size_t most_starts = 3;

}  // namespace

/// Makes the choice points and the boundary what they would be in the interpreter. Overwrites `a`.
void Translator::settle() {
    if (now_.pending == nullptr) {
        if (std::exchange(now_.has_spare, false)) lower_boundary();
        return;
    }
    spend_step();
    const CodeWord* const try_else = std::exchange(now_.pending, nullptr);
    const CodeWord* const alternative = label_target(try_else + 3);
    wanted_entries_.emplace(alternative, Door::retry);
    values_.save(live_at(alternative));

    out.sum(Reg::a, Reg::frame, static_cast<std::int32_t>(try_else[2]));
    if (!std::exchange(now_.owns_frame, false)) {
        out.compare(Reg::a, of_choice(offsetof(Choice, protect)));
        out.move_if(If::below, Reg::a, of_choice(offsetof(Choice, protect)));
    }
    out.sum(Reg::choice, Reg::choice, choice_size);
    out.move(of_choice(offsetof(Choice, protect)), Reg::a);
    out.move(of_choice(offsetof(Choice, alternative)), address_of(alternative));
    if (!std::exchange(now_.has_spare, false)) {
        out.move(of_choice(offsetof(Choice, frame)), Reg::frame);
        out.move(of_choice(offsetof(Choice, heap)), Reg::top);
        out.move(of_choice(offsetof(Choice, trail)), field(m_.trail_top));
    }
    out.move(field(m_.boundary), Reg::top);
    for (Note& note : now_.notes) {
        if (note.form == Note::Form::barrier) {
            ++note.bits;
        } else {
            note.is_new = false;
        }
    }
}

void Translator::spend_step() {
    out.apply(Word::subtract, field(m_.fuel.steps), constant(1));
    out.jump_if(If::negative, trap());
}

Label Translator::failure() {
    return now_.pending != nullptr ? later([this] { return fail(); }) : routine(routines_.fail);
}

Translator::Next Translator::fail() {
    if (now_.pending != nullptr) return label_target(std::exchange(now_.pending, nullptr) + 3);
    out.jump(routine(routines_.fail));
    return nullptr;
}

Translator::Next Translator::mark() {
    if (now_.pending != nullptr) settle();
    values_.define_known(slot(1), Note::Form::barrier, 0).is_new = now_.owns_frame;
    return next_;
}

Translator::Next Translator::try_else() {
    mark();
    now_.pending = p_;
    return next_;
}

Translator::Next Translator::cut() {
    const Note barrier = values_.of(slot(1));
    if (barrier.form == Note::Form::barrier) {
        // No scope can have been opened since the barrier was noted, since that takes a step.
        now_.pending = nullptr;
        if (barrier.bits == 0) return next_;
        values_.keep(live_at(next_));
        values_.drop_barriers();
        out.sum(Reg::choice, Reg::choice, -choice_size * static_cast<std::int32_t>(barrier.bits));
        now_.owns_frame = barrier.is_new;
    } else {
        values_.drop_barriers();
        out.move(Reg::a, values_.locate(values_.of(slot(1))));
        out.shift(Shift::right, Reg::a, constant(Cell::private_shift));
        out.compare(Reg::a, field(m_.newest_scope));
        out.jump_if(If::below, trouble());
        out.compare(Reg::a, Reg::choice);
        out.move_if(If::below, Reg::choice, Reg::a);
        now_.pending = nullptr;
    }
    now_.has_spare = false;
    lower_boundary();
    return next_;
}

/// It always follows a call, so nothing is pending or in a register.
Translator::Next Translator::catching() {
    const Label done = out.label();
    out.move(Reg::a, at(Reg::frame, p_[1]));
    out.shift(Shift::right, Reg::a, constant(Cell::private_shift));
    out.sum(Reg::b, Reg::a, choice_size);
    out.compare(Reg::b, Reg::choice);
    out.jump_if(If::unequal, done);
    out.compare(Reg::b, field(m_.newest_scope));
    out.jump_if(If::equal, done);
    out.move(Reg::choice, Reg::a);
    lower_boundary();
    out.place(done);
    return next_;
}

Translator::Next Translator::call(bool is_last) {
    constexpr std::size_t first = 5;
    const std::size_t count = p_[first - 1];
    const auto is_slot = [&](std::size_t i) { return source_kind(p_[first + i]) != Source::constant; };
    settle();
    out.apply(Word::subtract, Reg::calls, constant(1));
    out.jump_if(If::negative, rarely([this] {
                    out.apply(Word::add, Reg::calls, constant(1));  // the interpreter counts this call itself
                    return leave();
                }));

    new_variables(first, count);
    if (!is_last) values_.save(live_at(next_));
    for (std::size_t i = 0; i < count; ++i) {
        if (is_slot(i) && values_.look(slot(first + i)).is_implicit()) values_.in_word(values_.of(slot(first + i)));
    }

    const Reg frame = make_frame(is_last);
    Situation inside{.owns_frame = true};
    std::vector<Move> moves;
    for (std::size_t i = 0; i < count; ++i) {
        Note argument = is_slot(i) ? values_.look(slot(first + i)) : Values::known(constant_of(p_ + first + i));
        const bool is_in_register = i < register_arguments;
        moves.push_back({is_in_register ? value_register(static_cast<int>(i)) : at(frame, slot_at(i)),
                         Values::location_of(argument)});
        if (i >= inside.notes.size() || (!is_in_register && argument.kinds == unknown)) continue;
        inside.notes.at(i) = {.slot = static_cast<std::uint8_t>(i),
                              .word = is_in_register ? static_cast<std::uint8_t>(i) : Note::none,
                              .copy = is_in_register ? Note::Copy::missing : Note::Copy::same,
                              .is_new = argument.is_new && argument.kinds == unbound,
                              .kinds = argument.kinds};
    }
    values_.move_all(std::move(moves));
    out.move(Reg::frame, frame);
    now_ = inside;

    Predicate& callee = *wide<Predicate*>(p_ + 1);
    if (callee.entry == unit_.begin()) {
        callee.relier = m_.accelerator.get();
        return recur();
    }
    if (callee.functor.name == "call"_atom && callee.target != nullptr && callee.target->is_system() &&
        count <= register_arguments) {
        callee.relier = m_.accelerator.get();
        out.move(at(Reg::stack), address_of(&callee.entry));
        out.move(Reg::a, constant(callee.module.name));
        out.jump(routine(routines_.call_closure.at(count - 1)));
        return nullptr;
    }
    out.move(Reg::a, address_of(&callee.entry));
    out.move(Reg::a, at(Reg::a));
    go_through(Door::call);
    return nullptr;
}

Translator::Next Translator::builtin() {
    constexpr std::size_t first = 6;
    settle();
    new_variables(first, p_[first - 1]);
    for (std::size_t i = 0; i < p_[first - 1]; ++i) {
        const Term argument = term(first + i);
        out.move(at(Reg::stack, static_cast<std::int64_t>(8 * i)),
                 argument.note.is_known(any_kind) ? values_.locate(argument.note) : resolve(argument));
    }
    values_.save(live_at(next_));
    now_ = {.version = now_.version};
    out.move(field(m_.p), address_of(p_));
    out.move(field(m_.callee), address_of(wide<const Predicate*>(p_ + 3)));
    out.move(Reg::a, address_of(step_function(Op::builtin)));
    out.move(Reg::b, constant(wide<Cell>(p_ + 1)));
    out.move(Reg::c, Reg::stack);
    out.call(routine(routines_.host));
    out.compare(Reg::a, constant(static_cast<std::int64_t>(Verdict::succeeds)));
    out.jump_if(If::unequal, routine(routines_.resume));
    return next_;
}

/// Links the callee's frame, and gives the register that points to it.
Reg Translator::make_frame(bool is_last) {
    const Location unprotected = of_choice(offsetof(Choice, protect));
    if (is_last && now_.owns_frame) return Reg::frame;
    const Label done = out.label();
    if (is_last) {
        out.move(Reg::b, Reg::frame);
        out.compare(Reg::b, unprotected);
        out.jump_if(If::not_below, done);
    }
    // Past the whole of this frame, whose slots are still to be read. A choice point may protect only a part of it.
    out.sum(Reg::b, Reg::frame, static_cast<std::int32_t>(p_[3]));
    if (!now_.owns_frame) {
        out.compare(Reg::b, unprotected);
        out.move_if(If::below, Reg::b, unprotected);
    }
    const Location parent = at(Reg::frame, offsetof(Frame, parent));
    out.move(at(Reg::b, offsetof(Frame, parent)), is_last ? parent : Reg::frame);
    out.move(at(Reg::b, offsetof(Frame, next)), is_last ? at(Reg::frame, offsetof(Frame, next)) : address_of(next_));
    out.place(done);
    return Reg::b;
}

/// Goes to the start of the code, in the version for what is known of the arguments.
Translator::Next Translator::recur() {
    values_.keep(live_at(unit_.begin()));
    const bool may_add = starts_.size() < most_starts && hits(unit_.begin()) > 0;
    for (auto start = starts_.rbegin(); start != starts_.rend(); ++start) {
        now_.version = start->situation.version;
        if (may_add ? now_ != start->situation : !values_.can_become(start->situation)) continue;
        values_.become(start->situation);
        out.jump(start->label);
        return nullptr;
    }
    now_.version = static_cast<std::uint32_t>(starts_.size());
    out.place(starts_.emplace_back(Version{now_, out.label()}).label);
    return unit_.begin();
}

Translator::Next Translator::proceed() {
    settle();
    spend_step();
    out.move(Reg::a, at(Reg::frame, offsetof(Frame, next)));
    out.move(Reg::frame, at(Reg::frame, offsetof(Frame, parent)));
    go_through(Door::plain);
    return nullptr;
}

}  // namespace cornet::detail::native
