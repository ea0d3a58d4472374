// The rules' own engines, as SWI-Prolog has them. system/engines.pl builds on these.
#include "builtins/families.hpp"
#include "builtins/helper.hpp"
#include "machine/coroutines.hpp"

namespace cornet::detail {
namespace {

Coroutine* find(Machine& m, Cell handle) {
    const Owned<Coroutine>* const found = m.coroutines.find(handle.bits);
    return found != nullptr ? found->get() : nullptr;
}

Coroutine& get(Machine& m, Cell handle) {
    if (!handle.is_atom() && !handle.is_handle(Handle::engine)) throw_now(type_error(m, "engine", handle));
    Coroutine* const found = find(m, handle);
    if (found == nullptr) throw_now(existence_error(m, "engine", handle));
    return *found;
}

/// One that nobody is running.
Coroutine& waiting(Machine& m, std::string_view action) {
    Coroutine& coroutine = get(m, argument(m, 0));
    m.require_effects();
    if (coroutine.fiber != nullptr && coroutine.fiber->caller != nullptr) {
        throw_now(permission_error(m, action, "engine", coroutine.handle, "it is running"));
    }
    return coroutine;
}

void keep(Machine& m, Image& image, std::initializer_list<Cell> terms) {
    const std::span saved = save_briefly(m, std::span(terms), Saving::everything);
    m.memory.require(sizeof(Fiber) + saved.size_bytes(), Memory::Line::lasting);
    image.assign(saved.begin(), saved.end());
}

// '$engine_create'(?Template, +Goal, ?Engine): an atom for Engine is its alias.
bool create(Machine& m, Cell pattern, Cell goal, Cell engine) {
    if (!engine.is_variable() && !engine.is_atom()) return uninstantiation_error(m, engine);
    if (find(m, engine) != nullptr) return permission_error(m, "create", "engine", engine, "the alias is taken");
    m.require_effects();
    const Cell handle = engine.is_atom() ? engine : Cell::of_handle(Handle::engine, ++m.last_serial);
    auto made = make_owned<Coroutine>(m.memory.fibers, m.memory, handle);
    keep(m, made->goal, {pattern, goal});
    made->streams = m.streams.current();
    m.coroutines.add(handle.bits, std::move(made));
    return m.unify(engine, handle);
}

//! engine_next(+Engine, -Term)
//  Runs Engine to its next solution or engine_yield/1, and gives a copy of that term. Fails when there are no more
//  solutions, and throws what the engine throws. After either, asking again is an existence error.
bool next(Machine& m, Predicate& /*self*/) {
    Coroutine& coroutine = waiting(m, "resume");
    if (coroutine.fiber == nullptr && coroutine.goal.empty()) {
        return existence_error(m, "engine", coroutine.handle, "it has no more answers");
    }
    if (coroutine.is_closing) return permission_error(m, "resume", "engine", coroutine.handle, "it is being destroyed");
    return enter(m, coroutine);
}

//! engine_destroy(+Engine)
//  Cuts what Engine has left to try, runs its cleanup handlers, and frees it. One without an alias is also freed when
//  nothing refers to it.
bool destroy_engine(Machine& m, Predicate& /*self*/) { return shut_down(m, waiting(m, "destroy")); }

//! engine_yield(+Term)
//  Inside an engine, makes engine_next/2 give Term, and goes on when it is next called.
bool yield(Machine& m, Predicate& /*self*/) {
    const Coroutine* const self = m.fiber->coroutine;
    if (self == nullptr || self->is_closing) {
        return permission_error(m, "yield", "term", argument(m, 0), "no engine_next/2 is waiting for it");
    }
    m.require_effects();
    m.proceed();
    return reply(m, argument(m, 0));
}

//! engine_post(+Engine, +Term)
//  Leaves a copy of Term for Engine to fetch. It is an error if an earlier one is still there.
void post(Machine& m, Cell engine, Cell term) {
    Coroutine& coroutine = get(m, engine);
    if (!coroutine.posted.empty())
        throw_now(permission_error(m, "post_to", "engine", engine, "a term is waiting there already"));
    m.require_effects();
    keep(m, coroutine.posted, {term});
}

//! engine_fetch(-Term)
//  Inside an engine, takes the term that engine_post/2,3 has left for it.
bool fetch(Machine& m, Cell term) {
    Coroutine* const self = m.fiber->coroutine;
    if (self == nullptr || self->posted.empty()) {
        const Cell owner = self != nullptr ? self->handle : Cell(m.atom("main"));
        return refuse(m, m.compound("existence_error", {m.atom("term"), m.atom("delivery"), owner}),
                      "use engine_post/2,3");
    }
    m.require_effects();
    const Cell posted = *restore(m, self->posted);
    release(self->posted);
    return m.unify(term, posted);
}

//! engine_self(-Engine)
//  The engine that is running. Fails outside any.
bool self(Machine& m, Cell engine) {
    return m.fiber->coroutine != nullptr && m.unify(engine, m.fiber->coroutine->handle);
}

//! is_engine(@Term)
//  Term is the handle or the alias of an engine that has not been destroyed.
bool is_engine(Machine& m, Cell term) { return find(m, term) != nullptr; }

// '$engines'(-Handles)
bool engines(Machine& m, Cell handles) {
    ListBuilder list(m);
    m.fuel.burn(m.coroutines.size());
    m.coroutines.for_each([&](std::uint64_t handle, const auto& /*coroutine*/) { list.add(Cell(handle)); });
    return m.unify(handles, list.finish());
}

// '$take_orphan'(-Engine): one that nothing refers to, and that has cleanup handlers to run.
bool take_orphan(Machine& m, Cell engine) {
    if (m.orphans.empty() || m.rehearsal != 0) return false;
    const Cell orphan = m.orphans.back();
    m.orphans.pop_back();
    return m.unify(engine, orphan);
}

}  // namespace

Builtins engine_builtins() {
    static constexpr std::array table{
        helper<create, Client{"engine_create", 3}>("$engine_create"),
        control("engine_next", 2, next),
        control("engine_destroy", 1, destroy_engine),
        control("engine_yield", 1, yield),
        builtin<post>("engine_post"),
        builtin<fetch>("engine_fetch"),
        builtin<self>("engine_self"),
        builtin<is_engine>("is_engine"),
        builtin<engines>("$engines"),
        builtin<take_orphan>("$take_orphan"),
    };
    return table;
}

}  // namespace cornet::detail
