// Frees the atoms, retired code, erased clauses, predicates, modules and engines that nothing refers to.
//
// A definition stays, since rules can always spell its name again. What can go is a predicate that has lost its
// definition or only ever stood for another, a closure that the compiler made, and a module with nothing left in it.
#include <algorithm>
#include <tuple>

#include "machine/collector.hpp"
#include "machine/coroutines.hpp"
#include "machine/scan.hpp"

namespace cornet::detail {
namespace {

Vector<Code*> retired_code(Machine& m) {
    Vector<Code*> all(&m.account);
    for (Code* code = m.database.retired.get(); code != nullptr; code = code->next_retired.get()) all.push_back(code);
    return all;
}

bool is_closure(const Predicate& predicate) { return predicate.module.name == "$closures"_atom; }

bool is_dispensable(const Predicate& each) {
    if (is_closure(each)) return true;
    const bool is_declared = each.defined || each.multifile || each.discontiguous || each.meta_declaration;
    const bool is_scanned =
        each.clauses.has_erased() || (each.scans && (each.scans->is_listed || !each.scans->waiting.empty()));
    return !each.module.is_built_in() && !is_declared && !is_scanned && (each.import == nullptr || each.autoloaded) &&
           each.wrapper == nullptr && !each.was_tabled;
}

/// Memory that holds the stubs or the code of a dispensable predicate, where a fiber may be about to go on.
struct Stubs {
    const void* begin;
    const void* end;
    Predicate* owner;
};

class Sweeper {
public:
    explicit Sweeper(Machine& m)
        : m_(m),
          retired_(retired_code(m)),
          used_atoms_(m.atoms.size(), &m.account),
          used_code_(retired_.size(), &m.account),
          stubs_(&m.account),
          closures_(m.database.find_module("$closures"_atom)),
          unvisited_code_(&m.account),
          unvisited_predicates_(&m.account),
          unvisited_coroutines_(&m.account) {
        std::ranges::sort(retired_, {}, start_of);
    }

    /// All that can fail comes before anything is freed.
    void run() {
        list_dispensable();
        mark_running_fiber();
        mark_program();
        for (const Owned<Fiber>& each : m_.fibers()) {
            if (each->coroutine == nullptr && each.get() != m_.fiber) waiting_fiber(*each);
        }
        follow();
        const Vector<Coroutine*> unused = unused_coroutines();

        ++m_.sweeps;
        for (Coroutine* const coroutine : unused) destroy(m_, *coroutine);
        free_code();
        free_predicates();
        m_.atoms.sweep(used_atoms_);
        m_.liveness_by_address.clear();
    }

private:
    static const CodeWord* start_of(const Code* code) { return code->words.data(); }

    template <class Visit>
    void for_each_predicate(Visit visit) {
        for (const auto& module : m_.database.modules()) {
            for (const auto& each : module->predicates) visit(*each);
        }
    }

    void list_dispensable() {
        m_.coroutines.for_each(
            [](std::uint64_t /*handle*/, const Owned<Coroutine>& each) { each->is_reached = false; });
        for_each_predicate([&](Predicate& each) {
            each.is_reached = false;
            if (!is_dispensable(each)) return;
            stubs_.push_back({&each, &each + 1, &each});
            if (each.scans) stubs_.push_back({each.scans.get(), each.scans.get() + 1, &each});
            if (each.code)
                stubs_.push_back({start_of(each.code.get()), start_of(each.code.get()) + each.code->length, &each});
        });
        std::ranges::sort(stubs_, {}, &Stubs::begin);
    }

    /// That code relies on a name, or that it was autoloaded, is remembered for as long as the module lasts.
    void free_predicates() {
        const auto is_doomed = [&](const Module& module) { return !used_atoms_.test(module.name.index); };
        for_each_predicate([&](Predicate& each) {
            each.is_reached = each.is_reached || ((each.inlined || each.autoloaded) && !is_doomed(each.module));
            if (each.is_reached) used_atoms_.test_and_set(each.functor.name.index);
        });
        m_.database.remove_unreached(is_doomed);
    }

