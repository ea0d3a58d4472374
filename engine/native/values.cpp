#include "native/values.hpp"

#include <algorithm>

namespace cornet::detail::native {
namespace {

using enum Note::Copy;

constexpr int float_rotation = Cell::float_rotation;
constexpr auto float_bias = static_cast<std::int64_t>(std::rotr(Cell::of_float(0).bits, float_rotation));

Location in_frame(std::size_t slot) { return at(Reg::frame, slot_at(slot)); }

bool serves_for(const Note& ours, const Note& theirs) {
    if (theirs.form != Note::Form::cell && (ours.form != theirs.form || ours.bits != theirs.bits)) return false;
    if (theirs.real != Note::none && ours.real != theirs.real) return false;
    if (theirs.word != Note::none && ours.is_implicit()) return false;
    if (theirs.copy == missing && ours.copy != missing) return false;
    if (theirs.copy == same && ours.copy == reference && theirs.kinds != unknown) return false;
    return ours.is_known(theirs.kinds) && (ours.is_new || !theirs.is_new);
}

const Note* find_in(const Situation& situation, std::size_t slot) {
    const auto found = std::ranges::find(situation.notes, slot, &Note::slot);
    return found != situation.notes.end() ? found : nullptr;
}

}  // namespace

Location Values::location_of(const Note& note) {
    if (note.word != Note::none) return value_register(note.word);
    return note.form == Note::Form::constant ? constant(Cell(note.bits)) : in_frame(note.slot);
}

Note Values::known(Cell value) {
    return {.form = Note::Form::constant, .kinds = kind(value.tag()), .bits = value.bits};
}

Note Values::look(std::size_t slot) const {
    const Note* const found = find_in(now, slot);
    return found != nullptr ? *found : Note{.slot = static_cast<std::uint8_t>(slot)};
}

Note& Values::of(std::size_t slot) {
    auto note = std::ranges::find(now.notes, slot, &Note::slot);
    if (note == now.notes.end()) note = std::ranges::find(now.notes, Note::none, &Note::slot);
    if (note == now.notes.end()) {
        note = &least_used([](const Note& /*any*/) { return true; });
        save(*note);
        *note = {};
    }
    note->slot = static_cast<std::uint8_t>(slot);
    touch(*note);
    return *note;
}

Note& Values::least_used(bool (*matches)(const Note&)) {
    std::size_t least = used_.size();
    for (std::size_t i = 0; i < used_.size(); ++i) {
        if (matches(now.notes[i]) && (least == used_.size() || used_[i] < used_[least])) least = i;
    }
    return now.notes.at(least);
}

std::uint8_t Values::take(std::uint8_t Note::*which, int count) {
    unsigned taken = 0;
    for (const Note& note : now.notes) taken |= note.*which != Note::none ? 1U << note.*which : 0;
    if (const int first = std::countr_one(taken); first < count) return static_cast<std::uint8_t>(first);
    Note& victim = which == &Note::word ? least_used([](const Note& note) { return note.word != Note::none; })
                                        : least_used([](const Note& note) { return note.real != Note::none; });
    const std::uint8_t freed = victim.*which;
    evict(victim);
    return freed;
}

void Values::compute(Reg to, const Note& note) {
    if (!note.is_implicit()) return out_.move(to, location_of(note));
    if (note.form == Note::Form::barrier) {
        out_.sum(to, Reg::choice, -static_cast<std::int32_t>(note.bits * sizeof(Choice)));
        out_.shift(Shift::left, to, constant(Cell::private_shift));
        out_.apply(Word::bit_or, to, constant(Cell::of_private(Private::barrier)));
    } else {
        out_.to_bits(to, static_cast<Real>(note.real));
        out_.apply(Word::add, to, constant(float_bias));
        out_.shift(Shift::rotate_left, to, constant(float_rotation));
    }
}

Reg Values::in_word(Note& note) {
    touch(note);
    if (note.word == Note::none) {
        const std::uint8_t taken = take(&Note::word, value_registers);
        compute(value_register(taken), note);
        note.word = taken;
    }
    return value_register(note.word);
}

Real Values::in_real(Note& note) {
    touch(note);
    if (note.real != Note::none) return static_cast<Real>(note.real);
    const std::uint8_t taken = take(&Note::real, real_registers);
    if (note.form == Note::Form::constant) {
        out_.from_bits(static_cast<Real>(taken), constant(std::bit_cast<Cell>(Cell(note.bits).as_float())));
    } else {
        compute(Reg::c, note);
        out_.shift(Shift::rotate_right, Reg::c, constant(float_rotation));
        out_.apply(Word::subtract, Reg::c, constant(float_bias));
        out_.from_bits(static_cast<Real>(taken), Reg::c);
    }
    return static_cast<Real>(note.real = taken);
}

Location Values::locate(Note& note) { return note.is_implicit() ? in_word(note) : location_of(note); }

Note& Values::reset(std::size_t slot) {
    Note& note = of(slot);
    return note = {.slot = note.slot, .copy = slot < frame_slots ? missing : same};
}

Reg Values::define(std::size_t slot, Kinds kinds) {
    Note& note = reset(slot);
    note.kinds = kinds;
    note.word = take(&Note::word, value_registers);
    return value_register(note.word);
}

Real Values::define_real(std::size_t slot) {
    Note& note = reset(slot);
    note.kinds = reals;
    note.real = take(&Note::real, real_registers);
    return static_cast<Real>(note.real);
}

Note& Values::define_known(std::size_t slot, Note::Form form, std::uint64_t bits) {
    Note& note = reset(slot);
    note.form = form;
    note.bits = bits;
    note.kinds = kind(form == Note::Form::barrier ? Tag::other : Cell(bits).tag());
    return note;
}

void Values::save(Note& note) {
    if (note.copy != missing) return;
    if (note.is_implicit()) compute(Reg::c, note);
    out_.move(in_frame(note.slot), note.is_implicit() ? Reg::c : location_of(note));
    note.copy = same;
}

void Values::save(const Slots& slots) {
    for (Note& note : now.notes) {
        if (note.slot != Note::none && slots[note.slot]) save(note);
    }
}

void Values::keep(const Slots& slots) {
    for (Note& note : now.notes) {
        if (note.slot != Note::none && !slots[note.slot]) note = {};
    }
}

void Values::evict(Note& note) {
    save(note);
    note.word = note.real = Note::none;
    if (note.form == Note::Form::barrier || note.copy == reference || note.kinds == unknown) note = {};
}

void Values::drop_barriers() {
    for (Note& note : now.notes) {
        if (note.form == Note::Form::barrier) evict(note);
    }
}

void Values::drop_reals() {
    for (Note& note : now.notes) {
        if (note.real != Note::none && note.is_implicit()) save(note);
        note.real = Note::none;
    }
}

void Values::forget_variables() {
    for (Note& note : now.notes) {
        if ((note.kinds & variables) == 0) continue;
        note.kinds = unknown;
        note.is_new = false;
    }
}

bool Values::can_become(const Situation& target) const {
    if (target.pending != now.pending || target.has_spare != now.has_spare) return false;
    return (now.owns_frame || !target.owns_frame) && std::ranges::all_of(target.notes, [&](const Note& theirs) {
               return theirs.slot == Note::none || serves_for(look(theirs.slot), theirs);
           });
}

void Values::become(const Situation& target) {
    for (Note& ours : now.notes) {
        const Note* const theirs = find_in(target, ours.slot);
        if (ours.slot != Note::none && (theirs == nullptr || theirs->copy != missing)) save(ours);
    }
    std::vector<Move> moves;
    for (const Note& theirs : target.notes) {
        if (theirs.word != Note::none) moves.push_back({value_register(theirs.word), location_of(look(theirs.slot))});
    }
    move_all(std::move(moves));
    now = target;
}

void Values::move_all(std::vector<Move> moves) {
    const auto overlap = [](Location to, Location from) {
        return to.kind == from.kind && (to.kind == Location::Kind::reg ? to.reg == from.reg : to.value == from.value);
    };
    const auto is_free = [&](const Move& move) {
        return std::ranges::none_of(moves,
                                    [&](const Move& other) { return &other != &move && overlap(move.to, other.from); });
    };
    std::erase_if(moves, [](const Move& move) { return move.to == move.from; });
    while (!moves.empty()) {
        if (const auto next = std::ranges::find_if(moves, is_free); next != moves.end()) {
            out_.move(next->to, next->from);
            moves.erase(next);
            continue;
        }
        // Only cycles are left. One value steps aside, and its cycle is then a chain.
        const Location blocked = moves.front().from;
        out_.move(Reg::a, blocked);
        for (Move& move : moves) move.from = move.from == blocked ? Reg::a : move.from;
    }
}

}  // namespace cornet::detail::native
