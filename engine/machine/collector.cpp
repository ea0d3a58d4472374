#include "machine/collector.hpp"

#include <algorithm>
#include <numeric>

#include "machine/globals.hpp"

namespace cornet::detail {
namespace {

/// What each of the collector's growing lists may take. All together fit the overdraft.
std::size_t scratch_bytes(const Memory& memory) { return std::max(memory.limit() / 128, memory.available() / 8); }

/// One collection of the cells from `from` up. Cells below it count as live and stay where they are.
class Collector {
public:
    Collector(Machine& m, Cell* from)
        : m_(m),
          from_(from),
          marks_(static_cast<std::size_t>(m.top - from), &m.account),
          marks_below_(&m.account),
          unvisited_(&m.account),
          slots_(m.stacks->frames.bytes_below(m.frames_top(m)) / sizeof(Cell), &m.account),
          roots_(&m.account),
          old_values_(&m.account),
          scratch_bytes_(scratch_bytes(m.memory)) {
        marks_below_.reserve(marks_.words().size());
    }

    std::size_t run() {
        std::size_t roots = 0;
        for_each_root(m_, [&](Cell& cell) {
            root(cell);
            ++roots;
        });
        for (Cell* cell : m_.remembered) {
            if (cell < from_) root(*cell);
        }
        roots += static_cast<std::size_t>(m_.trail_top - m_.stacks->trail.begin<Cell>()) / 4;
        try {
            sift_trail();
            mark_old_values();
        } catch (...) {
            // Nothing has moved, but the trail has gaps, and no longer lists every old cell that has changed.
            from_ = m_.top + 1;
            compact_trail();
            m_.old_top = m_.heap_begin();
            throw;
        }

        std::size_t count = 0;
        for (const std::uint64_t word : marks_.words()) {
            marks_below_.push_back(std::exchange(count, count + static_cast<std::size_t>(ones_in(word))));
        }
        Cell* const frames = m_.stacks->frames.begin<Cell>();
        slots_.for_each([&](std::size_t slot) { frames[slot] = moved(frames[slot]); });
        for (const auto& [cell, value] : roots_) *cell = moved(value);
        compact_trail();
        slide();
        m_.pinned = moved(m_.pinned);
        m_.boundary = m_.floor = m_.old_top = m_.top = from_ + count;
        m_.remembered.clear();
        return roots + m_.stacks->frames.bytes_below(std::max(m_.frame, m_.choice->protect)) / 64;
    }

private:
    [[nodiscard]] bool is_collected(Cell cell) const { return cell.is_pointer() && cell.address() >= from_; }
    [[nodiscard]] std::size_t index(const Cell* cell) const { return static_cast<std::size_t>(cell - from_); }
    [[nodiscard]] bool is_live(const Cell* cell) const { return cell < from_ || marks_.test(index(cell)); }

    /// A root may be met twice but must move once. There can be so many slots that they get only a bit each.
    void root(Cell& cell) {
        if (!is_collected(cell)) return;
        if (m_.stacks->frames.contains(&cell)) {
            slots_.set(m_.stacks->frames.bytes_below(&cell) / sizeof(Cell));
        } else {
            roots_.emplace_back(&cell, cell);
        }
        mark(cell);
    }

    /// A reference keeps only the cell that it points to, even inside a structure.
    void mark(Cell pointer) {
        for (;;) {
            const Cell* const first = pointer.address();
            const std::size_t at = index(first);
            std::size_t count = pointer.has_tag(Tag::reference) ? 1 : 2;
            if (pointer.is_structure()) count = marks_.test(at) ? 0 : 1 + first->as_functor().arity;
            if (pointer.is_box()) {
                if (!marks_.test(at)) marks_.set_range(at, at + 1 + first->box_words());
                count = 0;
            }
            pointer = Cell::none();
            while (count-- > 0) {
                if (marks_.test_and_set(at + count) || !is_collected(first[count])) continue;
                if (pointer) put_off(pointer);
                pointer = first[count];
            }
            if (pointer) continue;
            if (unvisited_.empty()) return;
            pointer = unvisited_.back();
            unvisited_.pop_back();
        }
    }

    void put_off(Cell pointer) {
        const bool has_room =
            unvisited_.size() < unvisited_.capacity() || unvisited_.size() * sizeof(Cell) < scratch_bytes_;
        if (has_room) return unvisited_.push_back(pointer);
        has_overflowed_ = true;
    }

