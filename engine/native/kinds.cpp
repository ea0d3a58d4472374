// Finding out what kind of term a slot holds, with as few tests as what is known and what has been seen allow.
#include "native/translator.hpp"

namespace cornet::detail::native {

/// An operand that is a slot or a constant.
Translator::Term Translator::term(std::size_t operand) {
    if (source_kind(p_[operand]) == Source::constant) return known(constant_of(p_ + operand), operand);
    Note& note = values_.of(slot(operand));
    const Seen& seen = unit_.seen(p_ + operand);
    const Kinds likely = seen.kinds & note.kinds;
    return {note, (likely & any_kind) != 0 ? likely : note.kinds, seen.usual};
}

Translator::Term Translator::known(Cell cell, std::size_t operand) {
    return {values_.define_known(frame_slots + operand % 2, Note::Form::constant, cell.bits), kind(cell.tag())};
}

/// Leaves the dereferenced value in a register.
Reg Translator::resolve(Term term) {
    const Reg word = values_.in_word(term.note);
    if ((term.note.kinds & indirect) == 0) return word;
    if (term.note.copy == Note::Copy::same) term.note.copy = Note::Copy::reference;
    term.note.kinds = any_kind;
    if ((term.likely & (indirect | variables)) != 0) {
        follow_references(word);
        return word;
    }
    const Label done = out.label();
    out.test(word, 3);
    out.jump_if(If::zero, rarely([this, done, number = term.note.word] {
                    out.call(routine(routines_.follow.at(number)));
                    out.jump(done);
                    return nullptr;
                }));
    out.place(done);
    return word;
}

/// Looks for some bits of the tag that tell the wanted kinds from the others that are possible.
void Translator::jump_unless(Reg word, Kinds wanted, Kinds possible, Label otherwise) {
    const auto test = [&](unsigned mask, unsigned value) {
        if (value != 0) out.sum(Reg::c, word, -static_cast<std::int32_t>(value));
        out.test(value != 0 ? Reg::c : word, static_cast<std::uint8_t>(mask));
    };
    wanted &= possible;
    if (wanted == possible) return;
    for (unsigned value = 0; value < 8; ++value) {
        for (unsigned mask = 1; mask < 8; ++mask) {
            Kinds zero = 0;
            for (unsigned tag = 0; tag < 8; ++tag) zero |= ((tag - value) & mask) == 0 ? kind(Tag{tag}) & possible : 0;
            if (zero != wanted && zero != (possible & ~wanted)) continue;
            test(mask, value);
            return out.jump_if(zero == wanted ? If::not_zero : If::zero, otherwise);
        }
    }
    const auto unwanted = static_cast<unsigned>(std::countr_zero(static_cast<Kinds>(possible & ~wanted)));
    test(7, unwanted);
    out.jump_if(If::zero, otherwise);
    jump_unless(word, wanted, possible & ~kind(Tag{unwanted}), otherwise);
}

/// Goes on if the term is of a wanted kind. On both paths it is dereferenced afterwards. Most values turn out to be
/// what they are expected to be, so the tag is tested first, and references are followed only when that test fails.
void Translator::assume(Term term, Kinds wanted, const std::function<Label()>& otherwise) {
    Note& note = term.note;
    if (note.is_known(wanted)) return;
    const bool may_be_either = (term.likely & variables) != 0 && (term.likely & any_kind & ~variables) != 0;
    if (may_be_either || ((wanted & variables) != 0 && wanted != unbound)) resolve(term);
    const Reg word = values_.in_word(note);
    const bool is_resolved = (note.kinds & indirect) == 0;
    const Kinds possible = note.kinds & any_kind;
    if (!is_resolved && note.copy == Note::Copy::same) note.copy = Note::Copy::reference;
    note.kinds = possible & ~wanted;
    const Label miss = otherwise();
    note.kinds = possible & wanted;
    if (is_resolved) return jump_unless(word, wanted, possible, miss);

    const Label done = out.label();
    const Label slowly = rarely([this, word, wanted, miss, done, number = note.word] {
        out.test(word, 3);
        out.jump_if(If::not_zero, miss);
        out.call(routine(routines_.follow.at(number)));
        jump_unless(word, wanted, any_kind, miss);
        out.jump(done);
        return nullptr;
    });
    if ((term.likely & indirect) != 0) {
        const Label direct = out.label();
        out.test(word, 7);
        out.jump_if(If::not_zero, direct);
        out.move(word, at(word));
        out.place(direct);
    }
    jump_unless(word, wanted, any_kind, slowly);
    if (wanted == unbound) {
        out.compare(word, at(word));
        out.jump_if(If::unequal, slowly);
    }
    out.place(done);
}

/// Goes on with the operand in the likeliest of some classes, and tells which. It is 0 if no class is likely. Where
/// other kinds have been seen too, the whole instruction is translated again for them, so that each copy of it has only
/// one case to deal with. So this must come before the instruction's effects.
Kinds Translator::classify(std::size_t operand, std::initializer_list<Kinds> classes) {
    const Term subject = term(operand);
    const auto first_with = [&](Kinds some) {
        return std::ranges::find_if(classes, [&](Kinds each) { return (each & some) != 0; });
    };
    const Kinds* chosen = first_with(subject.usual & subject.likely);
    if (chosen == classes.end()) chosen = first_with(subject.likely);
    if (chosen == classes.end()) return 0;
    assume(subject, *chosen, [&] {
        if ((subject.likely & any_kind & ~*chosen) == 0) return trap();
        is_join_[static_cast<std::size_t>(next_ - unit_.begin())] = true;
        return later([this] { return instruction(); });
    });
    return *chosen;
}

}  // namespace cornet::detail::native
