// Adding, inspecting and removing clauses.
#include "builtins/clauses.hpp"

#include "builtins/families.hpp"
#include "compiler/compiler.hpp"
#include "machine/scan.hpp"

namespace cornet::detail {

Checked<ClauseParts> split_clause(Machine& m, Module& context, Cell clause) {
    const bool has_keys = clause.is("$keyed"_atom / 2);
    const Cell keys = has_keys ? clause[0] : Cell::none();
    Module* module = &context;
    clause = m.strip_module(has_keys ? clause[1] : clause, module);
    const bool is_rule = clause.is(":-"_atom / 2);
    return Head::in(m, *module, is_rule ? clause[0] : clause).then([&](Head head) -> Checked<ClauseParts> {
        if (!is_rule) return ClauseParts{head, "true"_atom, keys};
        const Cell body = plain_body(m, to_body(m, clause[1]), module->name);
        const bool is_local = head.module == module || body == "true"_atom;
        return ClauseParts{head, is_local ? body : m.compound(":"_atom, {module->name, body}), keys};
    });
}

Functor read_indicator(Machine& m, Cell indicator, Module*& module) {
    indicator = m.strip_module(indicator, module);
    const bool is_grammar = indicator.is("//"_atom / 2);
    if (!is_grammar && !indicator.is("/"_atom / 2)) throw_now(type_error(m, "predicate_indicator", indicator));
    const Cell name = m.strip_module(indicator[0], module);
    if (name.is_variable() || indicator[1].is_variable()) throw_now(instantiation_error(m));
    const std::int64_t arity = expect<std::int64_t>(m, indicator[1]);
    if (arity < 0) throw_now(domain_error(m, "not_less_than_zero", indicator[1]));
    if (arity > Predicate::max_arity) representation_error("max_procedure_arity");
    return expect<Atom>(m, name) / static_cast<std::uint32_t>(arity + (is_grammar ? 2 : 0));
}

Refusal refuse_change(Machine& m, const Predicate& predicate) {
    return permission_error(m, "modify", "static_procedure", m.database.indicator(predicate));
}

void erase_clauses(Machine& m, Predicate& predicate, const std::function<bool(const Clause&)>& doomed) {
    m.fuel.owe(predicate.clauses.size());
    predicate.clauses.for_each_place([&](Place place) {
        if (doomed(predicate.clauses[place])) m.database.erase(predicate, place);
    });
    purge_unseen(m, predicate);
}

namespace {

/// Before a change to a predicate's clauses. A rehearsal may make one only if it is sure to be taken back.
void require_changes(Machine& m, const Module& module, Atom name, const char* ball = "$change") {
    if (m.rehearsal == 0 || m.atoms.is_internal(name)) return;
    const Transaction* const innermost = m.database.transactions.innermost();
    if (innermost == nullptr || !innermost->is_rehearsal || module.is_built_in()) m.require_effects(ball);
}

/// Whether the library's clauses for a predicate would give away an internal name.
bool has_secrets(Machine& m, const Predicate& predicate) {
    if (!predicate.module.is_built_in()) return false;
    bool found = false;
    predicate.clauses.for_each([&](const Clause& clause) {
        m.fuel.burn(clause.size);
        for_each_cell(clause.image(), [&](Cell cell) {
            found = found || ((cell.is_atom() || cell.is_functor()) && m.atoms.is_internal(cell.as_atom()));
        });
    });
    return found;
}

/// The dynamic predicate that a head's clauses belong in, made if there is none.
Checked<Predicate*> dynamic_predicate(Machine& m, const Head& head) {
    require_changes(m, *head.module, head.term.functor().name);
    Predicate* const local = head.module->find(head.term.functor());
    if (local != nullptr && local->dynamic) return local;
    const bool was_defined = local != nullptr && local->defined;
    const Predicate* const standard = was_defined ? nullptr : m.database.reserved(head.term.functor());
    if (standard != nullptr && !head.module->is_built_in()) return refuse_change(m, *standard);
    Predicate& predicate = m.database.define(*head.module, head.term.functor(), false);
    const bool is_new = (!was_defined || predicate.wrapper != nullptr) && predicate.clauses.size() == 0;
    if (!predicate.dynamic && !is_new) return refuse_change(m, predicate);
    predicate.dynamic = true;
    return &predicate;
}

//! assertz(:Clause)
//! asserta(:Clause)
//! assert(:Clause)
//! assertz(:Clause, -Reference)
//! asserta(:Clause, -Reference)
//! assert(:Clause, -Reference)
//  Adds a clause to a dynamic predicate: last, or with asserta first. Calls that are under way do not see it.
template <bool at_front>
bool add_clause(Machine& m, Predicate& self) {
    const Cell reference = self.functor.arity == 2 ? argument(m, 1) : Cell::none();
    if (reference && !reference.is_variable()) return uninstantiation_error(m, reference);
    Checked<ClauseParts> parts = split_clause(m, self.module, argument(m, 0));
    if (parts.is_refused()) return false;
    if (parts->head.term.is("=>"_atom / 2) && parts->body == "true"_atom && !m.flags.iso) {
        const Cell rule = parts->head.qualified(m);
        return m.jump("$assert_matching"_atom,
                      {rule, at_front ? "true"_atom : "false"_atom, reference ? reference : m.variable()});
    }
    return dynamic_predicate(m, parts->head).then([&](Predicate* predicate) {
        purge_unseen(m, *predicate);
        const Place added = m.database.add(*predicate, parts->head.term, parts->body, at_front, {}, parts->keys);
        return (!reference || m.unify(reference, m.database.reference(*predicate, added))) && m.proceed();
    });
}

// '$retract_last'(+Clause): even from a static predicate, if that is its last clause.
bool retract_last(Machine& m, Cell clause) {
    const ClauseParts parts = split_clause(m, m.context(), clause).or_throw();
    Predicate* const predicate = parts.head.module->find(parts.head.term.functor());
    const Place last = predicate != nullptr ? predicate->clauses.last(m.fuel) : nowhere;
    if (last == nowhere || !unify_clause(m, predicate->clauses[last], parts.head.term, parts.body)) return false;
    if (!predicate->dynamic) m.require_effects("$change");
    require_changes(m, predicate->module, predicate->functor.name);
    erase(m, *predicate, last);
    return true;
}

// '$plain_body'(+Body, +Module, -Plain): as a clause of Module would keep it.
bool as_plain_body(Machine& m, Cell body, Atom module, Cell plain) {
    return m.unify(plain, plain_body(m, body, module));
}

//! clause(:Head, ?Body)
//! clause(:Head, ?Body, ?Reference)
//  Head :- Body is a clause. A fact's body is `true`. Under the iso flag, only dynamic predicates can be read.
bool clause(Machine& m, Predicate& self) {
    const Cell body = argument(m, 1);
    const Cell reference = self.functor.arity == 3 ? argument(m, 2) : nil;
    if (self.functor.arity == 3 && !reference.is_variable()) {
        const auto [predicate, place] = m.database.dereference(reference);
        if (predicate == nullptr) return false;
        const auto [name, arity] = predicate->functor;
        const Cell head = arity == 0 ? name : m.compound(name, arity);
        Module* module = &self.module;
        const Cell wanted = m.strip_module(argument(m, 0), module);
        const bool qualify = module != &predicate->module && !wanted.is_callable();
        return unify_clause(m, predicate->clauses[place], head, body) &&
               m.unify(wanted, qualify ? m.compound(":"_atom, {predicate->module.name, head}) : head) && m.proceed();
    }
    Checked<Head> named = Head::in(m, self.module, argument(m, 0));
    if (named.is_refused()) return false;
    const Head head = *named;
    if (!body.is_variable() && !body.is_callable()) return type_error(m, "callable", body);
    Predicate* const definition = head.definition();
    const bool is_strict = m.flags.iso && m.atoms.name(self.functor.name) == "clause";  // '$inspect'/3 ignores the flag
    const bool is_private = definition == nullptr ? m.database.reserved(head.term.functor()) != nullptr
                                                  : !definition->dynamic && (is_strict || definition->is_system() ||
                                                                             has_secrets(m, *definition));
    if (is_private) return permission_error(m, "access", "private_procedure", m.indicator(head.term.functor()));
    const Inspection inspection = self.functor.arity == 3 ? Inspection::refer : Inspection::look;
    return definition != nullptr &&
           inspect(m, *definition, head.term, plain_body(m, body, definition->module.name), reference, inspection);
}

//! retract(:Clause)
//  Removes a clause that unifies with Clause, and the next one on backtracking.
bool retract(Machine& m, Predicate& self) {
    Module* module = &self.module;
    const Cell clause = m.strip_module(argument(m, 0), module);
    const bool is_rule = clause.is(":-"_atom / 2);
    Checked<Head> named = Head::in(m, *module, is_rule ? clause[0] : clause);
    if (named.is_refused()) return false;
    const Head head = *named;
    Predicate* const definition = head.definition();
    if (definition != nullptr && definition->dynamic) {
        require_changes(m, definition->module, definition->functor.name, "$effect");
        const Cell body = is_rule ? plain_body(m, clause[1], definition->module.name) : Cell("true"_atom);
        return inspect(m, *definition, head.term, body, nil, Inspection::retract);
    }
    if (const Predicate* fixed = definition != nullptr ? definition : m.database.reserved(head.term.functor()))
        return refuse_change(m, *fixed);
    return false;
}

//! retractall(:Head)
//  Removes every clause whose head unifies with Head. An unknown predicate becomes dynamic.
void retractall(Machine& m, Head head) {
    Predicate* const inherited = head.definition();
    Predicate& predicate =
        inherited != nullptr && inherited->dynamic ? *inherited : *dynamic_predicate(m, head).or_throw();
    require_changes(m, predicate.module, predicate.functor.name);
    const std::span arguments = head.arguments();
    Cell* const top = m.top;  // each clause's copy is dropped, since this must work when memory is full
    for (Cursor cursor = predicate.clauses.scan(m.fuel, arguments, m.database.generation()); !cursor.at_end();
         m.top = top) {
        m.fuel.burn();
        const Place place = cursor.take(m.fuel, predicate.clauses.seats(), arguments);
        const Store::Trial trial(m);
        if (unify_clause(m, predicate.clauses[place], head.term, m.variable())) m.database.erase(predicate, place);
    }
    purge_unseen(m, predicate);
}

//! erase(+Reference)
//  Removes the clause or record that Reference names. Fails if it is gone already.
bool erase_reference(Machine& m, Cell reference) {
    const auto [predicate, place] = m.database.dereference(reference);
    if (predicate == nullptr) return false;
    if (!predicate->dynamic) return refuse_change(m, *predicate);
    require_changes(m, predicate->module, predicate->functor.name, "$effect");
    erase(m, *predicate, place);
    return true;
}

//! abolish(:Name/Arity)
//  Removes a predicate altogether. Under the iso flag it must be dynamic. Inside transaction/1 or snapshot/1, a
//  dynamic one only loses its clauses.
void abolish(Machine& m, Cell indicator) {
    Module* module = &m.context();
    const Functor functor = read_indicator(m, indicator, module);
    if (const Predicate* standard = m.database.reserved(functor)) throw_now(refuse_change(m, *standard));
    Predicate* const predicate = module->find(functor);
    if (predicate == nullptr || !predicate->defined) return;
    if (!predicate->dynamic && (m.flags.iso || module->is_built_in())) throw_now(refuse_change(m, *predicate));
    m.require_effects();
    erase_clauses(m, *predicate, [](const Clause&) { return true; });
    const Transaction* const keeper = m.database.transactions.keeper_for(*predicate);
    if (keeper == nullptr || keeper->reach == Transaction::Reach::everything) m.database.undefine(*predicate);
}

// '$add_facts'(:Facts): the host's, which no source takes away. A term `Head :- Body` is a fact too.
bool add_facts(Machine& m, Cell facts) {
    Module* module = &m.context();
    for (const Cell fact : List(m, m.strip_module(facts, module))) {
        const Head head = Head::in(m, *module, fact).or_throw();
        Checked<Predicate*> predicate = dynamic_predicate(m, head);
        if (predicate.is_refused()) return false;
        purge_unseen(m, **predicate);
        m.database.add(**predicate, head.term, "true"_atom, false, {"$host"_atom});
    }
    return true;
}

// '$build_index'(:Pattern): for the calls that bind the arguments which are + in Pattern.
bool build_index(Machine& m, Head head) {
    Predicate* const predicate = head.definition();
    if (predicate == nullptr) return existence_error(m, "procedure", m.indicator(head.term.functor()));
    std::uint32_t bound = 0;
    for (std::uint32_t i = 0; i < predicate->functor.arity; ++i) {
        const Cell mode = head.term[i];
        if (mode != "+"_atom && mode != "-"_atom && mode != "?"_atom) return domain_error(m, "argument_mode", mode);
        if (mode == "+"_atom && i < ClauseList::indexed_arguments) bound |= 1U << i;
    }
    if (!is_compiled_whole(*predicate)) predicate->clauses.prepare_for(m.fuel, bound, predicate->functor.arity);
    return true;
}

// '$clause_origin'(+Reference, -Predicate, -File, -Line): Line is 0 for an asserted clause.
bool clause_origin(Machine& m, Cell reference, Cell indicator, Cell file, Cell line) {
    const auto [predicate, place] = m.database.dereference(reference);
    if (predicate == nullptr) return false;
    const SourceLine origin = predicate->clauses[place].origin;
    return m.unify(indicator, m.compound(":"_atom, {predicate->module.name, m.indicator(predicate->functor)})) &&
           m.unify(file, origin.line > 0 ? Cell(origin.file) : nil) && m.unify(line, m.integer(origin.line));
}

}  // namespace

Builtins clause_builtins() {
    static constexpr std::array table{
        control("assert", 1, add_clause<false>),
        control("assertz", 1, add_clause<false>),
        control("asserta", 1, add_clause<true>),
        control("assert", 2, add_clause<false>),
        control("assertz", 2, add_clause<false>),
        control("asserta", 2, add_clause<true>),
        builtin<retract_last>("$retract_last"),
        control("clause", 2, clause),
        control("clause", 3, clause),
        control("$inspect", 3, clause),
        control("retract", 1, retract),
        builtin<retractall>("retractall"),
        builtin<erase_reference>("erase"),
        builtin<abolish>("abolish"),
        builtin<add_facts>("$add_facts"),
        builtin<build_index>("$build_index"),
        builtin<as_plain_body>("$plain_body"),
        builtin<clause_origin>("$clause_origin"),
    };
    return table;
}

}  // namespace cornet::detail
