// Memory that an engine has in common with its clones.
//
// A shared block counts its holders, which may be in different threads, and nobody changes it while it has two. Large
// tables are arrays of such blocks, so a copy takes constant time and a writer copies only the page that it touches.
//
// Each engine's budget is charged for all that it can reach, as if it were alone. A clone starts with its original's
// charges, and no write ever has to ask the budget whether it may copy a page.
#pragma once

#include <bit>
#include <span>

#include "base/memory.hpp"

namespace cornet::detail {

/// What comes before a shared block's contents, by whose address the block is known.
struct alignas(8) Shared {
    Slabs* home;  ///< null if it is from malloc
    std::atomic<std::uint32_t> holders;
    std::uint32_t words;  ///< of the contents

    static Shared& of(const void* contents) { return static_cast<Shared*>(const_cast<void*>(contents))[-1]; }

    [[nodiscard]] std::size_t bytes() const { return std::size_t{words} * 8; }
    [[nodiscard]] bool has_one_holder() const { return holders.load(std::memory_order_acquire) == 1; }
    void hold() { holders.fetch_add(1, std::memory_order_relaxed); }

    /// True for the last holder, who must free the block.
    [[nodiscard]] bool let_go() { return has_one_holder() || holders.fetch_sub(1, std::memory_order_acq_rel) == 1; }
};

/// An item may itself hold a shared block. Its page then holds that, once for all the engines that have the page.
template <class T>
concept Holder = requires(const T& item, Memory& memory) {
    item.hold();
    item.let_go(memory);
};

/// An array of plain items, in pages, with a directory that is shared like a page.
template <class T>
class SharedArray {
public:
    static constexpr std::size_t page_items = std::bit_floor(8192 / sizeof(T));

    explicit SharedArray(Account* account) : account_(account) {}
    ~SharedArray() { clear(); }
    SharedArray(const SharedArray&) = delete;
    SharedArray& operator=(const SharedArray&) = delete;

    [[nodiscard]] Account* get_allocator() const { return account_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }

    /// The reference lasts until the next `edit` or `resize`.
    [[gnu::always_inline]] const T& operator[](std::size_t i) const {
        CORNET_ASSERT(i < size_);
        return pages_[i / page_items].items[i % page_items];
    }

    /// The reference lasts until the next `resize`. It can fail only if the system itself has no memory, and not at all
    /// for an item that has been edited since the last `share`.
    [[gnu::always_inline]] T& edit(std::size_t i) {
        if (is_shared_) [[unlikely]] {
            own_page(i / page_items);
        }
        return const_cast<T&>((*this)[i]);
    }

    /// Adds default items, until there are at least `wanted`.
    void resize(std::size_t wanted) {
        while (size_ < wanted) grow(wanted);
    }

    /// Becomes a copy of an array in another engine. See Memory::take_charges_of.
    void share(const SharedArray& other) {
        clear();
        if (other.empty()) return;
        Shared::of(pages_ = other.pages_).hold();
        size_ = other.size_;
        is_shared_ = other.is_shared_ = true;
    }

    void swap(SharedArray& other) noexcept {
        std::swap(pages_, other.pages_);
        std::swap(size_, other.size_);
        std::swap(is_shared_, other.is_shared_);
    }

    /// What the items hold is for the caller to refund.
    void clear() noexcept {
        if (pages_ == nullptr) return;
        for (std::size_t i = 0; i < size_; i += page_items) account_->refund_shared(pages_[i / page_items].items);
        account_->refund_shared(pages_);
        let_go_of(account_->memory, std::exchange(pages_, nullptr));
        size_ = 0;
        is_shared_ = false;
    }

private:
    struct alignas(8) Page {  // since a block knows its size in words
        T* items = nullptr;

        void hold() const {
            if (items != nullptr) Shared::of(items).hold();
        }
        void let_go(Memory& memory) const {
            if (items != nullptr) let_go_of(memory, items);
        }
    };

    // These serve both levels: an Item is a T or a Page.

    template <class Item>
    static std::span<Item> all_of(Item* items) {
        return {items, items != nullptr ? Shared::of(items).bytes() / sizeof(Item) : 0};
    }

    template <class Item>
    static void let_go_of(Memory& memory, Item* items) noexcept {
        if (!Shared::of(items).let_go()) return;
        if constexpr (Holder<Item>) {
            for (const Item& item : all_of(items)) item.let_go(memory);
        }
        memory.free_shared(items);
    }

    /// Puts a new block, which is no smaller, in the place of `items`, with the same contents.
    template <class Item>
    void replace(Item*& items, void* block) noexcept {
        const std::span made = all_of(static_cast<Item*>(block));
        const std::span old = all_of(items);
        std::uninitialized_fill(std::uninitialized_copy(old.begin(), old.end(), made.begin()), made.end(), Item{});
        items = made.data();
        if (old.empty()) return;
        if (Shared::of(old.data()).has_one_holder()) return account_->memory.free_shared(old.data());
        if constexpr (Holder<Item>) {
            for (const Item& item : old) item.hold();
        }
        let_go_of(account_->memory, old.data());
    }

    template <class Item>
    void own(Item*& items) {
        const Shared& block = Shared::of(items);
        if (!block.has_one_holder()) replace(items, account_->memory.allocate_twin(block.bytes()));
    }

    template <class Item>
    void enlarge(Item*& items, std::size_t count) {
        void* const block = account_->allocate_shared(count * sizeof(Item));
        if (items != nullptr) account_->refund_shared(items);
        replace(items, block);
    }

    [[gnu::noinline]] void own_page(std::size_t page) {
        own(pages_);
        own(pages_[page].items);
    }

    /// Most arrays stay small, so the first page doubles until it is whole.
    [[gnu::noinline]] void grow(std::size_t wanted) {
        const std::size_t page = size_ / page_items;
        const std::size_t count = std::min(std::bit_ceil(wanted), page_items);
        if (page == all_of(pages_).size()) enlarge(pages_, std::max<std::size_t>(2 * page, 1));
        own(pages_);
        enlarge(pages_[page].items, count);
        size_ = page * page_items + count;
    }

    static_assert(sizeof(T) % 8 == 0 && std::is_trivially_copyable_v<T>);

    Page* pages_ = nullptr;
    std::size_t size_ = 0;
    Account* account_;
    mutable bool is_shared_ = false;  ///< ever, so that an engine with no clones need not look at the counts
};

}  // namespace cornet::detail
