// One budget per engine pays for all the memory that rules can make it take. A charge is refused before anything is
// allocated.
//
// An engine that has run out must still be able to say so, to tidy up and to answer the next query. So the top of the
// budget is a reserve, which opens only once memory is short, and three lines are drawn across it:
//
//     limit                   stacks and other work, which end with their query
//     limit - reserve / 4     clauses that come from a source, so that a full engine can be reloaded
//     limit - reserve / 2     all else that outlasts a query: asserted clauses, tables, globals, streams, engines
//     limit - reserve         everything, while the reserve is closed
//
// However often rules catch the error and go on, they cannot take the room that the next query needs.
//
// What can be worked out again is a cache. It is asked to shrink before a charge is refused.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <memory_resource>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "base/assert.hpp"
#include "base/fuel.hpp"
#include "base/slabs.hpp"

namespace cornet::detail {

/// Containers are always constructed with one of the engine's accounts: `Vector<Cell> cells(&account)`.
template <class T>
using Vector = std::pmr::vector<T>;
using String = std::pmr::string;

class Memory;

/// What memory is spent on. An error names the largest.
enum class Use { work, terms, calls, clauses, atoms, tables, cache, streams, fibers, machine_code };
constexpr std::size_t use_count = 10;

/// The part of the budget that goes to one use.
class Account final : public std::pmr::memory_resource {
public:
    Account(Memory& owner, Use use) : memory(owner), use_(use) {}

    /// A block that clones may come to hold: see shared.hpp. Its charge ends with the refund, and not with its life.
    void* allocate_shared(std::size_t bytes);
    void refund_shared(const void* contents);

    Memory& memory;

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    Use use_;
};

class Memory {
public:
    using Spending = std::array<std::size_t, use_count>;

    /// A query's own budget, which lowers the engine's while the query runs.
    struct Quota {
        std::size_t limit = std::numeric_limits<std::size_t>::max();
        std::size_t reserve = 0;
        const Spending* before = nullptr;  ///< what was spent when the query opened
    };

    /// The lines across the reserve, as the quarters of it that each leaves free.
    enum class Line { work, source, lasting };

    Memory(Fuel& fuel, std::size_t limit) : fuel_(fuel) { set_limit(limit); }
    Memory(const Memory&) = delete;
    Memory& operator=(const Memory&) = delete;

    static std::size_t reserve_of(std::size_t budget) { return std::min(budget / 8, std::size_t{4} << 20); }

    [[nodiscard]] Fuel& fuel() const { return fuel_; }

    void set_limit(std::size_t limit);
    [[nodiscard]] const Quota& quota() const { return quota_; }
    void set_quota(const Quota& quota);

    [[nodiscard]] std::size_t limit() const { return std::min(limit_, quota_.limit); }
    [[nodiscard]] std::size_t used() const { return used_; }
    [[nodiscard]] const Spending& spending() const { return spending_; }
    [[nodiscard]] std::size_t spent_on(Use use) const { return spending_[static_cast<std::size_t>(use)]; }
    [[nodiscard]] std::size_t available(Line line = Line::work) const {
        const std::size_t ceiling = ceilings_[static_cast<std::size_t>(line)];
        return ceiling - std::min(ceiling, used_ + std::max(slabs_->waste(), free_waste()) - free_waste());
    }

    /// The use that has taken the most, of the query's budget if it has one, and how much.
    [[nodiscard]] std::pair<Use, std::size_t> largest_use() const;

    void open_reserve();
    void open_reserve_if_short() {
        if (!reserve_is_open_ && used_ + slabs_->waste() + 2 * reserve_of(limit_) > limit_) open_reserve();
    }
    void close_reserve_if_spare();

    /// Whether `bytes` more would fit below a line, if need be once the cache has shrunk.
    [[nodiscard]] bool has_room(std::size_t bytes, Line line = Line::work) {
        if (used_ + slabs_->waste() + loose_ + bytes > limit_) give_back();
        return bytes < available(line) || make_room(bytes, line);
    }
    /// Runs out of memory unless they would.
    void require(std::size_t bytes, Line line = Line::work) {
        if (!has_room(bytes, line) || (is_checked && is_refused())) out_of_memory(bytes);
    }

