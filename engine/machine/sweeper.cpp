// Frees the atoms, the retired code, the erased clauses and the engines that nothing refers to.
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

class Sweeper {
public:
    explicit Sweeper(Machine& m)
        : m_(m),
          retired_(retired_code(m)),
          used_atoms_(m.atoms.size(), &m.account),
          used_code_(retired_.size(), &m.account),
          unvisited_code_(&m.account),
          unvisited_coroutines_(&m.account) {
        std::ranges::sort(retired_, {}, start_of);
    }

    /// All that can fail comes before anything is freed.
    void run() {
        mark_running_fiber();
        mark_program();
        for (const Owned<Fiber>& each : m_.fibers()) {
            if (each->coroutine == nullptr && each.get() != m_.fiber) waiting_fiber(*each);
        }
        follow();
        const Vector<Coroutine*> unused = unused_coroutines();

        for (Coroutine* const coroutine : unused) destroy(m_, *coroutine);
        m_.atoms.sweep(used_atoms_);
        free_code();
        m_.liveness_by_address.clear();
        for (const auto& module : m_.database.modules()) {
            for (const auto& each : module->predicates) purge_if_idle(m_, *each);
        }
    }

private:
    static const CodeWord* start_of(const Code* code) { return code->words.data(); }

    void mark_running_fiber() {
        cells({m_.heap_begin(), m_.top});
        cells({m_.stacks->trail.begin<Cell>(), m_.trail_top});
        for_each_root(m_, [&](Cell root) { cell(root); });
        for_each_activation(m_, [&](Frame& /*frame*/, const CodeWord* instruction) { address(instruction); });
        held(*m_.fiber);
        if (!m_.unwinding) return;
        cell(m_.unwinding->ball.constant);
        if (m_.unwinding->ball.image) cells(*m_.unwinding->ball.image);
    }

    /// Its stacks may hold garbage, or be packed. So every word that could be an atom or an address counts as one.
    void waiting_fiber(Fiber& fiber) {
        for (const std::span<const Cell> stack : m_.contents(fiber)) {
            for (const Cell word : stack) {
                cell(word);
                address(std::bit_cast<const CodeWord*>(word));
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
            if (each->has_alias || (each->fiber != nullptr && each->fiber->caller != nullptr)) cell(Cell(handle));
        });
        for (const Atom orphan : m_.orphans) cell(orphan);
        for (const Streams::Alias& alias : m_.streams.aliases()) cell(alias.name);
        if (m_.tables) m_.tables->for_each_image([&](std::span<const Cell> image) { cells(image); });
        for (const auto& module : m_.database.modules()) {
            for (const auto& each : module->predicates) predicate(*each);
        }
    }

    void follow() {
        while (!unvisited_code_.empty() || !unvisited_coroutines_.empty()) {
            if (!unvisited_code_.empty()) {
                code(take_last(unvisited_code_));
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
        const auto is_used = [&](const Coroutine* each) { return used_atoms_.test(each->handle.index); };
        m_.coroutines.for_each([&](std::uint64_t /*handle*/, const Owned<Coroutine>& each) {
            if (!is_used(each.get())) unused.push_back(each.get());
        });
        for (const Coroutine* each : unused) {
            if (each->fiber != nullptr && Machine::has_cleanups(*each->fiber))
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
        const auto after = std::ranges::upper_bound(retired_, instruction, {}, start_of);
        if (after == retired_.begin() || instruction >= start_of(after[-1]) + after[-1]->length) return;
        const auto index = static_cast<std::size_t>(after - retired_.begin()) - 1;
        if (!used_code_.test_and_set(index)) unvisited_code_.push_back(after[-1]);
    }

    void cell(Cell cell) {
        if (cell.is_private(Private::code)) address(cell.as_private<const CodeWord>());
        if (!cell.is_atom() && !cell.is_functor()) return;
        const Atom name = cell.as_atom();
        if (name.index >= m_.atoms.size() || used_atoms_.test_and_set(name.index)) return;
        if (const Owned<Coroutine>* named = m_.coroutines.find(Cell(name).bits))
            unvisited_coroutines_.push_back(named->get());
    }

    void cells(std::span<const Cell> cells) {
        for_each_cell(cells, [this](Cell each) { cell(each); });
    }

    void code(const Code* code) {
        if (code == nullptr) return;
        cells(code->constants);
        for (const auto& image : code->images) cells(*image);
    }

    void predicate(const Predicate& predicate) {
        predicate.clauses.for_each_kept([&](const Clause& each) {
            cells(each.image());
            code(each.code);
        });
        code(predicate.code.get());
        if (predicate.meta_declaration) cells(*predicate.meta_declaration);
    }

    Machine& m_;
    Vector<Code*> retired_;  ///< by address
    Bitmap used_atoms_;
    Bitmap used_code_;
    Vector<const Code*> unvisited_code_;
    Vector<const Coroutine*> unvisited_coroutines_;
};

}  // namespace

void sweep(Machine& m) {
    const Memory::Overdraft room_to_work(m.memory);
    m.fuel.owe(m.memory.used() / Fuel::bytes_per_unit / 4);
    Sweeper(m).run();
}

}  // namespace cornet::detail
