// Unifying, building and taking apart terms.
#include "native/translator.hpp"

namespace cornet::detail::native {
namespace {

constexpr Kinds nonvariables = any_kind & ~variables;

constexpr std::int32_t tag_of(Tag tag) { return static_cast<std::int32_t>(tag); }
constexpr std::int32_t bytes_of(std::size_t cells) { return static_cast<std::int32_t>(cells * sizeof(Cell)); }

}  // namespace

/// Makes a cell above the top of the heap the new variable of a fresh source.
void Translator::new_variable(std::size_t operand, std::int32_t cell) {
    const Reg word = values_.define(slot(operand), unbound);
    values_.of(slot(operand)).is_new = true;
    out.sum(word, Reg::top, cell * 8);
    out.move(at(word), word);
}

/// The same for all the fresh ones among the arguments of a call.
void Translator::new_variables(std::size_t first, std::size_t count) {
    std::int32_t cells = 0;
    for (std::size_t operand = first; operand < first + count; ++operand) {
        if (source_kind(p_[operand]) == Source::fresh) new_variable(operand, cells++);
    }
    out.sum(Reg::top, Reg::top, cells * 8);
}

/// The variable is in a register, and the choice points are settled.
void Translator::bind(Note& variable, Location value) {
    const Reg word = values_.in_word(variable);
    out.move(at(word), value);
    if (!variable.is_new) trail(word);
    values_.forget_variables();
}

void Translator::unify(Term left, Term right) {
    const auto is_only = [](Term term, Kinds kinds) { return (term.likely & any_kind & ~kinds) == 0; };
    const auto expect = [&](Term term, Kinds kinds) { assume(term, kinds, [&] { return trap(); }); };
    if (&left.note == &right.note) return;
    if (is_only(left, unbound) && is_only(right, nonvariables)) {
        expect(left, unbound);
        expect(right, nonvariables);
        settle();
        bind(left.note, values_.locate(right.note));
    } else if (is_only(left, nonvariables) && is_only(right, constants)) {
        expect(right, std::has_single_bit<Kinds>(right.likely & any_kind) ? right.likely & any_kind : constants);
        expect(left, nonvariables);
        out.compare(values_.in_word(left.note), values_.locate(right.note));
        out.jump_if(If::unequal, failure());
    } else if (is_only(right, unbound) ? is_only(left, nonvariables)
                                       : is_only(left, constants) && is_only(right, nonvariables)) {
        unify(right, left);
    } else {
        unify_any(left, right);
    }
}

/// Tries the likely cases, and then calls the routine. If that wakes a goal, the interpreter runs the instruction
/// again, which does no harm: what has been unified stays so.
void Translator::unify_any(Term left, Term right) {
    settle();
    values_.drop_reals();
    const Reg one = resolve(left);
    const Reg other = resolve(right);
    const Label done = out.label();
    const Label generally = out.label();
    const auto try_binding = [&](Term variable, Reg word, Term value, Reg cell) {
        if ((variable.likely & unbound) == 0 || (variable.note.kinds & unbound) == 0) return;
        const Label bound = out.label();
        const Label yields = out.label();
        jump_unless(word, unbound, variable.note.kinds, bound);
        if ((value.note.kinds & variables) != 0) {
            // Of two variables, a plain one is bound before an attributed one, and else the younger.
            out.test(cell, 7);
            out.jump_if(If::not_zero, yields);
            out.compare(word, cell);
            out.jump_if(If::below, bound);
        }
        out.place(yields);
        out.move(at(word), cell);
        if (!variable.note.is_new) trail(word);
        out.jump(done);
        out.place(bound);
    };
    out.compare(one, other);
    out.jump_if(If::equal, done);
    try_binding(left, one, right, other);
    try_binding(right, other, left, one);
    // An integer or an atom differs from any other term that is no variable.
    if (const Kinds plain = right.likely & constants; plain != 0 && (left.likely & any_kind) != unbound) {
        jump_unless(other, (plain & right.usual) != 0 ? right.usual : std::bit_floor(plain), right.note.kinds,
                    generally);
        jump_unless(one, variables, left.note.kinds, failure());
    }
    out.place(generally);
    out.move(field(m_.p), address_of(p_));
    out.move(Reg::b, one);
    out.move(Reg::c, other);
    out.call(routine(routines_.unify));
    out.compare(Reg::a, constant(static_cast<std::int64_t>(Verdict::leaves)));
    out.jump_if(If::below, failure());
    out.jump_if(If::equal, trap());
    out.place(done);
    values_.forget_variables();
}

/// Fills the cells above the top of the heap with the functor, if there is one, and some sources.
void Translator::write(std::size_t first, std::size_t count, Cell functor) {
    const std::size_t skipped = functor ? 1 : 0;
    if (functor) out.move(at(Reg::top), constant(functor));
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t operand = first + i;
        if (source_kind(p_[operand]) == Source::fresh) {
            new_variable(operand, static_cast<std::int32_t>(skipped + i));
        } else {
            out.move(at(Reg::top, bytes_of(skipped + i)), values_.locate(term(operand).note));
        }
    }
    out.sum(Reg::top, Reg::top, bytes_of(skipped + count));
}

