#include "machine/globals.hpp"

namespace cornet::detail {
namespace {

constexpr Cell absent = Cell::of_private(Private::absent);

std::uint64_t key_of(Atom name) { return Cell(name).bits; }

/// A holder is '$global'(Value), which backtracking leaves on the heap.
Cell make_holder(Machine& m, Cell value) {
    const Cell holder = m.compound("$global"_atom, {value});
    m.pin_heap();
    return holder;
}

Cell* place_in(Cell holder) { return holder.arguments().data(); }

/// The engine's own variables are the program's, whoever sets them.
bool is_shared(const Machine& m, Atom name) { return m.fiber->coroutine == nullptr || m.atoms.is_internal(name); }

Cell* local_place(Machine& m, Atom name) {
    const Cell* const holder = m.fiber->locals.find(key_of(name));
    return place_in(holder != nullptr ? *holder : m.fiber->locals.add(key_of(name), make_holder(m, absent)));
}

Image image_in(Machine& m, Fiber& resident, Cell holder) {
    if (&resident == m.fiber) return save(m, holder, Saving::everything);
    const Machine::Visit visit(m, resident);
    return save(m, holder, Saving::everything);
}

/// A query that a host predicate runs sees the local variables of that predicate's caller.
Cell inherited_value(Machine& m, Atom name) {
    for (Fiber* inner = m.fiber; inner->coroutine == nullptr && inner->caller != nullptr; inner = inner->caller) {
        const Cell* const holder = inner->caller->stacks ? inner->caller->locals.find(key_of(name)) : nullptr;
        if (holder == nullptr || (*holder)[0] == absent) continue;
        const Cell value = (*restore(m, image_in(m, *inner->caller, *holder)))[0];
        m.assign_forever(local_place(m, name), value);
        return value;
    }
    return Cell::none();
}

bool may_be_unsaved(const Fiber& owner, const Fiber::Copy& copy, const Global* global) {
    return global != nullptr && copy.version == global->version &&
           (!global->image || copy.mutations != owner.mutations);
}

void save_copy(Machine& m, Fiber& owner, Fiber::Copy& copy, Global* global) {
    if (!may_be_unsaved(owner, copy, global)) return;
    Image now = image_in(m, owner, copy.holder);
    if (!global->image || now != *global->image) {
        global->image = make_owned<Image>(m.account, std::move(now));
        copy.version = global->version = ++m.last_serial;
    }
    copy.mutations = owner.mutations;
}

Fiber::Copy& copy_for(Machine& m, Atom name) {
    Fiber::Copy* const copy = m.fiber->copies.find(key_of(name));
    return copy != nullptr ? *copy : m.fiber->copies.add(key_of(name), {nil, 0, 0});
}

/// Brings the running fiber's copy up to date. No other fiber can change the variable for the rest of this turn.
bool catch_up(Machine& m, Atom name, Global& global) {
    for (Fiber* const other : m.residents()) {
        Fiber::Copy* const theirs = other != m.fiber ? other->copies.find(key_of(name)) : nullptr;
        if (theirs != nullptr) save_copy(m, *other, *theirs, &global);
    }
    if (Fiber::Copy& own = copy_for(m, name); own.version != global.version) {
        if (!global.image) return false;  // it went with a fiber that was lost
        own = {*restore(m, *global.image), global.version, m.fiber->mutations};
        m.pin_heap();
    }
    global.turn = m.turn;
    return true;
}

}  // namespace

Cell global_value(Machine& m, Atom name) {
    const Cell* const local = m.fiber->locals.find(key_of(name));
    if (local != nullptr && (*local)[0] != absent) return (*local)[0];
    if (const Cell inherited = m.fiber->caller != nullptr ? inherited_value(m, name) : Cell::none()) return inherited;
    Global* const global = is_shared(m, name) ? m.globals.find(key_of(name)) : nullptr;
    if (global == nullptr || (global->turn != m.turn && !catch_up(m, name, *global))) return Cell::none();
    return copy_for(m, name).holder[0];
}

void set_global_until_backtracking(Machine& m, Atom name, Cell value) { m.assign(local_place(m, name), value); }

/// It overwrites whichever value is showing, so backtracking still undoes one that b_setval/2 began.
void set_global(Machine& m, Atom name, Cell value) {
    const Cell* const local = m.fiber->locals.find(key_of(name));
    if (!is_shared(m, name) || (local != nullptr && (*local)[0] != absent)) {
        return m.assign_forever(local_place(m, name), value);
    }
    m.globals.reserve_one();
    Fiber::Copy& own = copy_for(m, name);
    if (own.holder == nil) {
        own.holder = make_holder(m, value);
    } else {
        m.assign_forever(place_in(own.holder), value);
    }
    Global* const known = m.globals.find(key_of(name));
    (known != nullptr ? *known : m.globals.add(key_of(name), {})) = {own.version = ++m.last_serial, m.turn, nullptr};
}

void delete_global(Machine& m, Atom name) {
    m.fiber->locals.erase(key_of(name));
    if (!is_shared(m, name)) return;
    m.fiber->copies.erase(key_of(name));
    m.globals.erase(key_of(name));
}

Cell global_names(Machine& m) {
    ListBuilder names(m);
    const auto add = [&](std::uint64_t key, const auto& /*value*/) {
        m.fuel.burn();
        if (!m.atoms.is_internal(Cell(key).as_atom())) names.add(Cell(key));
    };
    m.globals.for_each(add);
    for (Fiber* each = m.fiber; each != nullptr; each = each->coroutine == nullptr ? each->caller : nullptr) {
        each->locals.for_each(add);
    }
    return names.finish();
}

void save_globals(Machine& m, Fiber& resident) {
    resident.copies.for_each(
        [&](std::uint64_t key, Fiber::Copy& copy) { save_copy(m, resident, copy, m.globals.find(key)); });
}

bool are_globals_saved(Machine& m, Fiber& resident) {
    bool are_saved = true;
    resident.copies.for_each([&](std::uint64_t key, const Fiber::Copy& copy) {
        are_saved = are_saved && !may_be_unsaved(resident, copy, m.globals.find(key));
    });
    return are_saved;
}

void drop_stale_globals(Machine& m) {
    m.fiber->copies.for_each([&](std::uint64_t key, Fiber::Copy& copy) {
        const Global* const global = m.globals.find(key);
        if (global == nullptr || global->version != copy.version) copy.holder = nil;
    });
}

}  // namespace cornet::detail
