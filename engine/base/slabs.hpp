// Small blocks, kept apart by size.
//
// malloc mixes sizes, so after a million clauses are retracted the few that remain hold on to every page, and nobody
// can tell how much. A slab has blocks of one size only. It goes back to the system when its last block is freed, and
// what is wasted until then is known, so the budget can count it.
//
// Only their own engine uses the slabs, and takes no lock. But a clone may be the last to hold one of their blocks. It
// sends that back for the engine to free; and slabs whose engine has gone last until every block is back.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>

#include "platform/pages.hpp"

namespace cornet::detail {

class Slabs {
public:
    static constexpr std::size_t largest_block = std::size_t{16} << 10;

    struct Leave {
        void operator()(Slabs* slabs) const { slabs->leave(); }
    };
    using Lease = std::unique_ptr<Slabs, Leave>;
    static Lease lease() { return Lease(new Slabs); }

    /// Reserves address space for `bytes` of slabs, if the system has that and `spare` more.
    void reserve(std::size_t bytes, std::size_t spare);

    [[nodiscard]] bool contains(const void* block) const { return space_.contains(block); }

    /// The memory that the slabs hold and no block uses.
    [[nodiscard]] std::size_t waste() const { return waste_; }

    /// Null if there is no room.
    void* allocate(std::size_t bytes);
    void free(void* block, std::size_t bytes);

    /// Gives back the empty slabs that were kept for reuse.
    void trim();

    /// The one call that another engine may make, from any thread.
    void send_back(void* block, std::size_t bytes) noexcept;
    void take_returns() {
        if (returned_.load(std::memory_order_relaxed) != nullptr) free_returned();
    }

private:
    static constexpr std::size_t slab_size = std::size_t{128} << 10;

    struct Slab {
        void* free_blocks = nullptr;  ///< each holds the address of the next
        Slab* next = nullptr;         ///< in the list of its size that have room, or in one of the empty
        Slab* previous = nullptr;
        std::uint32_t blocks = 0;   ///< in use
        std::uint32_t carved = 0;   ///< bytes that have been handed out at some time
        std::uint32_t touched = 0;  ///< bytes that are in memory
    };

    struct Returned {
        Returned* next;
        std::size_t bytes;
    };

    [[nodiscard]] Slab* slabs() const { return reinterpret_cast<Slab*>(space_.begin()); }
    [[nodiscard]] std::byte* start_of(const Slab& slab) const { return space_.begin() + (&slab - slabs()) * slab_size; }
    static bool is_full(const Slab& slab, std::size_t size);
    static void link(Slab*& list, Slab& slab);
    static void unlink(Slab*& list, Slab& slab);
    Slab* take_empty();
    void free_returned();
    void leave() noexcept;

    Pages space_;  ///< starts with a Slab for each slab_size of it
    std::size_t first_unused_ = 0;
    std::array<Slab*, 64> with_room_{};
    Slab* warm_ = nullptr;  ///< empty, and still in memory
    Slab* cold_ = nullptr;
    std::size_t waste_ = 0;
    std::size_t in_use_ = 0;  ///< slabs

    std::atomic<Returned*> returned_ = nullptr;
    std::mutex returning_;
    bool is_left_ = false;
};

}  // namespace cornet::detail
