// The routine for call/N. It finds the predicate in a small cache, and never takes the arguments out of the registers.
#include "native/routines.hpp"

namespace cornet::detail::native {
namespace {

void remember_closure(Machine& m, Cell key, Cell module) noexcept {
    const Cell bare(key.bits & ~(std::uint64_t{Functor::max_arity} << Cell::arity_shift));
    if (!module.is_atom() || (!bare.is_atom() && !bare.is_functor()) || key.as_atom() == ":"_atom) return;
    Module* const home = m.database.find_module(module.as_atom());
    Predicate* const* const found = home != nullptr ? home->by_functor.find(Cell(key.as_functor()).bits) : nullptr;
    if (found == nullptr) return;
    const std::size_t index = (key.bits ^ module.bits) * Closure::multiplier >> Closure::index_shift;
    runner_of(m).closures[index] = {module, key, &(*found)->entry, m.sweeps};
}

}  // namespace

/// call/N, with `extra` arguments after the closure. `a` is the name of the caller's module, and the scratch has the
/// address of the entry of call/N itself, which is left to deal with all that is not in the cache.
void Fragments::write_call_closure(int extra) {
    constexpr Reg goal = value_register(register_arguments);
    constexpr auto structure = static_cast<std::int32_t>(Tag::structure);
    const auto argument = [](int index) { return at(goal, 8 - structure + 8 * index); };
    const auto cached = [](std::size_t offset) { return at(Reg::c, static_cast<std::int64_t>(offset)); };
    const auto unless_structure = [&](Label otherwise) {
        out.sum(Reg::c, goal, -structure);
        out.test(Reg::c, 7);
        out.jump_if(If::not_zero, otherwise);
    };
    const Label plain = out.label();
    const Label keyed = out.label();
    const Label missed = out.label();
    const Label generally = out.label();
    out.move(goal, value_register(0));
    follow_references(goal);
    unless_structure(plain);
    out.move(Reg::b, at(Reg::c));
    out.compare(Reg::b, constant(Cell(":"_atom / 2)));
    out.jump_if(If::unequal, plain);
    out.move(Reg::a, argument(0));
    out.move(goal, argument(1));
    follow_references(Reg::a);
    follow_references(goal);
    out.place(plain);
    out.move(Reg::b, goal);
    unless_structure(keyed);
    out.move(Reg::b, at(Reg::c));
    out.place(keyed);
    out.sum(Reg::b, Reg::b, extra << Cell::arity_shift);

    out.move(Reg::c, Reg::b);
    out.apply(Word::bit_xor, Reg::c, Reg::a);
    out.apply(Word::multiply, Reg::c, constant(Cell(Closure::multiplier)));
    out.shift(Shift::right, Reg::c, constant(Closure::index_shift));
    out.shift(Shift::left, Reg::c, constant(std::countr_zero(sizeof(Closure))));
    out.apply(Word::add, Reg::c, address_of(runner_of(m_).closures.data()));
    out.compare(Reg::a, cached(offsetof(Closure, module)));
    out.jump_if(If::unequal, missed);
    out.compare(Reg::b, cached(offsetof(Closure, key)));
    out.jump_if(If::unequal, missed);
    out.move(Reg::a, cached(offsetof(Closure, sweeps)));
    out.compare(Reg::a, field(m_.sweeps));
    out.move(Reg::a, cached(offsetof(Closure, module)));
    out.jump_if(If::unequal, missed);
    out.move(Reg::a, cached(offsetof(Closure, entry)));

    // The closure's own arguments go in front of the others.
    out.load_half(Reg::b, cached(offsetof(Closure, key)));
    out.shift(Shift::right, Reg::b, constant(Cell::arity_shift));
    for (int own = 0; own + extra <= register_arguments; ++own) {
        const Label more = out.label();
        out.compare(Reg::b, constant(own + extra));
        out.jump_if(If::unequal, more);
        for (int i = 0; i < extra; ++i) {
            const int moved = own == 0 ? i : extra - 1 - i;
            out.move(value_register(own + moved), value_register(1 + moved));
        }
        for (int i = 0; i < own; ++i) out.move(value_register(i), argument(i));
        out.move(Reg::a, at(Reg::a));
        go_through(Door::call);
        out.place(more);
    }
    out.place(generally);
    out.move(Reg::a, at(Reg::stack));
    out.move(Reg::a, at(Reg::a));
    go_through(Door::call);

    out.place(missed);
    for (int i = 0; i <= extra; ++i) out.move(at(Reg::stack, 8 + 8 * i), value_register(i));
    out.move(Reg::c, Reg::a);
    out.move(Reg::a, address_of(reinterpret_cast<const void*>(remember_closure)));
    out.call_host(0);
    for (int i = 0; i <= extra; ++i) out.move(value_register(i), at(Reg::stack, 8 + 8 * i));
    out.jump(generally);
}

}  // namespace cornet::detail::native
