#include "term/image.hpp"

#include <algorithm>

#include "term/error.hpp"
#include "term/walk.hpp"

namespace cornet::detail {
namespace {

/// Copies breadth first, so that the image itself is the queue of work: cells before `scan` are finished, and those
/// after it still point into the heap.
class Saver {
public:
    /// What to do about a compound term that is met again.
    enum class Sharing { give_up, keep, unfold };

    Saver(Store& store, Image& image, Saving how, Sharing sharing)
        : store_(store),
          image_(image),
          how_(how),
          sharing_(sharing),
          marks_(store),
          revisits_(store),
          saved_(&store.account) {}

    /// False if it gave up.
    [[gnu::flatten]] bool run(std::span<const Cell> terms, std::size_t position) {
        std::size_t scan = image_.size();
        for (const Cell term : terms) translate(term, position++);
        while (scan < image_.size() && !revisits_.any()) {
            const Cell cell = image_[scan];
            if (cell.is_pointer()) translate(cell, scan);
            scan += cell.is_header() ? 1 + cell.box_words() : 1;
        }
        return !revisits_.any();
    }

private:
    void translate(Cell term, std::size_t position) {
        Cell cell = term;
        while (cell.is_variable() && *cell.address() != cell && !is_mark(*cell.address())) cell = *cell.address();
        if (cell.is_variable()) {
            cell = variable(cell, position);
        } else if (cell.is_compound()) {
            cell = compound(cell);
        } else if (cell.is_box()) {
            cell = append(Tag::box, cell.address(), 1 + cell.address()->box_words());
        }
        image_[position] = cell;
    }

    // A variable that has been saved is marked with its place in the image. The mark is a header, which no term can
    // be. The variable may itself be an argument, and then its mark must not be copied: see `append`.
    static bool is_mark(Cell cell) { return cell.is_header(); }

    Cell variable(Cell cell, std::size_t position) {
        if (is_mark(*cell.address())) return Cell(cell.address()->box_words());
        Cell saved = image_pointer(Tag::reference, position);
        if (cell.is_attributed() && how_ == Saving::canonical) throw_now(refuse(store_, attributed_error(cell)));
        if (cell.is_attributed() && how_ == Saving::everything) saved = append(Tag::attributed, cell.address(), 2);
        marks_.mark(cell, Cell::of_header(Box::real, saved.bits));
        return saved;
    }

    Cell attributed_error(Cell culprit) {
        return store_.compound("type_error", {store_.atom("free_of_attvar"), culprit});
    }

    Cell compound(Cell cell) {
        if (sharing_ == Sharing::keep) {
            if (const Cell* known = saved_.find(cell.bits)) return *known;
            saved_.add(cell.bits, image_pointer(cell.tag(), image_.size()));
        }
        if (sharing_ == Sharing::give_up) {
            revisits_.again(cell);
        } else {
            store_.fuel.burn();
        }
        return append(cell.tag(), cell.address(), cell.is_list() ? 2 : 1 + cell.arity());
    }

    Cell append(Tag tag, const Cell* cells, std::size_t count) {
        if (count > Agenda::many_arguments) store_.fuel.burn(count);
        const Cell pointer = image_pointer(tag, image_.size());
        if (tag == Tag::box) image_.insert(image_.end(), cells, cells + count);
        for (const Cell& cell : std::span(cells, tag == Tag::box ? 0 : count)) {
            image_.push_back(is_mark(cell) ? Cell(Tag::reference, &cell) : cell);
        }
        return pointer;
    }

