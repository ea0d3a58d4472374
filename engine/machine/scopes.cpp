// The stack of scopes, and the cuts that go through it.
#include <algorithm>

#include "machine/machine.hpp"

namespace cornet::detail {

Scope& Machine::open_scope(Scope::Kind kind, Choice* owner) {
    CORNET_ASSERT(owner >= newest_scope && owner > base() && owner <= choice + 1);
    const Cell serial = Cell::of_integer(static_cast<std::int64_t>(++last_serial));
    fiber->scopes.push_back({kind, owner, serial, nil, 0, Image(&account)});
    newest_scope = owner;
    return fiber->scopes.back();
}

Scope& Machine::push_scope(Scope::Kind kind, Predicate& self) {
    constexpr Control end_and_fail = [](Machine& m, Predicate& /*self*/) {
        m.end_scope(*m.fiber);
        return false;
    };
    push_choice(scope_ends.set(Op::control, end_and_fail, self, 0), frame, slot_at(0), top);
    return open_scope(kind, choice);
}

Scope* Machine::find_scope(Scope::Kind kind, Cell serial) {
    for (auto scope = fiber->scopes.rbegin(); scope != fiber->scopes.rend(); ++scope, fuel.owe(1)) {
        if (scope->serial == serial) return scope->kind == kind ? &*scope : nullptr;
    }
    return nullptr;
}

void Machine::pop_scope() {
    fiber->scopes.pop_back();
    newest_scope = fiber->scopes.empty() ? base() - 1 : fiber->scopes.back().choice;
}

void Machine::end_scope(Fiber& owner) noexcept {
    const Scope& scope = owner.scopes.back();
    if (scope.kind == Scope::Kind::generator) tables->abandon(owner, scope);
    if (scope.kind == Scope::Kind::transaction) {
        if (Transaction* const open = database.transactions.find(scope.number)) database.transactions.roll_back(*open);
    }
    if (scope.kind == Scope::Kind::redirection) {
        const auto earlier = static_cast<std::int64_t>(scope.number);
        if (&owner == fiber) streams.make_current({streams.current().input, earlier});
        owner.streams.output = earlier;
        if (Stream* const capture = streams.with_id(scope.term.as_integer())) streams.forget(*capture);
    }
    if (&owner == fiber) return pop_scope();
    owner.scopes.pop_back();
}

bool Fiber::has_scope(Scope::Kind kind) const { return std::ranges::find(scopes, kind, &Scope::kind) != scopes.end(); }

/// All that can fail comes first. If it does, the exception finds the scopes whole, and runs their handlers itself.
void Machine::cut(Choice* survivor) {
    ListBuilder handlers(*this);
    for (auto scope = fiber->scopes.rbegin(); scope != fiber->scopes.rend() && scope->choice > survivor; ++scope) {
        if (scope->kind == Scope::Kind::cleanup) handlers.add(scope->term);
    }
    if (const Cell list = handlers.finish(); list != nil) {
        interrupt("$run_cleanups"_atom, list);
        fuel.enter_shelter();
    }
    while (newest_scope > survivor) end_scope(*fiber);
    drop_choices(std::min(survivor, choice));
}

/// In a continuation the choice point is gone, and another may have its place.
void Machine::soft_cut(Choice* removed, const Frame* owner) {
    if (removed > choice || removed->frame != owner) return;
    if (removed == choice && removed != newest_scope) return drop_choices(removed - 1);
    removed->alternative = fail_code.data();
}

}  // namespace cornet::detail
