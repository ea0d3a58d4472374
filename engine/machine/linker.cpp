// The first call to a predicate after a change finds its definition, compiles it, and points the predicate's entry
// straight at the code.
#include "compiler/compiler.hpp"
#include "machine/machine.hpp"
#include "machine/scan.hpp"
#include "term/error.hpp"

namespace cornet::detail {
namespace {

bool run_builtin(Machine& m, Predicate& local) {
    Cell* const arguments = m.frame->slots();
    for (Cell& argument : std::span(arguments, local.functor.arity)) argument = argument.deref();
    return local.target->builtin->run(m, arguments) && m.proceed();
}

/// Passes the caller's module along with each meta-argument.
bool qualify_arguments(Machine& m, Predicate& local) {
    for (std::uint32_t rest = local.target->meta_arguments; rest != 0; rest &= rest - 1) {
        Cell& argument = m.frame->slots()[std::countr_zero(rest)];
        argument = as_meta_argument(m, local.module, argument.deref());
    }
    if (local.target->wrapper != nullptr) return local.target->wrapper(m, local);
    m.p = local.target->body;
    return true;
}

/// The call that is being made, as a term.
Cell goal_in_frame(Machine& m, const Predicate& local) {
    const auto [name, arity] = local.functor;
    return arity == 0 ? name : m.compound(name, {m.frame->slots(), arity});
}

bool call_unknown(Machine& m, Predicate& local) {
    if (local.functor == "$unknown"_atom / 1) return existence_error(m, "procedure", m.frame->slots()[0]);
    return call_undefined(m, local.module, goal_in_frame(m, local));
}

/// The hooks that the library calls, such as portray/1, are multifile.
bool is_users(const Predicate& definition) {
    return !definition.module.is_built_in() && !definition.is_foreign() && !definition.multifile;
}

}  // namespace

bool call_undefined(Machine& m, const Module& module, Cell goal) {
    return m.jump("$unknown"_atom, {m.compound(":"_atom, {module.name, goal})});
}

Cell as_meta_argument(Machine& m, Module& caller, Cell term) {
    Module* innermost = &caller;
    if (term.is(":"_atom / 2) && term[0].is_atom()) {
        if (!term[1].is(":"_atom / 2)) return term;
        term = m.strip_module(term, innermost);
    }
    return m.compound(":"_atom, {innermost->name, term});
}

const CodeWord* clause_code(Machine& m, Predicate& definition) {
    if (definition.body != nullptr) return definition.body;
    m.database.read_clauses(definition);
    if (!is_compiled_whole(definition)) return definition.body = scan_state(m, definition).call.code();
    const std::span sample(m.frame->slots(), definition.functor.arity);
    definition.code = m.adopted(compile_predicate(m, m.database, definition, sample), definition);
    return definition.body = definition.code->words.data();
}

// Compiled code never asks whether it is being traced. Instead, tracing starts by undoing the links to the user's
// predicates, so that each call to one comes through `link`, which hands it to the tracer and leaves it unlinked.
void start_tracing(Machine& m) {
    m.fiber->is_traced = true;
    for (const auto& module : m.database.modules()) {
        m.fuel.owe(module->predicates.size());
        for (const auto& predicate : module->predicates) {
            if (is_users(*predicate) && !predicate->users.empty()) m.database.relink(*predicate);
        }
    }
}

bool link(Machine& m, Predicate& local) {
    Predicate* const definition = local.module.resolve(local.functor);
    if (definition == nullptr) return call_unknown(m, local);
    if (m.fiber->is_traced && is_users(*definition))
        return m.jump("$traced"_atom, {m.compound(":"_atom, {local.module.name, goal_in_frame(m, local)})});

    Control control = definition->builtin != nullptr ? run_builtin : definition->control;
    if (control == nullptr) {
        clause_code(m, *definition);
        control = definition->meta_arguments != 0 ? qualify_arguments : definition->wrapper;
    }
    local.place_among_users = definition->users.size();
    definition->users.push_back(&local);
    local.target = definition;
    local.entry =
        control != nullptr ? local.entry_stub.set(Op::control, control, local, local.functor.arity) : definition->body;
    return m.jump(local);
}

}  // namespace cornet::detail
