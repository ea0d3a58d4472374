// Frees the atoms and the retired code that nothing refers to.
#include <algorithm>

#include "machine/collector.hpp"

namespace cornet::detail {
namespace {

class Sweeper {
public:
    explicit Sweeper(Machine& m)
        : m_(m),
          retired_(m.database.retired),
          used_atoms_(m.atoms.size(), &m.account),
          used_code_(retired_.size(), &m.account),
          unvisited_(&m.account) {
        std::ranges::sort(retired_, {}, start_of);
    }

    void run() {
        cells({m_.heap_begin(), m_.top});
        cells({m_.trail.begin<Cell>(), m_.trail_top});
        for_each_root(m_, [&](Cell root) { cell(root); });
        for_each_activation(m_, [&](Frame& /*frame*/, const Word* instruction) { address(instruction); });
        m_.globals.for_each([&](std::uint64_t name, Cell /*holder*/) { cell(Cell(name)); });
        for (const Streams::Alias& alias : m_.streams.aliases()) cell(alias.name);
        for (const Machine::Bag& bag : m_.bags) cells(bag.list);
        if (m_.unwinding) cells(m_.unwinding->ball);
        if (m_.tables) m_.tables->for_each_image([&](std::span<const Cell> image) { cells(image); });
        for (const auto& module : m_.database.modules()) {
            for (const auto& each : module->predicates) predicate(*each);
        }
        while (!unvisited_.empty()) {
            const Code* const reached = unvisited_.back();
            unvisited_.pop_back();
            code(reached);
        }

        m_.atoms.sweep(used_atoms_);
        for (std::size_t i = 0; i < retired_.size(); ++i) {
            if (!used_code_.test(i)) retired_[i].reset();
        }
        std::erase(retired_, nullptr);
        m_.database.retired_bytes = 0;
        m_.liveness_by_address.clear();
    }

private:
    static const Word* start_of(const Owned<Code>& code) { return code->words.data(); }

    void address(const Word* instruction) {
        const auto after = std::ranges::upper_bound(retired_, instruction, {}, start_of);
        if (after == retired_.begin() || instruction >= start_of(after[-1]) + after[-1]->length) return;
        const auto index = static_cast<std::size_t>(after - retired_.begin()) - 1;
        if (!used_code_.test_and_set(index)) unvisited_.push_back(after[-1].get());
    }

    void cell(Cell cell) {
        if (cell.is_atom() || cell.is_functor()) used_atoms_.set(cell.as_atom().index);
        if (cell.is_private())
            address(reinterpret_cast<const Word*>(cell.as_private()));  // NOLINT(performance-no-int-to-ptr)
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
        const auto clause = [&](const Clause& each) {
            cells(each.image());
            code(each.code);
        };
        predicate.clauses.for_each(clause);
        for (const Clause* erased : predicate.clauses.erased()) clause(*erased);
        code(predicate.code.get());
        if (predicate.meta_declaration) cells(*predicate.meta_declaration);
    }

    Machine& m_;
    Vector<Owned<Code>>& retired_;
    Bitmap used_atoms_;
    Bitmap used_code_;
    Vector<const Code*> unvisited_;
};

}  // namespace

void sweep(Machine& m) {
    const Account::Overdraft room_to_work(m.account);
    Sweeper(m).run();
}

}  // namespace cornet::detail
