// An image is a term stored off the heap: the same cells, with each pointer replaced by its offset from the image's
// start. Clauses, findall results, table entries and exceptions all use it. Restoring one is a single linear pass.
#pragma once

#include <span>

#include "term/store.hpp"

namespace cornet::detail {

using Image = Vector<Cell>;

/// What saving does with attributed variables and with shared or cyclic structure.
enum class Saving {
    everything,  ///< keeps both
    plain,       ///< drops attributes
    clause,      ///< drops attributes, and a cycle is an error
    canonical,   ///< variants get equal images; attributes and cycles are errors
};

/// Saves `terms` in the cells of `image` that start at `position`, and appends whatever they point to.
void save_into(Store& store, std::span<const Cell> terms, Image& image, std::size_t position, Saving how);

/// An image whose first cell is the term.
Image save(Store& store, Cell term, Saving how);

/// An image of some terms that lasts until this is next called.
std::span<const Cell> save_briefly(Store& store, std::span<const Cell> terms, Saving how);

/// Copies an image to the heap, and returns where its first cell went.
Cell* restore(Store& store, std::span<const Cell> image);

/// A copy of a term with new variables.
Cell copy(Store& store, Cell term, Saving how);

/// A pointer as an image holds it.
constexpr Cell image_pointer(Tag tag, std::size_t position) {
    return Cell(position * sizeof(Cell) + static_cast<std::uint64_t>(tag));
}

/// The cells that a pointer inside an image refers to.
inline const Cell* image_target(const Cell* image, Cell pointer) { return image + pointer.bits / sizeof(Cell); }

/// Calls `visit` on each cell of an image, or of a stretch of heap, but not on the raw words in its boxes.
template <class Visit>
void for_each_cell(std::span<const Cell> cells, Visit visit) {
    for (std::size_t i = 0; i < cells.size(); i += cells[i].is_header() ? 1 + cells[i].box_words() : 1) visit(cells[i]);
}

/// Hashes the bits of some cells. Never zero.
inline std::uint64_t hash_cells(std::span<const Cell> cells) {
    std::uint64_t hash = 0;
    for (const Cell cell : cells) hash = mix(hash, cell.bits);
    return hash | 1;
}

/// Hashes a box, on the heap or in an image. It reads only the ends of a long one, and so needs no fuel.
std::uint64_t hash_of_box(const Cell* header);

}  // namespace cornet::detail