    void mark_running_fiber() {
        cells({m_.heap_begin(), m_.top});
        cells({m_.stacks->trail.begin<Cell>(), m_.trail_top});
        for_each_root(m_, [&](Cell root) { cell(root); });
        for_each_activation(m_, [&](Frame& /*frame*/, const CodeWord* instruction) { address(instruction); });
        held(*m_.fiber);
        reach(m_.callee);
        if (!m_.unwinding) return;
        if (m_.unwinding->ball.shortage) reach(m_.unwinding->ball.shortage->culprit);
        cell(m_.unwinding->ball.constant);
        if (m_.unwinding->ball.image) cells(*m_.unwinding->ball.image);
    }

    /// Its stacks may hold garbage, or be packed. So every word that could be an atom or an address counts as one.
    void waiting_fiber(Fiber& fiber) {
        for (const std::span<const Cell> stack : m_.contents(fiber)) {
            for (const Cell word : stack) {
                cell(word);
                address(word.as_pointer<const CodeWord>());
            }
        }
        address(fiber.control.p);
        held(fiber);
    }

    void held(Fiber& fiber) {
        for (const Scope& scope : fiber.scopes) {
            cell(scope.term);
            cells(scope.solutions);
        }
        fiber.locals.for_each([&](std::uint64_t name, Cell /*holder*/) { cell(Cell(name)); });
    }

    void mark_program() {
        m_.globals.for_each([&](std::uint64_t name, const Global& global) {
            cell(Cell(name));
            if (global.image) cells(*global.image);
        });
        m_.coroutines.for_each([&](std::uint64_t handle, const Owned<Coroutine>& each) {
            if (each->handle.is_atom() || (each->fiber != nullptr && each->fiber->caller != nullptr))
                cell(Cell(handle));
        });
        for (const Cell orphan : m_.orphans) cell(orphan);
        m_.streams.for_each_alias([&](Atom alias) { cell(alias); });
        if (m_.tables) m_.tables->for_each_image([&](std::span<const Cell> image) { cells(image); });
        m_.database.sources.for_each([&](std::uint64_t name, const Owned<Database::Source>& source) {
            cell(Cell(name));
            source->predicates.for_each([&](std::uint64_t /*key*/, const Predicate* each) { reach(each); });
        });
        for (const auto& module : m_.database.modules()) {
            if (module->is_built_in() || module->operators.has_own()) cell(module->name);
        }
        cell("user"_atom);
        m_.database.transactions.for_each_mention([&](const Predicate* each) { reach(each); },
                                                  [&](std::span<const Cell> image) { cells(image); });
        for_each_predicate([&](Predicate& each) {
            if (!is_dispensable(each)) reach(&each);
        });
    }

    void follow() {
        while (!unvisited_code_.empty() || !unvisited_predicates_.empty() || !unvisited_coroutines_.empty()) {
            if (!unvisited_code_.empty()) {
                code(take_last(unvisited_code_));
                continue;
            }
            if (!unvisited_predicates_.empty()) {
                predicate(*take_last(unvisited_predicates_));
                continue;
            }
            const Coroutine& coroutine = *take_last(unvisited_coroutines_);
            cells(coroutine.goal);
            cells(coroutine.posted);
            if (coroutine.fiber != nullptr && coroutine.fiber != m_.fiber) waiting_fiber(*coroutine.fiber);
        }
    }

    template <class T>
    static T take_last(Vector<T>& items) {
        const T last = items.back();
        items.pop_back();
        return last;
    }

    /// One with cleanup handlers is kept, with all that it mentions, until engine_create/3 closes it.
    Vector<Coroutine*> unused_coroutines() {
        Vector<Coroutine*> unused(&m_.account);
        const auto is_used = [](const Coroutine* each) { return each->is_reached; };
        m_.coroutines.for_each([&](std::uint64_t /*handle*/, const Owned<Coroutine>& each) {
            if (!is_used(each.get())) unused.push_back(each.get());
        });
        for (const Coroutine* each : unused) {
            if (each->fiber != nullptr && each->fiber->has_scope(Scope::Kind::cleanup))
                cell(m_.orphans.emplace_back(each->handle));
        }
        follow();
        std::erase_if(unused, is_used);
        return unused;
    }

