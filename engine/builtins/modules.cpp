// Declaring predicates, importing them, and asking what there is.
#include "base/fault.hpp"
#include "builtins/clauses.hpp"
#include "builtins/families.hpp"
#include "builtins/properties.hpp"
#include "code/disassembler.hpp"
#include "compiler/compiler.hpp"

namespace cornet::detail {
namespace {

/// Calls `declare(module, item, is_incremental)` on each item of a declaration, which may nest commas, lists, modules
/// and `as` with options. The other options change no answers.
template <class Declare>
void for_each_declared(Machine& m, Cell items, Declare declare) {
    if (!cycle_points(m, items).empty()) representation_error("acyclic_term");
    Vector<std::tuple<Module*, Cell, bool>> rest({{&m.context(), items, false}}, &m.account);
    while (!rest.empty()) {
        m.fuel.burn();
        auto [module, item, is_incremental] = rest.back();
        rest.pop_back();
        item = m.strip_module(item, module);
        if (item.is_list() || item.is(","_atom / 2)) {
            rest.insert(rest.end(), {{module, item[1], is_incremental}, {module, item[0], is_incremental}});
        } else if (item.is(m.atom("as") / 2)) {
            const auto is_other = [option = m.atom("incremental")](Cell each) { return each != option; };
            rest.emplace_back(module, item[0], is_incremental || !all_subterms(m, item[1], is_other));
        } else if (item != nil) {
            if (!module->is_built_in()) m.require_effects();
            declare(module, item, is_incremental);
        }
    }
}

//! dynamic(:Indicators)
//  Lets assert and retract change these predicates. A call fails while there are no clauses. With `Indicators as
//  incremental`, incremental tables follow the changes.
//! discontiguous(:Indicators)
//  Lets the clauses of these predicates stand apart in a file.
//! multifile(:Indicators)
//  Lets several files add clauses to these predicates.
template <bool Traits::*property>
void declare(Machine& m, Cell indicators) {
    for_each_declared(m, indicators, [&](Module* module, Cell indicator, bool is_incremental) {
        const Functor functor = read_indicator(m, indicator, module);
        Predicate& predicate = m.database.define(*module, functor, true);
        if (!(predicate.*property)) {
            const bool is_fixed = predicate.has_clauses() && (predicate.is_system() || m.flags.iso);
            if (predicate.is_foreign() || (is_fixed && property == &Predicate::dynamic))
                throw_now(refuse_change(m, predicate));
            predicate.*property = true;
            m.database.relink(predicate);
        }
        if (is_incremental && property == &Predicate::dynamic) predicate.incremental = true;
    });
}

//! meta_predicate(:Heads)
//  Arguments marked with a digit, `:`, `^` or `//` arrive as Module:Term, with the caller's module.
void meta_predicate(Machine& m, Cell heads) {
    for_each_declared(m, heads, [&](Module* module, Cell head, bool /*is_incremental*/) {
        if (!head.is_structure()) throw_now(type_error(m, "compound", head));
        std::uint32_t positions = 0;
        for (std::uint32_t i = 0; i < head.arity(); ++i) {
            if (!head[i].is_atom() && !head[i].is_small_integer())
                throw_now(type_error(m, "meta_argument_specifier", head[i]));
            if (head[i].is_atom() && head[i] != ":"_atom && head[i] != "^"_atom && head[i] != "//"_atom) continue;
            if (i >= std::numeric_limits<std::uint32_t>::digits) representation_error("meta_argument_position");
            positions |= 1U << i;
        }
        Predicate& predicate = m.database.predicate(*module, head.functor());
        m.database.transactions.remember(predicate);
        predicate.meta_declaration = make_owned<Image>(m.memory.clauses, save(m, head, Saving::clause));
        predicate.meta_arguments = positions;
        m.database.relink(predicate);
    });
}

// '$iso'(+Indicators): no user's module may define these.
void reserve_names(Machine& m, Cell indicators) {
    for_each_declared(m, indicators, [&](Module* module, Cell indicator, bool /*is_incremental*/) {
        m.database.predicate(m.database.system(), read_indicator(m, indicator, module)).iso = true;
    });
}

// '$import'(+Into, +From, +Indicator, +Name, -Clash): Clash is `none`, or the module whose predicate of that name Into
// keeps instead. No transaction need take back one that is made on demand.
template <bool is_on_demand>
bool import_from(Machine& m, Atom into, Atom from, Cell indicator, Atom name, Cell clash) {
    Module* origin = &m.module(from);
    const Functor functor = read_indicator(m, indicator, origin);
    Predicate& source = m.database.predicate(*origin, functor);
    Predicate& local = m.database.predicate(m.module(into), name / functor.arity);
    const bool is_taken = local.defined || (local.import != nullptr && !local.import->module.is_built_in());
    if (!is_on_demand) m.database.transactions.remember(local);
    if (!is_taken && local.import != &source) m.database.import(local.module, local.functor, source);
    local.autoloaded = false;
    const Predicate* kept = local.module.resolve(local.functor);
    const bool is_silent = !is_taken || kept == nullptr || kept == origin->resolve(functor) || origin->is_built_in();
    return m.unify(clash, is_silent ? m.atom("none") : kept->module.name);
}

// '$import_on_demand'(+Into, +From, +Indicator): since it can be had again, this import does not keep its module alive.
bool import_on_demand(Machine& m, Atom into, Atom from, Cell indicator) {
    Module* origin = &m.module(from);
    const Functor functor = read_indicator(m, indicator, origin);
    Predicate& local = m.database.predicate(m.module(into), functor);
    const bool is_new = local.import == nullptr;
    const bool is_imported = import_from<true>(m, into, from, indicator, functor.name, m.variable());
    local.autoloaded = is_new;
    return is_imported;
}

// '$module'(+Name, +Parent): makes the module if there is none.
void make_module(Machine& m, Atom name, Atom parent) { m.database.module(name, &m.module(parent)); }

//! strip_module(+Term, -Module, -Plain)
//  Term is Module:Plain, or else Plain in the calling module.
bool strip_module(Machine& m, Cell term, Cell module, Cell plain) {
    Module* innermost = &m.context();
    term = m.strip_module(term, innermost);
    return m.unify(module, innermost->name) && m.unify(plain, term);
}

//! context_module(-Module)
//  The module that this goal is called in.
bool context_module(Machine& m, Cell module) { return m.unify(module, m.context().name); }

// '$modules'(?Name, -Names): the modules but the internal ones, or only Name if that is bound.
bool modules(Machine& m, Cell name, Cell names) {
    ListBuilder list(m);
    const auto add = [&](const Module* module) {
        m.fuel.burn();
        if (module != nullptr && !m.atoms.is_internal(module->name)) list.add(module->name);
    };
    if (name.is_atom()) add(m.database.find_module(name.as_atom()));
    for (const auto& module : m.database.modules().first(name.is_variable() ? m.database.modules().size() : 0)) {
        add(module.get());
    }
    return m.unify(names, list.finish());
}

// '$predicates'(+Module, ?Name, -Indicators): those that the module defines or imports, with this name if it is bound.
bool predicates(Machine& m, Atom module, Cell name, Cell indicators) {
    Module& owner = m.module(module);
    ListBuilder list(m);
    const auto add = [&](const Predicate* each) {
        m.fuel.burn();
        if (each != nullptr && (each->defined || each->import != nullptr)) list.add(m.indicator(each->functor));
    };
    if (name.is_variable()) {
        owner.builtins.for_each([&](std::uint64_t functor, const Builtin* /*entry*/) {
            m.database.predicate(owner, Cell(functor).as_functor());
        });
        for (const auto& each : owner.predicates) {
            if (m.flags.internal_names || !is_internal(m, *each)) add(each.get());
        }
    }
    for (std::uint32_t arity = 0; name.is_atom() && arity <= owner.widest; ++arity)
        add(owner.find(name.as_atom() / arity));
    return m.unify(indicators, list.finish());
}

// '$definition'(:Head, -Module, ?Pattern, -Properties): those of its properties that have the name of Pattern. Fails if
// a call would find no definition.
bool properties(Machine& m, Head head, Cell module, Cell pattern, Cell result) {
    Predicate* const found = head.definition();
    if (found == nullptr) return false;
    Properties list(m, pattern);
    list.add_if(found->dynamic, "dynamic");
    list.add_if(!found->dynamic, "static");
    list.add_if(found->is_system(), "built_in");
    list.add_if(found->is_system(), "system");
    list.add_if(found->is_foreign(), "foreign");
    list.add_if(found->wrapper != nullptr, "tabled");
    list.add_if(found->incremental, "incremental");
    list.add_if(found->multifile, "multifile");
    list.add_if(found->discontiguous, "discontiguous");
    list.add_if(m.database.reserved(found->functor) != nullptr, "iso");
    list.add("meta_predicate",
             [&] { return found->meta_declaration ? *restore(m, *found->meta_declaration) : Cell::none(); });
    list.add("number_of_clauses", [&] {
        m.database.read_clauses(*found);
        return found->is_foreign() ? Cell::none() : m.integer(found->clauses.size());
    });
    list.add("file", [&] { return found->file != nil ? Cell(found->file) : Cell::none(); });
    return m.unify(module, found->module.name) && m.unify(result, list.finish());
}

// '$definition'(:Head, -Module)
bool definition(Machine& m, Head head, Cell module) {
    const Predicate* const found = head.definition();
    return found != nullptr && m.unify(module, found->module.name);
}

// '$may_have_rules'(:Head): fails only if all of its clauses are facts.
bool may_have_rules(Machine& /*m*/, Head head) {
    const Predicate* const found = head.definition();
    return found != nullptr && found->clauses.has_had_rules();
}

// '$is_defined'(+Module, +Name, +Arity): by the program or a library. Under ISO, the hooks that the engine declares in
// `user` do not count until they have clauses.
bool is_defined(Machine& m, Atom module, Atom name, Natural arity) {
    if (arity > Predicate::max_arity) return false;
    const Predicate* const found = m.module(module).resolve(name / static_cast<std::uint32_t>(arity));
    return found != nullptr && !found->is_system() && (!m.flags.iso || !found->multifile || found->has_clauses());
}

// '$disassemble'(:Head, -Listings): one list of instructions for the whole predicate, or one for each rule.
bool disassemble_predicate(Machine& m, Head head, Cell listings) {
    Predicate* const found = head.definition();
    if (found == nullptr) return false;
    m.database.read_clauses(*found);
    ListBuilder list(m);
    const auto add = [&](const Owned<Code>& code) {
        list.add(disassemble(m, *code, [&](const Predicate& called) { return m.indicator(called.functor); }));
    };
    if (found->code != nullptr) {
        add(found->code);
    } else if (is_compiled_whole(*found)) {
        add(compile_predicate(m, m.database, *found, head.arguments()));
    }
    found->clauses.for_each([&](const Clause& clause) {
        if (!is_compiled_whole(*found) && !clause.is_fact) add(compile_rule(m, m.database, *found, clause));
    });
    return m.unify(listings, list.finish());
}

}  // namespace

Builtins module_builtins() {
    static constexpr std::array table{
        builtin<declare<&Predicate::dynamic>>("dynamic"),
        builtin<declare<&Predicate::discontiguous>>("discontiguous"),
        builtin<declare<&Predicate::multifile>>("multifile"),
        builtin<meta_predicate>("meta_predicate"),
        builtin<reserve_names>("$iso"),
        builtin<import_from<false>>("$import"),
        builtin<import_on_demand>("$import_on_demand"),
        builtin<make_module>("$module"),
        builtin<strip_module>("strip_module"),
        builtin<context_module>("context_module"),
        builtin<modules>("$modules"),
        builtin<predicates>("$predicates"),
        builtin<definition>("$definition"),
        builtin<properties>("$definition"),
        builtin<may_have_rules>("$may_have_rules"),
        builtin<is_defined>("$is_defined"),
        builtin<disassemble_predicate>("$disassemble"),
    };
    return table;
}

}  // namespace cornet::detail