    /// For pages, and not blocks. `take` does not ask whether they fit.
    void take(Use use, std::size_t bytes) {
        used_ += bytes;
        spending_[static_cast<std::size_t>(use)] += bytes;
    }
    void refund(Use use, std::size_t bytes) {
        used_ -= bytes;
        spending_[static_cast<std::size_t>(use)] -= bytes;
    }

    /// While one exists, charges may pass the limit by an eighth: the collector must work when memory is full. None
    /// may exist while rules run.
    class Overdraft {
    public:
        explicit Overdraft(Memory& memory) : memory_(memory) { ++memory_.overdrafts_; }
        ~Overdraft() { --memory_.overdrafts_; }
        Overdraft(const Overdraft&) = delete;
        Overdraft& operator=(const Overdraft&) = delete;

    private:
        Memory& memory_;
    };
    [[nodiscard]] bool is_overdrawing() const { return overdrafts_ > 0; }

    /// A shared block that takes the place of one that is paid for already. It is free, unless `pays_for_twins`: rules
    /// must not multiply an engine's memory by the workers that they start.
    void* allocate_twin(std::size_t bytes);
    bool pays_for_twins = false;

    [[nodiscard]] std::size_t shared_bytes() const { return std::reduce(shared_.begin(), shared_.end()); }

    /// For the last holder of a shared block, whichever engine made it.
    void free_shared(const void* contents) noexcept;

    /// For a clone, which now holds exactly the shared blocks that its original does.
    void take_charges_of(const Memory& original);

    /// Frees parts of the cache until `is_enough`, and may not throw. Any charge outside an overdraft can call it.
    std::function<void(const std::function<bool()>& is_enough)> shrink_cache;

    /// A hook of the checked build. Unless it is zero, this counts requests down and the last one is refused.
    std::size_t refusal_in = 0;

    Account work{*this, Use::work};
    Account clauses{*this, Use::clauses};
    Account atoms{*this, Use::atoms};
    Account tables{*this, Use::tables};
    Account streams{*this, Use::streams};
    Account fibers{*this, Use::fibers};

private:
    friend class Account;

    /// The slabs may waste this much before it counts against the budget.
    [[nodiscard]] std::size_t free_waste() const { return limit_ / 16; }
    [[nodiscard]] bool fits_overdraft(std::size_t bytes) const;
    bool make_room(std::size_t bytes, Line line);
    bool is_refused() { return refusal_in > 0 && overdrafts_ == 0 && --refusal_in == 0; }
    void draw_lines();
    void give_back();
    void* allocate(Use use, std::size_t bytes);
    void free(void* block, std::size_t bytes, bool is_from_slabs);

    Fuel& fuel_;
    std::size_t limit_ = 0;
    Quota quota_;
    std::array<std::size_t, 3> ceilings_{};
    std::size_t used_ = 0;
    Spending spending_{};
    Spending shared_{};  ///< the part of that which is for shared blocks
    Slabs::Lease slabs_ = Slabs::lease();
    std::size_t mixed_ = 0;  ///< bytes of small blocks that have come from malloc
    std::size_t loose_ = 0;  ///< bytes of large blocks that malloc has had back, and may still keep in memory
    int overdrafts_ = 0;
    bool reserve_is_open_ = false;
    bool has_slabs_ = false;
};

/// Gives an object back to the account that paid for it.
struct Refund {
    std::pmr::memory_resource* account = nullptr;

    template <class T>
    void operator()(T* object) const {
        std::pmr::polymorphic_allocator<>(account).delete_object(object);
    }
};

template <class T>
using Owned = std::unique_ptr<T, Refund>;

template <class T, class... Arguments>
Owned<T> make_owned(Account& account, Arguments&&... arguments) {
    std::pmr::polymorphic_allocator<> allocator(&account);
    return Owned<T>(allocator.new_object<T>(std::forward<Arguments>(arguments)...), Refund{&account});
}

/// Empties a container and gives its memory back.
template <class Container>
void release(Container& container) {
    Container(container.get_allocator()).swap(container);
}

/// Makes room in a vector, so that the next push cannot fail.
template <class T>
void reserve_one(Vector<T>& items) {
    if (items.size() == items.capacity()) items.reserve(2 * items.size() + 1);
}

}  // namespace cornet::detail