    /// Takes the list apart, and makes a new one of the code that is in use.
    void free_code() {
        Owned<Code>& list = m_.database.retired;
        const Refund refund = list.get_deleter();
        std::ignore = list.release();
        for (std::size_t i = 0; i < retired_.size(); ++i) {
            Owned<Code> code(retired_[i], refund);
            std::ignore = code->next_retired.release();
            if (!used_code_.test(i)) continue;
            code->next_retired = std::move(list);
            list = std::move(code);
        }
        m_.database.retired_bytes = 0;
    }

    void address(const CodeWord* instruction) {
        const void* const place = instruction;
        const auto later = std::ranges::upper_bound(stubs_, place, {}, &Stubs::begin);
        if (later != stubs_.begin() && place < later[-1].end) return reach(later[-1].owner);
        const auto after = std::ranges::upper_bound(retired_, instruction, {}, start_of);
        if (after == retired_.begin() || instruction >= start_of(after[-1]) + after[-1]->length) return;
        const auto index = static_cast<std::size_t>(after - retired_.begin()) - 1;
        if (!used_code_.test_and_set(index)) unvisited_code_.push_back(after[-1]);
    }

    void reach(const Predicate* each) {
        if (each == nullptr || each->is_reached) return;
        unvisited_predicates_.push_back(each);
        each->is_reached = true;
    }

    void cell(Cell cell) {
        if (cell.is_private(Private::code)) address(cell.as_private<const CodeWord>());
        if (cell.is_handle(Handle::engine)) coroutine(cell);
        const bool is_object = cell.is_handle(Handle::object);
        if (!cell.is_atom() && !cell.is_functor() && !is_object) return;
        const Atom name = is_object ? Atoms::entry_of(cell) : cell.as_atom();
        if (name.index >= m_.atoms.size() || used_atoms_.test_and_set(name.index)) return;
        coroutine(name);
        if (closures_ == nullptr || !m_.atoms.is_internal(name)) return;
        for (std::uint32_t arity = 0; arity <= closures_->widest; ++arity) reach(closures_->find(name / arity));
    }

    void coroutine(Cell name) {
        const Owned<Coroutine>* const named = m_.coroutines.find(name.bits);
        if (named != nullptr && !std::exchange((*named)->is_reached, true))
            unvisited_coroutines_.push_back(named->get());
    }

    void cells(std::span<const Cell> cells) {
        for_each_cell(cells, [this](Cell each) { cell(each); });
    }

    void code(const Code* code) {
        cells(code->constants);
        for (const auto& image : code->images) cells(*image);
        for (const CodeWord* p = start_of(code); p != start_of(code) + code->length;) {
            p = for_each_operand(p, [&](char kind, const CodeWord* operand) {
                if (kind == 'p') reach(wide<const Predicate*>(operand));
            });
        }
    }

    void predicate(const Predicate& predicate) {
        for (const Atom name : {predicate.functor.name, predicate.module.name, predicate.file}) cell(name);
        reach(predicate.import);
        reach(predicate.target);
        predicate.clauses.for_each_kept([&](const Clause& each) {
            cells(each.image());
            cell(each.origin.file);
        });
        predicate.for_each_code([&](const Code& each) { code(&each); });
        if (predicate.meta_declaration) cells(*predicate.meta_declaration);
    }

    Machine& m_;
    Vector<Code*> retired_;  ///< by address
    Bitmap used_atoms_;
    Bitmap used_code_;
    Vector<Stubs> stubs_;  ///< by address
    Module* closures_;
    Vector<const Code*> unvisited_code_;
    Vector<const Predicate*> unvisited_predicates_;
    Vector<const Coroutine*> unvisited_coroutines_;
};

}  // namespace

void sweep(Machine& m) {
    const Memory::Overdraft room_to_work(m.memory);
    m.fuel.owe(m.memory.used() / Fuel::bytes_per_unit / 4);
    put_scans_aside(m);  // which forgets those that have ended
    take_scans_up(*m.fiber);
    for (const auto& module : m.database.modules()) {
        for (const auto& each : module->predicates) purge_unseen(m, *each);
    }
    Sweeper(m).run();
}

}  // namespace cornet::detail