    /// A pointer that there was no room to put off is still in a marked cell, so a pass over those finds it again.
    void finish_marking() {
        while (std::exchange(has_overflowed_, false)) {
            std::size_t raw_end = 0;
            marks_.for_each([&](std::size_t at) {
                if (at < raw_end) return;
                if (from_[at].is_header()) raw_end = at + 1 + from_[at].box_words();
                if (is_collected(from_[at])) mark(from_[at]);
            });
        }
    }

    /// Keeps a trail entry that holds an old value: both that value and the cell that it goes back to.
    void keep_old_value(const Cell* entry) {
        if (is_collected(entry[0])) mark(entry[0]);
        if (entry[1].address() >= from_) mark(Cell(Tag::reference, entry[1].address()));
    }

    /// Takes the changed old cells as roots, and blanks the entries that backtracking will not need: those for cells
    /// that it frees anyway, and all but the first for one cell between two choice points.
    void sift_trail() {
        constexpr std::size_t bytes_per_old_value = 64;
        Cell* entry = m_.trail_top;
        WordMap<Cell*> overwritten(&m_.account);
        for (const Choice* choice = m_.choice; entry != m_.stacks->trail.begin<Cell>(); --choice) {
            while (entry != choice->trail) {
                const Cell changed = *--entry;
                if (changed.is_attributed()) --entry;
                if (changed.address() < from_) root(*changed.address());
                // Undoing the binding of a variable that is still to be woken is what cancels the wake-up.
                const bool is_needed = changed.address() < std::max(choice->heap, m_.pinned) ||
                                       (changed.is_attributed() && !m_.woken.empty());
                if (!is_needed) {
                    std::fill_n(entry, changed.is_attributed() ? 2 : 1, Cell::none());
                } else if (!changed.is_attributed()) {
                    continue;
                } else if (Cell** later = overwritten.find(changed.bits)) {
                    std::fill_n(std::exchange(*later, entry), 2, Cell::none());
                } else if ((overwritten.size() + old_values_.size()) * bytes_per_old_value < scratch_bytes_) {
                    overwritten.add(changed.bits, entry);
                } else {
                    keep_old_value(entry);
                }
            }
            overwritten.for_each([&](std::uint64_t /*address*/, Cell* kept) { old_values_.push_back(kept); });
            overwritten.clear();
        }
    }

    /// An old value matters only if its cell is live, which marking another old value may bring about.
    void mark_old_values() {
        constexpr int patient_rounds = 3;
        for (int round = 0;; ++round) {
            const auto mark_if_live = [&](const Cell* entry) {
                if (round < patient_rounds && !is_live(entry[1].address())) return false;
                keep_old_value(entry);
                return true;
            };
            finish_marking();
            if (std::erase_if(old_values_, mark_if_live) == 0) break;
        }
        for (Cell* entry : old_values_) std::fill_n(entry, 2, Cell::none());
    }

    [[nodiscard]] Cell* moved(Cell* cell) const {
        if (cell < from_) return cell;
        const std::size_t word = index(cell) / Bitmap::word_bits;
        return from_ + marks_below_[word] + ones_in(marks_.words()[word] & (Bitmap::bit(index(cell)) - 1));
    }

    [[nodiscard]] Cell moved(Cell cell) const {
        return is_collected(cell) ? Cell(cell.tag(), moved(cell.address())) : cell;
    }

    /// What is left of an old value is live, so only entries for dead cells are references to unmarked cells.
    void compact_trail() {
        Cell* kept = m_.stacks->trail.begin<Cell>();
        const Cell* entry = kept;
        const auto keep_until = [&](const Cell* end) {
            for (; entry != end; ++entry) {
                if (*entry && (!entry->is_variable() || is_live(entry->address()))) *kept++ = moved(*entry);
            }
            return kept;
        };
        for (Choice* choice = m_.stacks->choices.begin<Choice>(); choice <= m_.choice; ++choice) {
            choice->trail = keep_until(choice->trail);
            choice->heap = moved(choice->heap);
        }
        m_.trail_top = keep_until(m_.trail_top);
    }

