// The answers to one tabled call.
//
// An answer is a row of cells in one array: a key cell for each variable of the call, then one for the value if the
// table aggregates. Constants that fit a cell stand in the row itself. Any other key or value is an image in the
// table's pool, and the row holds its position. While the table grows, an open-addressing hash finds rows by key.
#pragma once

#include "term/image.hpp"

namespace cornet::detail {

/// How a table combines two answers with the same key.
enum class Aggregation : std::uint8_t { none, first, last, min, max, sum, custom };

class Table {
public:
    /// A caller that waits for answers: the image of answer(Answer, Frames, Delays), and how many it has had.
    struct Consumer {
        Image continuation;
        Cell beneficiary;  ///< the handle of the table that the continuation adds to
        std::size_t delivered = 0;
    };

    Table(Account& account, std::uint32_t key_width, Aggregation aggregation);

    /// The cells in an answer.
    [[nodiscard]] std::size_t width() const { return key_width_ + (aggregation_ == Aggregation::none ? 0 : 1); }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Aggregation aggregation() const { return aggregation_; }

    /// Adds or aggregates an answer, and tells whether that changed the table. A custom value replaces the old one.
    /// In a large table answers wait in a batch, so that their cache misses overlap, and count as changes.
    bool add(Store& store, std::span<const Cell> answer);

    /// Adds the answers that wait. To be called before concluding that a consumer has had them all.
    void flush(Store& store);

    /// The row of an answer that has no value, which is added at once if it is new. No answers may be waiting.
    std::size_t row_for(Store& store, std::span<const Cell> answer);

    /// The row that equals one of another table for the same call, or else the number of rows.
    std::size_t row_like(const Table& other, std::size_t row);

    /// Keeps the rows for which `stays` is true, which is asked of each in order.
    void keep_rows(const std::function<bool(std::size_t)>& stays);

    /// The value that an answer's key has so far, or none.
    Cell value_for(Store& store, std::span<const Cell> answer);

    /// Mostly, that gives constants to plain variables.
    bool unify_row(Store& store, std::size_t row, std::span<const Cell> answer) const {
        const Cell* const cells = rows_.data() + row * answer.size();
        for (std::size_t i = 0; i < answer.size(); ++i) {
            const Cell wanted = answer[i];
            const bool is_plain = wanted.has_tag(Tag::reference) && *wanted.address(Tag::reference) == wanted;
            if (!is_plain || cells[i].is_private()) return unify_rest(store, cells, answer, i);
            store.bind_plain(wanted, cells[i]);
        }
        return true;
    }

    // Delivery to consumers. An answer whose value has improved is delivered again.

    void add_consumer(Consumer consumer);
    [[nodiscard]] std::span<Consumer> consumers() { return growth_->consumers; }
    [[nodiscard]] bool has_news_for(const Consumer& consumer) const {
        return consumer.delivered < (aggregation_ == Aggregation::none ? size_ : growth_->changes.size());
    }
    /// The next row for a consumer that has news.
    std::size_t deliver(Consumer& consumer) {
        return aggregation_ == Aggregation::none ? consumer.delivered++ : deliver_change(consumer);
    }

    [[nodiscard]] bool is_complete() const { return growth_ == nullptr; }
    /// Frees all that only a growing table needs.
    void complete() { growth_.reset(); }

    /// What its answers take, once it is complete.
    [[nodiscard]] std::size_t bytes() const { return (rows_.capacity() + pool_.capacity()) * sizeof(Cell); }

    template <class Visit>
    void for_each_image(Visit visit) const {
        visit(rows_);
        visit(pool_);
        if (is_complete()) return;
        visit(growth_->batch);
        for (const Consumer& consumer : growth_->consumers) visit(consumer.continuation);
    }

private:
    /// A place in the hash: a row's number plus one, and more bits of its hash, which spare most looks at the row.
    struct Entry {
        std::uint32_t row = 0;
        std::uint32_t hash = 0;
    };

    struct Growth {
        explicit Growth(Account& account)
            : index(&account), consumers(&account), changes(&account), latest_change(&account), batch(&account) {}

        Vector<Entry> index;  ///< empty while the table is small
        Vector<Consumer> consumers;
        Vector<std::uint32_t> changes;        ///< if it aggregates and has consumers: the rows, as they changed
        Vector<std::uint32_t> latest_change;  ///< for each row, its last place in `changes`
        Vector<Cell> batch;                   ///< answers that wait: a key, a value or none, and a hash
        std::size_t batch_done = 0;           ///< how many of its cells have been added
    };

    /// An answer's key, ready to compare.
    struct Key {
        std::span<const Cell> cells;
        bool is_pooled;
        std::uint32_t hash;
    };

    [[nodiscard]] Cell* row_cells(std::size_t row) { return rows_.data() + row * width(); }
    [[nodiscard]] const Cell* row_cells(std::size_t row) const { return rows_.data() + row * width(); }
    [[nodiscard]] Entry& home_of(std::uint32_t hash) { return growth_->index[hash & (growth_->index.size() - 1)]; }
    [[nodiscard]] std::span<const Cell> pooled(Cell position) const;
    Cell pool(std::span<const Cell> image);
    Key key_of(Store& store, std::span<const Cell> answer) const;
    [[nodiscard]] Key key_of(std::size_t row) const;
    template <std::size_t known_width>
    [[gnu::flatten]] bool add_flat(Store& store, std::span<const Cell> answer);
    bool unify_rest(Store& store, const Cell* cells, std::span<const Cell> answer, std::size_t first) const;
    bool add_any(Store& store, std::span<const Cell> answer, Cell value);
    bool insert(Store& store, const Key& key, Cell value);
    bool has_key(std::size_t row, const Key& key);
    std::size_t find(const Key& key);
    void append(Store& store, const Key& key, Cell value);
    void enter(Entry entry);
    void enter_all();
    void grow_index();
    Cell store_value(Store& store, Cell value);
    Cell restore_value(Store& store, Cell stored) const;
    Cell combine(Store& store, Cell old_value, Cell value) const;
    void note_change(std::size_t row);
    std::size_t deliver_change(Consumer& consumer);

    Vector<Cell> rows_;
    Vector<Cell> pool_;  ///< each image follows its size
    Owned<Growth> growth_;
    std::uint32_t size_ = 0;
    std::uint32_t key_width_;
    Aggregation aggregation_;
};

}  // namespace cornet::detail