    Store& store_;
    Image& image_;
    Saving how_;
    Sharing sharing_;
    Marks marks_;
    Revisits revisits_;
    WordMap<Cell> saved_;
};

/// Makes the image that a Saver would, for the many terms that are small and have no boxes and no attributes. False,
/// with nothing changed, for any others.
bool save_small(std::span<const Cell> terms, Image& image, std::size_t position) {
    std::array<Cell, 96> cells;
    std::array<std::array<Cell, 2>, 8> variables;  // each with what it is saved as
    std::size_t known = 0;
    std::size_t end = terms.size();
    if (end > cells.size()) return false;
    const auto place = [&, size = image.size()](std::size_t i) {
        return i < terms.size() ? position + i : size + i - terms.size();
    };
    for (std::size_t i = 0; i < end; ++i) {
        const Cell cell = cells[i] = (i < terms.size() ? terms[i] : cells[i]).deref();
        if (!cell.is_pointer()) continue;
        if (cell.is_compound()) {
            const std::size_t count = cell.is_list() ? 2 : 1 + cell.arity();
            if (count > cells.size() - end) return false;
            cells[i] = image_pointer(cell.tag(), place(end));
            for (const volatile Cell& part : std::span(cell.address(), count))
                cells[end++].bits = part.bits;  // no memmove
            continue;
        }
        std::size_t seen = 0;
        while (seen < known && variables[seen][0] != cell) ++seen;
        if (!cell.has_tag(Tag::reference) || seen == variables.size()) return false;
        if (seen == known) variables[known++] = {cell, image_pointer(Tag::reference, place(i))};
        cells[i] = variables[seen][1];
    }
    image.insert(image.end(), cells.begin() + terms.size(), cells.begin() + end);
    for (std::size_t i = 0; i < terms.size(); ++i) image[position + i] = cells[i];
    return true;
}

}  // namespace

void save_into(Store& store, std::span<const Cell> terms, Image& image, std::size_t position, Saving how) {
    const std::size_t size = image.size();
    try {
        if (save_small(terms, image, position)) return store.fuel.burn((image.size() - size) / 4);
        if (Saver(store, image, how, Saver::Sharing::give_up).run(terms, position)) return;
        image.resize(size);
        if (how == Saving::clause || how == Saving::canonical) {
            for (const Cell term : terms) {
                if (!cycle_points(store, term).empty()) representation_error("acyclic_term");
            }
        }
        Saver(store, image, how, how == Saving::canonical ? Saver::Sharing::unfold : Saver::Sharing::keep)
            .run(terms, position);
    } catch (...) {
        image.resize(size);
        std::fill_n(image.begin() + static_cast<std::ptrdiff_t>(position), terms.size(), nil);
        throw;
    }
}

Image save(Store& store, Cell term, Saving how) {
    constexpr std::size_t usual_size = 32;
    Image image(&store.account);
    image.reserve(usual_size);
    image.push_back(nil);
    save_into(store, {&term, 1}, image, 0, how);
    return image;
}

std::span<const Cell> save_briefly(Store& store, std::span<const Cell> terms, Saving how) {
    store.scratch.clear();
    for (std::size_t i = 0; i < terms.size(); ++i) store.scratch.push_back(nil);
    save_into(store, terms, store.scratch, 0, how);
    return store.scratch;
}

Cell* restore(Store& store, std::span<const Cell> image) {
    Cell* const cells = store.allocate(image.size());
    const std::uint64_t base = Cell(Tag::reference, cells).bits;
    for (std::size_t i = 0; i < image.size(); ++i) {
        const Cell cell = image[i];
        cells[i] = Cell(cell.bits + (cell.is_pointer() ? base : 0));
        if (cell.is_header()) [[unlikely]] {
            std::copy_n(&image[i + 1], cell.box_words(), cells + i + 1);
            i += cell.box_words();
        }
    }
    return cells;
}

Cell copy(Store& store, Cell term, Saving how) {
    term = term.deref();
    return term.is_atomic() ? term : *restore(store, save_briefly(store, {&term, 1}, how));
}

[[gnu::noinline]] std::uint64_t hash_of_box(const Cell* header) {
    constexpr std::size_t hashed_words = 256;
    const std::span words(header, 1 + header->box_words());
    if (words.size() <= hashed_words) return hash_cells(words);
    return mix(hash_cells(words.first(hashed_words)), hash_cells(words.last(hashed_words)));
}

}  // namespace cornet::detail