/// Gives a slot an argument of a term whose tag is known.
void Translator::unpack(std::size_t slot, Note& compound, std::size_t argument) {
    const Reg whole = values_.in_word(compound);
    const std::int32_t first = compound.kinds == kind(Tag::list) ? -tag_of(Tag::list) : 8 - tag_of(Tag::structure);
    out.move(values_.define(slot, unknown), at(whole, first + bytes_of(argument)));
}

Translator::Next Translator::match() {
    const bool is_list = op_at(p_) >= Op::match_list;
    const Tag tag = is_list ? Tag::list : Tag::structure;
    const Cell functor = is_list ? Cell::none() : wide<Cell>(p_ + 2);
    const std::size_t first = is_list ? 2 : 5;
    const std::size_t count = is_list ? 2 : p_[4];
    const Kinds found = classify(1, {kind(tag), unbound, static_cast<Kinds>(nonvariables & ~kind(tag))});
    if (found == 0) return leave();
    if (found == unbound) {
        settle();
        out.sum(Reg::b, Reg::top, tag_of(tag));
        bind(values_.of(slot(1)), Reg::b);
        write(first, count, functor);
        return next_;
    }
    if (found != kind(tag)) return fail();
    if (functor) {
        out.compare(at(values_.in_word(term(1).note), -tag_of(tag)), constant(functor));
        out.jump_if(If::unequal, failure());
    }
    for (std::size_t operand = first; operand < first + count; ++operand) {
        // So many others may have been used since, that the term has lost its register.
        assume(term(1), found, [&] { return trap(); });
        if (source_kind(p_[operand]) == Source::fresh) {
            const bool is_repeated = std::find(p_ + operand, next_, slot_at(slot(operand))) != next_;
            if (is_repeated || live_at(next_)[slot(operand)]) unpack(slot(operand), term(1).note, operand - first);
            continue;
        }
        constexpr std::size_t argument = frame_slots + 2;
        unpack(argument, term(1).note, operand - first);
        const Kinds seen = unit_.seen(p_ + operand).partner;
        unify({values_.of(argument), (seen & any_kind) != 0 ? seen : unknown}, term(operand));
        values_.keep(~Slots() >> (Slots().size() - frame_slots));
    }
    return next_;
}

Translator::Next Translator::build() {
    const bool is_list = op_at(p_) == Op::build_list;
    const Tag tag = is_list ? Tag::list : Tag::structure;
    const std::size_t count = is_list ? 2 : p_[3];
    settle();
    write(is_list ? 1 : 4, count, is_list ? Cell::none() : wide<Cell>(p_ + 1));
    values_.keep(live_at(next_));
    out.sum(values_.define(index_of(next_[-1]), kind(tag)), Reg::top, tag_of(tag) - bytes_of(is_list ? 2 : count + 1));
    return next_;
}

Translator::Next Translator::move() {
    if (source_kind(p_[1]) == Source::fresh) {
        settle();
        new_variables(1, 1);
    }
    Note& source = term(1).note;
    if (source.form == Note::Form::constant) {
        values_.define_known(slot(2), source.form, source.bits);
    } else if (source.slot != slot(2)) {
        const Reg word = values_.in_word(source);
        out.move(values_.define(slot(2), source.kinds), word);
    }
    return next_;
}

/// A short string or a big number is written out. Larger terms are copied in a step.
Translator::Next Translator::load() {
    constexpr std::size_t most_cells = 8;
    const Image& image = *wide<const Image*>(p_ + 1);
    if (!image.front().is_box() || image.size() > most_cells) return step();
    settle();
    spend_step();
    for (std::size_t i = 1; i < image.size(); ++i) out.move(at(Reg::top, bytes_of(i - 1)), constant(image[i]));
    out.sum(values_.define(slot(3), kind(Tag::box)), Reg::top, tag_of(Tag::box));
    out.sum(Reg::top, Reg::top, bytes_of(image.size() - 1));
    return next_;
}

Translator::Next Translator::argument() {
    if (classify(1, {integers}) == 0) return step();
    const Kinds found = classify(2, {kind(Tag::structure), kind(Tag::list)});
    if (found == 0) return step();
    const Reg number = values_.in_word(term(1).note);
    const Reg whole = values_.in_word(term(2).note);
    out.sum(Reg::a, number, -static_cast<std::int32_t>(Cell::of_integer(1).bits));  // the argument's offset
    if (found == kind(Tag::list)) {
        out.move(Reg::b, constant(bytes_of(2)));
    } else {
        out.load_half(Reg::b, at(whole, -tag_of(Tag::structure)));
        out.shift(Shift::right, Reg::b, constant(Cell::arity_shift));
        out.shift(Shift::left, Reg::b, constant(3));
    }
    out.compare(Reg::a, Reg::b);
    out.jump_if(If::not_below, trouble());
    out.apply(Word::add, Reg::a, whole);
    values_.keep(live_at(next_));
    out.move(values_.define(slot(3), unknown),
             at(Reg::a, found == kind(Tag::list) ? -tag_of(Tag::list) : 8 - tag_of(Tag::structure)));
    return next_;
}

}  // namespace cornet::detail::native
