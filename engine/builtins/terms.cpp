// Taking terms apart, building them, and asking about their shape.
#include <algorithm>

#include "builtins/families.hpp"

namespace cornet::detail {
namespace {

Cell name_of(Cell term) { return term.is_compound() ? term.functor().name : term; }

bool make_general(Machine& m, Cell term, UsableName name, Natural arity) {
    return m.unify(term, m.compound(name, arity));
}

bool make_compound(Machine& m, Cell term, UsableName name, List arguments) {
    const Cell made = m.compound(name, arguments.size());
    Cell* next = made.arguments().data();
    for (const Cell argument : arguments) *next++ = argument;
    return m.unify(term, made);
}

//! functor(?Term, ?Name, ?Arity)
//  Term has this name and arity. An atomic term is its own name, with arity 0.
bool functor(Machine& m, Cell term, Cell name, Cell arity) {
    if (!term.is_variable()) {
        return m.unify(name, name_of(term)) && m.unify(arity, m.integer(term.is_compound() ? term.arity() : 0));
    }
    if (name.is_variable() || arity.is_variable()) return instantiation_error(m);
    if (name.is_compound()) return type_error(m, "atomic", name);
    if (Argument<Natural>::from(m, arity).is_refused()) return false;
    if (arity == Cell::of_integer(0)) return m.unify(term, name);
    if (!name.is_atom()) return type_error(m, m.flags.iso ? "atom" : "callable", name);
    return go_on<make_general>(m, term, name, arity);
}

// '$arg'(+N, +Term, ?Argument)
bool arg(Machine& m, std::int64_t n, Cell term, Cell argument) {
    if (!term.is_compound()) return type_error(m, "compound", term);
    if (n < 0) return domain_error(m, "not_less_than_zero", m.integer(n));
    return n >= 1 && n <= term.arity() && m.unify(argument, term[static_cast<std::size_t>(n - 1)]);
}

//! ?Term =.. ?List
//  List is Term's name followed by its arguments.
bool univ(Machine& m, Cell term, Result<List> list) {
    if (!term.is_variable()) {
        const Cell name = name_of(term);
        return m.unify(list, m.list({&name, 1}, term.is_compound() ? m.list(term.arguments()) : nil));
    }
    if (List::of(m, list).is_refused()) return false;
    if (list == nil) return domain_error(m, "non_empty_list", list);
    if (list[1] != nil) return go_on<make_compound>(m, term, list[0], list[1]);
    if (!list[0].is_atomic()) return type_error(m, "atomic", list[0]);
    return m.unify(term, list[0]);
}

//! compound_name_arity(?Compound, ?Name, ?Arity)
//! compound_name_arguments(?Compound, ?Name, ?Arguments)
//  Like functor/3 and =../2, but for compound terms only, `f()` included.
bool compound_name_arity(Machine& m, Cell term, Cell name, Cell arity) {
    if (term.is_atomic()) return type_error(m, "compound", term);
    if (term.is_compound()) return functor(m, term, name, arity);
    return go_on<make_general>(m, term, name, arity);
}

bool compound_name_arguments(Machine& m, Cell term, Cell name, Cell arguments) {
    if (term.is_atomic()) return type_error(m, "compound", term);
    if (term.is_compound()) return m.unify(name, name_of(term)) && m.unify(arguments, m.list(term.arguments()));
    return go_on<make_compound>(m, term, name, arguments);
}

/// Copies a small term straight onto the heap, breadth first. Gives none if it proves large or has attributes.
Cell copy_if_small(Machine& m, Cell term) {
    constexpr std::size_t most_cells = 256;
    Cell* const first = m.top;  // the heap's slack has room, and what is kept is paid for below
    Cell* end = first + 1;
    *first = term;
    const Machine::Trial originals_are_bound_to_copies(m);
    for (Cell* next = first; next != end; ++next) {
        const Cell cell = *next = next->deref();
        if (cell.is_attributed()) return Cell::none();
        if (cell.is_variable() && cell.address() < first) m.bind_plain(cell, *next = Cell(Tag::reference, next));
        if (!cell.is_compound()) continue;
        const std::size_t size = cell.is_list() ? 2 : 1 + cell.arity();
        if (size > static_cast<std::size_t>(first + most_cells - end)) return Cell::none();
        *next = Cell(cell.tag(), end);
        for (std::size_t i = 0; i < size; ++i) *end++ = cell.address()[i];
    }
    if (originals_are_bound_to_copies.trail().empty()) return term;
    return *m.allocate(static_cast<std::size_t>(end - first));
}

//! copy_term(+Term, -Copy)
//! copy_term_nat(+Term, -Copy)
//! duplicate_term(+Term, -Copy)
//  Copy is Term with new variables. copy_term_nat/2 drops their attributes. Only duplicate_term/2 promises to share
//  no ground part, which matters to setarg/3.
template <Saving how>
bool copy_term(Machine& m, Cell term, Cell result) {
    const Cell small = copy_if_small(m, term);
    return m.unify(result, small ? small : is_ground(m, term) ? term : copy(m, term, how));
}

bool duplicate_term(Machine& m, Cell term, Cell result) { return m.unify(result, copy(m, term, Saving::everything)); }

//! term_variables(@Term, -Variables)
//! term_variables(@Term, -Variables, ?Tail)
//  The variables of Term, each once, from left to right.
bool term_variables_onto(Machine& m, Cell term, Cell variables, Cell tail) {
    return m.unify(variables, m.list(variables_of(m, term), tail));
}

bool term_variables(Machine& m, Cell term, Result<List> variables) {
    return term_variables_onto(m, term, variables, nil);
}

//! ground(@Term)
//! is_list(@Term)
//! string(@Term)
//! rational(@Term)
//! cyclic_term(@Term)
//! acyclic_term(@Term)
//  More type tests. An integer is rational.
bool ground(Machine& m, Cell term) { return is_ground(m, term); }
bool is_list(Machine& m, Cell term) { return skip_list(m, term).tail == nil; }
bool is_string(Machine& /*m*/, Cell term) { return term.is_string(); }
bool rational(Machine& /*m*/, Cell term) { return term.is_rational(); }
bool acyclic_term(Machine& m, Cell term) { return cycle_points(m, term).empty(); }
bool cyclic_term(Machine& m, Cell term) { return !acyclic_term(m, term); }

// '$factor_cycles'(+Term, -Skeleton, -Equations)
bool factor(Machine& m, Cell term, Cell skeleton, Cell equations) {
    const Cell factored = acyclic_term(m, term) ? m.compound("@"_atom, {term, nil}) : factor_cycles(m, term);
    return m.unify(skeleton, factored[0]) && m.unify(equations, factored[1]);
}

// '$skip_list'(-Length, +List, -Tail)
bool list_end(Machine& m, Cell length, Cell list, Cell tail) {
    const ListEnd end = skip_list(m, list);
    return m.unify(length, m.integer(end.length)) && m.unify(tail, end.tail);
}

// '$drop'(+Count, +List, -Missing, -Rest): Rest follows the first Count elements, of which Missing are not there.
bool drop(Machine& m, Natural count, Cell list, Cell missing, Cell rest) {
    for (; count > 0 && list.is_list(); --count, m.fuel.burn()) list = list.tail();
    return m.unify(missing, m.integer(count)) && m.unify(rest, list);
}

// '$fresh_list'(+Length, -List)
bool fresh_list(Machine& m, Natural length, Cell list) { return m.unify(list, m.fresh_list(length)); }

//! unify_with_occurs_check(?A, ?B)
//  Unifies A and B, unless that would bind a variable to a term in which it occurs.
bool unify_with_occurs_check(Machine& m, Cell a, Cell b) { return m.unify_finitely(a, b, OccursCheck::fail); }

// '$subsumes'(@General, @Specific, -Wakes): the same as subsumes_term/2, if the goals that it would wake all succeed.
bool subsumes(Machine& m, Cell general, Cell specific, Cell wakes) {
    bool has_woken = false;
    {
        Marks constants(m);
        all_subterms(m, specific, [&](Cell cell) {
            if (cell.is_variable()) constants.mark(cell, Cell::of_private(Private::mark, constants.variables().size()));
            return true;
        });
        const Store::Trial trial(m);
        if (!m.unify(general, specific)) return false;
        has_woken = !m.woken.empty();
    }
    return m.unify(wakes, has_woken ? "true"_atom : "false"_atom);
}

//! @A =@= @B
//  A and B are the same but for the names of their variables. Attributes count.
bool variant(Machine& m, Cell a, Cell b) { return is_variant(m, a, b); }

//! unifiable(@A, @B, -Unifier)
//  Unifier lists the bindings Variable=Value that would make A and B equal.
bool unifiable(Machine& m, Cell a, Cell b, Cell unifier) {
    ListBuilder bindings(m);
    {
        const Store::Trial trial(m);
        const bool is_finite = m.flags.occurs_check != OccursCheck::none;  // only asking is no error
        if (!(is_finite ? m.unify_finitely(a, b, OccursCheck::fail) : m.unify(a, b))) return false;
        for (auto entry = trial.trail().end(); entry != trial.trail().begin();) {
            const Cell variable = *--entry;
            if (variable.is_attributed()) --entry;
            bindings.add(m.compound("="_atom, {variable, *variable.address()}));
        }
    }
    return m.unify(unifier, bindings.finish());
}

//! same_term(@A, @B)
//  A and B are one term in memory, or equal constants.
bool same_term(Machine& m, Cell a, Cell b) { return a == b || (a.is_box() && b.is_box() && same_box(m.fuel, a, b)); }

//! numbervars(+Term, +Start, -End)
//  Binds Term's variables to '$VAR'(Start) up to '$VAR'(End - 1), which print/1 and writeq/1 show as letters.
bool numbervars(Machine& m, Cell term, std::int64_t next, Cell end) {
    for (const Cell variable : variables_of(m, term)) {
        if (variable.is_attributed()) return refuse(m, m.compound("type_error", {m.atom("free_of_attvar"), term}));
        m.bind(variable, m.compound("$VAR"_atom, {m.integer(next++)}));
    }
    return m.unify(end, m.integer(next));
}

/// A hash of all but the arguments. A variable must have been marked with its number.
std::uint64_t own_hash(Machine& m, Cell cell) {
    if (cell.is_box()) {
        m.fuel.burn(cell.payload().size());
        return hash_cells({cell.address(), 1 + cell.payload().size()});
    }
    // A variable's number is hashed as it always has been, since programs store these hashes.
    if (cell.is_private(Private::mark)) return mix(0, cell.as_private() << 6 | (cell.bits & 63));
    if (!cell.is_callable()) return mix(0, cell.bits);
    const std::string_view name = m.atoms.name(cell.functor().name);
    m.fuel.burn(cell.functor().arity + name.size() / Fuel::bytes_per_unit);
    return mix(std::hash<std::string_view>()(name), cell.functor().arity);
}

/// Sharing must not change the hash, so each compound term has its own, which is remembered once any comes round again.
/// A cyclic term has only that of its top. With `only_ground`, a term that has a variable has none.
std::optional<std::uint64_t> hash_of(Machine& m, Cell whole, bool only_ground) {
    struct Step {
        Cell compound;
        std::uint32_t next;
        std::uint64_t hash;
    };
    Vector<Step> path(&m.account);
    WordMap<std::uint64_t> known(&m.account);
    Revisits revisits(m);
    Marks marks(m);
    path.reserve(8);
    bool is_acyclic = false;
    for (Cell term = whole;; term = path.back().compound[path.back().next++]) {
        if (revisits.any() && !std::exchange(is_acyclic, true) && !acyclic_term(m, whole)) {
            return !only_ground || is_ground(m, whole) ? std::optional(own_hash(m, whole)) : std::nullopt;
        }
        if (term.is_variable() && only_ground) return std::nullopt;
        if (term.is_variable()) marks.mark(term, Cell::of_private(Private::mark, marks.variables().size()));
        const std::uint64_t* const found = term.is_compound() && revisits.again(term) ? known.find(term.bits) : nullptr;
        std::uint64_t hash = found != nullptr ? *found : own_hash(m, term.deref());
        if (found == nullptr && term.is_compound() && term.arity() > 0) {
            path.push_back({term, 0, hash});
            continue;
        }
        for (; !path.empty(); path.pop_back()) {
            Step& step = path.back();
            hash = step.hash = mix(std::rotl(step.hash, 1), hash);
            if (step.next < step.compound.arity()) break;
            if (revisits.any() && known.find(step.compound.bits) == nullptr) known.add(step.compound.bits, hash);
        }
        if (path.empty()) return hash;
    }
}

//! variant_hash(@Term, -Hash)
//! term_hash(@Term, -Hash)
//  A 24-bit hash that is the same for variants, and in every run. term_hash/2 leaves it unbound unless Term is ground.
template <bool only_ground>
bool term_hash(Machine& m, Cell term, Cell result) {
    const std::optional<std::uint64_t> hash = hash_of(m, term, only_ground);
    return !hash || m.unify(result, m.integer(*hash >> 40));
}

//! blob(@Term, ?Type)
//  Term is an atom, of Type `text`, or the handle of a `stream`, `clause`, `trie` or `engine`.
bool blob(Machine& m, Cell term, Cell type) {
    if (!term.is_handle()) return term.is_atom() && m.unify(type, m.atom("text"));
    return m.unify(type, m.atom(type_of_handle(m, term)));
}

// '$trie_handle'(-Handle): a new one.
bool trie_handle(Machine& m, Cell handle) { return m.unify(handle, Cell::of_handle(Handle::trie, ++m.last_serial)); }

}  // namespace

Builtins term_builtins() {
    static constexpr std::array table{
        builtin<functor>("functor"),
        builtin<arg>("$arg"),
        builtin<univ>("=.."),
        builtin<compound_name_arity>("compound_name_arity"),
        builtin<compound_name_arguments>("compound_name_arguments"),
        builtin<copy_term<Saving::everything>>("copy_term"),
        builtin<copy_term<Saving::plain>>("copy_term_nat"),
        builtin<duplicate_term>("duplicate_term"),
        builtin<term_variables>("term_variables"),
        builtin<term_variables_onto>("term_variables"),
        builtin<ground>("ground"),
        builtin<is_list>("is_list"),
        builtin<is_string>("string"),
        builtin<rational>("rational"),
        builtin<acyclic_term>("acyclic_term"),
        builtin<cyclic_term>("cyclic_term"),
        builtin<factor>("$factor_cycles"),
        builtin<list_end>("$skip_list"),
        builtin<drop>("$drop"),
        builtin<fresh_list>("$fresh_list"),
        builtin<unify_with_occurs_check>("unify_with_occurs_check"),
        builtin<subsumes>("$subsumes"),
        builtin<variant>("=@="),
        builtin<unifiable>("unifiable"),
        builtin<same_term>("same_term"),
        builtin<numbervars>("numbervars"),
        builtin<term_hash<false>>("variant_hash"),
        builtin<term_hash<true>>("term_hash"),
        builtin<blob>("blob"),
        builtin<trie_handle>("$trie_handle"),
    };
    return table;
}

}  // namespace cornet::detail
