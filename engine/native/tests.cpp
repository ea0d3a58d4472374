// Instructions that look at terms and jump.
#include "native/translator.hpp"

namespace cornet::detail::native {
namespace {

/// In the table of a `select`: a key of two words, and a label.
constexpr std::size_t entry_words = 3;

Cell key_of(const CodeWord* entry) { return wide<Cell>(entry); }
const CodeWord* case_of(const CodeWord* entry) { return label_target(entry + 2); }

}  // namespace

Translator::Next Translator::select() {
    const Kinds found = classify(1, {kind(Tag::structure), kind(Tag::list), constants | kind(Tag::box), variables});
    if (found == variables) return target(4);
    std::vector<const CodeWord*> taken;
    std::vector<const CodeWord*> untaken;
    for (const CodeWord* entry = p_ + 7; entry != next_; entry += entry_words) {
        const bool is_list = key_of(entry) == Cell("."_atom / 2);
        if (is_list && found == kind(Tag::list)) return enter_case(entry);
        if (is_list || key_of(entry).is_functor() != (found == kind(Tag::structure))) continue;
        (hits(case_of(entry)) > 0 ? taken : untaken).push_back(entry);
    }
    if (found == kind(Tag::list)) return target(5);
    Reg key = values_.in_word(term(1).note);
    if (found == kind(Tag::structure)) {
        out.move(Reg::a, at(key, -static_cast<std::int64_t>(Tag::structure)));
        key = Reg::a;
    }

    const Label others = (hits(target(5)) > 0 ? std::mem_fn(&Translator::later) : std::mem_fn(&Translator::rarely))(
        this, [this, key, untaken] {
            const Label unseen = trap();
            for (const CodeWord* entry : untaken) {
                out.compare(key, constant(key_of(entry)));
                out.jump_if(If::equal, unseen);
            }
            return target(5);
        });
    if (taken.empty()) {
        out.jump(others);
        return nullptr;
    }
    // The commonest case goes straight on, and the others are searched for.
    const auto usual = std::ranges::max_element(taken, {}, [&](const CodeWord* entry) { return hits(case_of(entry)); });
    const CodeWord* const first = *usual;
    taken.erase(usual);
    out.compare(key, constant(key_of(first)));
    out.jump_if(If::unequal, later([this, key, taken, others] {
                    search(key, taken, others);
                    return nullptr;
                }));
    return enter_case(first);
}

/// The cases are in the order of their keys.
void Translator::search(Reg key, std::span<const CodeWord* const> cases, Label otherwise) {
    constexpr std::size_t few = 5;
    if (cases.size() > few) {
        const Label upper = out.label();
        out.compare(key, constant(key_of(cases[cases.size() / 2])));
        out.jump_if(If::not_below, upper);
        search(key, cases.first(cases.size() / 2), otherwise);
        out.place(upper);
        return search(key, cases.subspan(cases.size() / 2), otherwise);
    }
    for (const CodeWord* entry : cases) {
        out.compare(key, constant(key_of(entry)));
        out.jump_if(If::equal, later([this, entry] { return enter_case(entry); }));
    }
    out.jump(otherwise);
}

Translator::Next Translator::enter_case(const CodeWord* entry) {
    const bool is_list = entry == nullptr;
    const CodeWord* const next = is_list ? next_ : case_of(entry);
    const std::size_t arity = is_list ? 2 : key_of(entry).is_functor() ? key_of(entry).as_functor().arity : 0;
    for (std::size_t i = 0; i < arity; ++i) {
        if (live_at(next)[slot(2) + i]) unpack(slot(2) + i, values_.of(slot(1)), i);
    }
    return next;
}

Translator::Next Translator::select_list() {
    const Kinds found = classify(1, {kind(Tag::list), any_kind & ~(variables | kind(Tag::list)), variables});
    if (found == kind(Tag::list)) return enter_case(nullptr);
    if (found == variables) return target(4);
    if (target(5) == target(6)) return target(5);
    out.compare(values_.in_word(term(1).note), constant(nil));
    return branch(If::unequal, target(5), target(6));
}

/// Atoms share their tag with some other constants, and a box may be of several types.
Translator::Next Translator::unless_type() {
    const CodeWord accepted = p_[2];
    constexpr std::array<CodeWord, 8> types_by_tag{
        variable_type, atom_type | fraction_type | handle_type,
        compound_type, float_type,
        variable_type, integer_type | fraction_type | float_type | string_type,
        compound_type, integer_type};
    Kinds holds = 0;
    Kinds fails = 0;
    for (unsigned tag = 0; tag < types_by_tag.size(); ++tag) {
        if ((types_by_tag.at(tag) & ~accepted) == 0) holds |= kind(Tag{tag});
        if ((types_by_tag.at(tag) & accepted) == 0) fails |= kind(Tag{tag});
    }
    const Kinds unready = p_[4] != 0 ? fails & variables : 0;
    const Kinds maybe_atom = kind(Tag::other) & ~(holds | fails);
    const Kinds found = classify(1, {holds, static_cast<Kinds>(fails & ~unready), unready, maybe_atom});
    if (found == 0) return step();
    if (found != maybe_atom) return found == holds ? next_ : target(found == unready ? 4 : 3);
    out.sum(Reg::a, values_.in_word(term(1).note), -static_cast<std::int32_t>(Cell(Atom{0}).bits));
    out.test(Reg::a, 63);
    out.jump_if(If::not_zero, trouble());
    return (accepted & atom_type) != 0 ? next_ : target(3);
}

Translator::Next Translator::unless_constant() {
    out.compare(resolve(term(1)), constant(wide<Cell>(p_ + 2)));
    return branch(If::unequal, target(4), next_);
}

Translator::Next Translator::unless_ordered() {
    const CodeWord accepted = p_[3];
    const bool is_equality = accepted == equal || accepted == (less | greater);
    const Kinds plain = constants | variables;
    const bool is_easy = is_equality ? classify(2, {plain, pointers}) == plain || classify(1, {plain}) != 0
                                     : classify(1, {integers}) != 0 && classify(2, {integers}) != 0;
    if (!is_easy) return step();
    const Reg left = resolve(term(1));
    const Term right = term(2);
    out.compare(left, right.note.form == Note::Form::constant ? values_.locate(right.note) : resolve(right));
    // By the bits of Order that are accepted.
    constexpr std::array holds{If::less, If::equal, If::not_greater, If::greater, If::unequal, If::not_less};
    return branch(!holds.at(accepted - 1), target(4), next_);
}

Translator::Next Translator::if_decided() {
    constexpr Kinds structures = kind(Tag::structure);
    const Kinds left = classify(1, {constants, structures, pointers & ~structures, variables});
    const Kinds right = classify(2, {constants, structures, pointers & ~structures, variables});
    if (left == structures && right == structures) return differ_at_once();
    const Reg word = values_.in_word(term(1).note);
    out.compare(word, values_.locate(term(2).note));
    const bool is_open = left == variables || right == variables || (left != constants && right != constants);
    return branch(If::equal, target(3), is_open ? next_ : target(4));
}

/// As op::differ_at_once, which is left to follow references and to say that the structures may unify.
Translator::Next Translator::differ_at_once() {
    constexpr auto functor = -static_cast<std::int64_t>(Tag::structure);
    const Reg left = values_.in_word(term(1).note);
    const Reg right = values_.in_word(term(2).note);
    const Label unsure = later([this] { return step(); });
    out.move(Reg::a, at(left, functor));
    out.compare(Reg::a, at(right, functor));
    out.jump_if(If::unequal, edge(target(4)));
    out.load_half(Reg::a, at(left, functor));
    out.shift(Shift::right, Reg::a, constant(Cell::arity_shift));
    out.jump_if(If::zero, unsure);
    out.move(Reg::a, at(left, functor + 8));
    out.move(Reg::b, at(right, functor + 8));
    jump_unless(Reg::a, constants, any_kind, unsure);
    jump_unless(Reg::b, constants, any_kind, unsure);
    out.compare(Reg::a, Reg::b);
    out.jump_if(If::equal, unsure);
    return target(4);
}

Translator::Next Translator::order() {
    if (classify(1, {integers}) == 0 || classify(2, {integers}) == 0) return step();
    const Reg left = values_.in_word(term(1).note);
    out.move(Reg::a, constant("="_atom));
    out.compare(left, values_.locate(term(2).note));
    out.move_if(If::less, Reg::a, constant("<"_atom));
    out.move_if(If::greater, Reg::a, constant(">"_atom));
    values_.keep(live_at(next_));
    out.move(values_.define(slot(3), kind(Tag::other)), Reg::a);
    return next_;
}

}  // namespace cornet::detail::native
