#include "tabling/table.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "base/fault.hpp"
#include "term/evaluate.hpp"
#include "term/walk.hpp"

namespace cornet::detail {
namespace {

constexpr std::size_t few_rows = 8;       // up to this many are searched in turn
constexpr std::size_t many_rows = 16384;  // from this many on, they no longer fit the nearest caches
constexpr std::size_t batch_rows = 32;

/// Private cells are not, since a row uses them for positions in the pool.
bool is_inline(Cell cell) { return !cell.is_pointer() && !cell.is_private(); }

std::uint32_t hash_of(std::span<const Cell> cells) {
    return static_cast<std::uint32_t>(mix(hash_cells(cells), 0) >> 32);
}

bool same_cells(std::span<const Cell> a, const Cell* b) {
    std::size_t same = 0;
    while (same < a.size() && a[same] == b[same]) ++same;
    return same == a.size();
}

/// Grows a vector by half at a time, so that a large table wastes less.
[[gnu::noinline]] void grow(Vector<Cell>& cells, std::size_t more) {
    cells.reserve(cells.size() + std::max(more, cells.size() / 2));
}

void make_room(Vector<Cell>& cells, std::size_t more) {
    if (cells.size() + more > cells.capacity()) grow(cells, more);
}

}  // namespace

Table::Table(Account& account, std::uint32_t key_width, Aggregation aggregation)
    : rows_(&account),
      pool_(&account),
      growth_(make_owned<Growth>(account, account)),
      key_width_(key_width),
      aggregation_(aggregation) {}

bool Table::add(Store& store, std::span<const Cell> answer) {
    if (key_width_ == 1) return add_flat<1>(store, answer);
    return key_width_ == 2 ? add_flat<2>(store, answer) : add_flat<0>(store, answer);
}

/// For an answer whose cells all stand in a row. The loops over its key are unrolled, unless `known_width` is 0.
template <std::size_t known_width>
bool Table::add_flat(Store& store, std::span<const Cell> answer) {
    std::array<Cell, 8> cells;
    const std::size_t count = known_width != 0 ? known_width : key_width_;
    const Cell value = aggregation_ == Aggregation::none ? Cell::none() : answer.back().deref();
    bool is_flat = count <= cells.size() && (!value || is_inline(value));
    for (std::size_t i = 0; is_flat && i < count; ++i) is_flat = is_inline(cells[i] = answer[i].deref());
    if (!is_flat) return add_any(store, answer, value);

    const Key key{{cells.data(), count}, false, hash_of({cells.data(), count})};
    if (size_ < many_rows || aggregation_ == Aggregation::custom) return insert(store, key, value);
    Vector<Cell>& batch = growth_->batch;
    make_room(batch, count + 2);
    __builtin_prefetch(&home_of(key.hash));
    for (const Cell cell : key.cells) batch.push_back(cell);
    batch.push_back(value);
    batch.push_back(Cell::of_integer(key.hash));
    if (batch.size() >= batch_rows * (count + 2)) flush(store);
    return true;
}

[[gnu::noinline]] bool Table::add_any(Store& store, std::span<const Cell> answer, Cell value) {
    flush(store);
    return insert(store, key_of(store, answer), value);
}

[[gnu::noinline, gnu::flatten]] void Table::flush(Store& store) {
    Growth& growth = *growth_;
    const std::size_t stride = key_width_ + 2;
    const auto key_at = [&](std::size_t at) {
        const auto hash = static_cast<std::uint32_t>(growth.batch[at + stride - 1].as_integer());
        return Key{{growth.batch.data() + at, key_width_}, false, hash};
    };
    for (std::size_t at = growth.batch_done; at < growth.batch.size(); at += stride) {
        const Entry entry = home_of(key_at(at).hash);
        if (entry.row != 0) __builtin_prefetch(row_cells(entry.row - 1));
    }
    for (std::size_t& at = growth.batch_done; at < growth.batch.size(); at += stride) {
        insert(store, key_at(at), growth.batch[at + key_width_]);
    }
    growth.batch.clear();
    growth.batch_done = 0;
}

bool Table::insert(Store& store, const Key& key, Cell value) {
    const std::size_t row = find(key);
    if (row == size_) {
        append(store, key, value);
    } else {
        if (!value) return false;
        const Cell better = combine(store, restore_value(store, row_cells(row)[key_width_]), value);
        if (!better) return false;
        const Cell stored = store_value(store, better);
        row_cells(row)[key_width_] = stored;
    }
    if (value && !growth_->consumers.empty()) note_change(row);
    return true;
}

/// The value that replaces the old one, or none if that stays.
Cell Table::combine(Store& store, Cell old_value, Cell value) const {
    const bool are_small = value.is_small_integer() && old_value.is_small_integer();
    const auto order = [&] {
        return are_small ? value.as_integer() - old_value.as_integer() : compare(store, value, old_value);
    };
    switch (aggregation_) {
    case Aggregation::min: return order() < 0 ? value : Cell::none();
    case Aggregation::max: return order() > 0 ? value : Cell::none();
    case Aggregation::last: return is_variant(store, value, old_value) ? Cell::none() : value;
    case Aggregation::custom: return value;
    case Aggregation::sum:
        if (are_small) return store.integer(old_value.as_integer() + value.as_integer());
        return or_throw(store, apply(store, "+"_atom / 2, std::array{old_value, value}.data()));
    default: return Cell::none();
    }
}

std::size_t Table::row_for(Store& store, std::span<const Cell> answer) {
    const Key key = key_of(store, answer);
    const std::size_t row = find(key);
    if (row == size_) append(store, key, Cell::none());
    return row;
}

std::size_t Table::row_like(const Table& other, std::size_t row) {
    const std::size_t own = find(other.key_of(row));
    if (own == size_ || aggregation_ == Aggregation::none) return own;
    const Cell value = row_cells(own)[key_width_];
    const Cell theirs = other.row_cells(row)[key_width_];
    const bool are_pooled = value.is_private() && theirs.is_private();
    return (are_pooled ? std::ranges::equal(pooled(value), other.pooled(theirs)) : value == theirs) ? own : size_;
}

void Table::keep_rows(const std::function<bool(std::size_t)>& stays) {
    std::uint32_t kept = 0;
    for (std::size_t row = 0; row < size_; ++row) {
        if (!stays(row)) continue;
        if (kept < row) std::copy_n(row_cells(row), width(), row_cells(kept));
        ++kept;
    }
    if (std::exchange(size_, kept) == kept) return;
    rows_.resize(kept * width());
    std::ranges::fill(growth_->index, Entry());
    if (!growth_->index.empty()) enter_all();
}

Cell Table::value_for(Store& store, std::span<const Cell> answer) {
    const std::size_t row = find(key_of(store, answer));
    return row == size_ ? Cell::none() : restore_value(store, row_cells(row)[key_width_]);
}

bool Table::unify_rest(Store& store, const Cell* cells, std::span<const Cell> answer, std::size_t first) const {
    const Cell* const key = key_width_ > 0 && cells->is_private() ? restore(store, pooled(*cells)) : cells;
    for (std::size_t i = first; i < answer.size(); ++i) {
        if (!store.unify(answer[i], i < key_width_ ? key[i] : restore_value(store, cells[i]))) return false;
    }
    return true;
}

std::span<const Cell> Table::pooled(Cell position) const {
    const Cell* const size = pool_.data() + position.as_private();
    return {size + 1, static_cast<std::size_t>(size->as_integer())};
}

[[gnu::noinline]] Cell Table::pool(std::span<const Cell> image) {
    make_room(pool_, 1 + image.size());
    const Cell position = Cell::of_private(Private::position, pool_.size());
    pool_.push_back(Cell::of_integer(std::ssize(image)));
    pool_.insert(pool_.end(), image.begin(), image.end());
    return position;
}

Cell Table::store_value(Store& store, Cell value) {
    return is_inline(value) ? value : pool(save(store, value, Saving::canonical));
}

Cell Table::restore_value(Store& store, Cell stored) const {
    return stored.is_private() ? *restore(store, pooled(stored)) : stored;
}

Table::Key Table::key_of(Store& store, std::span<const Cell> answer) const {
    Image& inlined = store.scratch;
    inlined.clear();
    for (const Cell cell : answer.first(key_width_)) inlined.push_back(cell.deref());
    const bool is_pooled = !std::ranges::all_of(inlined, is_inline);
    const std::span<const Cell> cells =
        is_pooled ? save_briefly(store, answer.first(key_width_), Saving::canonical) : inlined;
    store.fuel.owe(cells.size() / 8);
    return {cells, is_pooled, hash_of(cells)};
}

Table::Key Table::key_of(std::size_t row) const {
    const bool is_pooled = key_width_ > 0 && row_cells(row)->is_private();
    const std::span<const Cell> cells = is_pooled ? pooled(*row_cells(row)) : std::span(row_cells(row), key_width_);
    return {cells, is_pooled, hash_of(cells)};
}

bool Table::has_key(std::size_t row, const Key& key) {
    const Cell* const cells = row_cells(row);
    if (!key.is_pooled) return same_cells(key.cells, cells);
    return cells->is_private() && pooled(*cells).size() == key.cells.size() &&
           same_cells(key.cells, pooled(*cells).data());
}

/// The row with a key, or else the number of rows.
std::size_t Table::find(const Key& key) {
    const Vector<Entry>& index = growth_->index;
    if (index.empty()) {
        std::size_t row = 0;
        while (row < size_ && !has_key(row, key)) ++row;
        return row;
    }
    const std::size_t mask = index.size() - 1;
    for (std::size_t at = key.hash & mask; index[at].row != 0; at = (at + 1) & mask) {
        if (index[at].hash == key.hash && has_key(index[at].row - 1, key)) return index[at].row - 1;
    }
    return size_;
}

void Table::append(Store& store, const Key& key, Cell value) {
    if (size_ == std::numeric_limits<std::int32_t>::max()) resource_error("table_size");
    const std::size_t quarters = size_ < many_rows ? 2 : 3;
    if (size_ >= few_rows && 4 * std::size_t{size_} >= quarters * growth_->index.size()) grow_index();
    const Cell position = key.is_pooled ? pool(key.cells) : Cell::none();
    const Cell stored = value ? store_value(store, value) : value;
    make_room(rows_, width());
    for (std::size_t i = 0; i < key_width_; ++i) rows_.push_back(key.is_pooled ? position : key.cells[i]);
    if (value) rows_.push_back(stored);
    ++size_;
    if (!growth_->index.empty()) enter({size_, key.hash});
}

void Table::enter(Entry entry) {
    Vector<Entry>& index = growth_->index;
    std::size_t at = entry.hash & (index.size() - 1);
    while (index[at].row != 0) at = (at + 1) & (index.size() - 1);
    index[at] = entry;
}

void Table::enter_all() {
    for (std::uint32_t row = 0; row < size_; ++row) enter({row + 1, key_of(row).hash});
}

/// While the index fits the caches it is kept sparse, since a search then costs what its mispredicted steps do.
[[gnu::noinline]] void Table::grow_index() {
    const std::size_t factor = size_ < many_rows / 4 ? 4 : 2;
    Vector<Entry> old(std::max(factor * growth_->index.size(), 8 * few_rows), growth_->index.get_allocator());
    old.swap(growth_->index);
    for (const Entry entry : old) {
        if (entry.row != 0) enter(entry);
    }
    if (old.empty()) enter_all();
}

void Table::add_consumer(Consumer consumer) {
    for (std::size_t row = 0; aggregation_ != Aggregation::none && growth_->consumers.empty() && row < size_; ++row) {
        note_change(row);
    }
    growth_->consumers.push_back(std::move(consumer));
}

[[gnu::noinline]] void Table::note_change(std::size_t row) {
    Growth& growth = *growth_;
    if (growth.changes.size() == std::numeric_limits<std::uint32_t>::max()) resource_error("table_size");
    growth.latest_change.resize(size_);
    growth.changes.push_back(static_cast<std::uint32_t>(row));
    growth.latest_change[row] = static_cast<std::uint32_t>(growth.changes.size() - 1);
}

/// A change that a later one has overtaken is skipped. The last change never is.
std::size_t Table::deliver_change(Consumer& consumer) {
    const Growth& growth = *growth_;
    while (growth.latest_change[growth.changes[consumer.delivered]] != consumer.delivered) ++consumer.delivered;
    return growth.changes[consumer.delivered++];
}

}  // namespace cornet::detail