    void slide() {
        Cell* to = from_;
        std::size_t raw_words = 0;
        const std::span words = marks_.words();
        for (std::size_t word = 0; word < words.size(); ++word) {
            if (raw_words >= Bitmap::word_bits) {
                std::memmove(to, from_ + word * Bitmap::word_bits, Bitmap::word_bits * sizeof(Cell));
                to += Bitmap::word_bits;
                raw_words -= Bitmap::word_bits;
                continue;
            }
            for (std::uint64_t rest = words[word]; rest != 0; rest &= rest - 1) {
                const Cell cell = from_[word * Bitmap::word_bits + static_cast<std::size_t>(std::countr_zero(rest))];
                *to++ = raw_words > 0 ? cell : moved(cell);
                raw_words = raw_words > 0 ? raw_words - 1 : cell.is_header() ? cell.box_words() : 0;
            }
        }
    }

    Machine& m_;
    Cell* from_;
    Bitmap marks_;
    Vector<std::size_t> marks_below_;  ///< for each word of the bitmap
    Vector<Cell> unvisited_;
    Bitmap slots_;                          ///< the roots in frames
    Vector<std::pair<Cell*, Cell>> roots_;  ///< the others, with their values
    Vector<Cell*> old_values_;              ///< trail entries
    std::size_t scratch_bytes_;
    bool has_overflowed_ = false;
};

}  // namespace

std::size_t collect_heap(Machine& m, bool everything) {
    const Memory::Overdraft room_to_work(m.memory);
    ++m.collections;
    release(m.pending);
    release(m.marked);
    release(m.scratch);
    // Each old cell that has changed is a root, which takes room to note. A full collection has no old cells.
    constexpr std::size_t bytes_per_root = 32;
    const std::size_t changed = m.stacks->trail.bytes_below(m.trail_top) / sizeof(Cell) + m.remembered.size();
    everything = everything || changed * bytes_per_root > scratch_bytes(m.memory);
    if (everything) drop_stale_globals(m);
    Cell* const from = everything ? m.heap_begin() : m.old_top;
    m.fuel.owe(static_cast<std::size_t>(m.top - from) / 8);
    return Collector(m, from).run();
}

void collect_if_due(Machine& m) {
    constexpr std::size_t megabyte = std::size_t{1} << 20;
    constexpr std::size_t least_nursery = megabyte / sizeof(Cell);
    Fiber::Collection& plan = m.fiber->collection;
    const auto sweepable = [&] {
        return m.atoms.bytes() + m.database.retired_bytes + m.memory.spent_on(Use::fibers) +
               m.memory.spent_on(Use::machine_code);
    };
    const auto old_cells = [&] { return static_cast<std::size_t>(m.old_top - m.heap_begin()); };

    // The test mode collects at every call, and in full at every other, for as long as that is cheap.
    const bool always = is_checked && m.collects_always;
    const bool testing = always && plan.last_roots < 256;
    // Sweeping looks at everything, so it waits until there is much to gain, or until memory is short.
    const std::size_t usual_step = std::max(m.sweeping.step, std::min(4 * megabyte, m.memory.limit() / 8));
    const std::size_t step =
        std::clamp(m.memory.available() / 2, std::min(usual_step, m.memory.limit() / 128), usual_step);
    const bool sweeping =
        m.sweeping.is_wanted || sweepable() > m.sweeping.left + step || (testing && m.collections % 4096 == 0);
    const bool everything = std::exchange(plan.everything_wanted, false) || sweeping ||
                            old_cells() > std::max(plan.major_at, least_nursery) ||
                            (testing && m.collections % 2 == 0 && old_cells() < 4096);
    // Looking at the roots must cost less than making the cells did.
    const std::size_t room = std::max(m.memory.available() / 2 / sizeof(Cell), m.heap_size() / 16);
    const std::size_t nursery = std::max(16 * plan.last_roots, always ? 0 : std::min(least_nursery, room));
    // Overwriting an old cell again and again fills the trail without touching the heap.
    const std::size_t trail_cells = m.stacks->trail.bytes_below(m.trail_top) / sizeof(Cell);
    if (!everything && !testing && m.heap_size() - old_cells() + trail_cells <= nursery) return;

    plan.last_roots = collect_heap(m, everything);
    if (everything) plan.major_at = m.heap_size() + std::min(2 * m.heap_size(), room);
    if (!sweeping) return;
    m.sweeping = {.left = sweepable()};  // so that a sweep which fails is not tried again at once
    sweep(m);
    m.sweeping = {.left = sweepable(), .step = m.memory.used()};
}

}  // namespace cornet::detail
