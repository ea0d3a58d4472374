// The four stacks that a fiber runs on, in one piece of address space.
//
// They do not move while the fiber runs, so a builtin may hold pointers into them, and only the part in use is paid
// for. Compiled code pushes without looking. That is safe because of fuel: between two polls it runs a bounded number
// of stretches, each of bounded length, and every stack has that much slack past what may be paid for.
#pragma once

#include "base/memory.hpp"

namespace cornet::detail {

/// The most that compiled code puts on any one stack for one call or step of fuel.
constexpr std::size_t stretch_bytes = 1024;

class Region {
public:
    Region(Memory& memory, Use use, std::byte* begin, std::size_t capacity, std::size_t slack)
        : memory_(memory), use_(use), begin_(begin), capacity_(capacity), slack_(slack) {
        if (!commit(0)) out_of_memory(slack);
    }
    ~Region() { memory_.refund(use_, paid_); }
    Region(const Region&) = delete;
    Region& operator=(const Region&) = delete;

    template <class T>
    [[nodiscard]] T* begin() const {
        return reinterpret_cast<T*>(begin_);
    }
    template <class T>
    [[nodiscard]] T* paid_end() const {
        return reinterpret_cast<T*>(begin_ + paid_);
    }
    [[nodiscard]] std::size_t paid() const { return paid_; }
    [[nodiscard]] std::size_t bytes_below(const void* top) const {
        return static_cast<std::size_t>(static_cast<const std::byte*>(top) - begin_);
    }

    [[nodiscard]] bool contains(const void* address) const {
        return address >= begin_ && address < begin_ + capacity_ + slack_;
    }

    /// Pays for everything below `top` and `more` bytes above it, or runs out of memory.
    void extend(const void* top, std::size_t more) {
        if (!try_extend(top, more)) out_of_memory(more);
    }
    bool try_extend(const void* top, std::size_t more = 0);

    /// Pays for everything below `top`, whatever the budget says. For memory that only changes its place.
    void take(const void* top);

    /// If over twice `spare` bytes above `top` are paid for, returns all but `spare` of them to the system.
    void trim(const void* top, std::size_t spare) {
        if (bytes_below(top) + 2 * spare < paid_) shrink(bytes_below(top) + spare);
    }

private:
    bool commit(std::size_t bytes);
    void shrink(std::size_t bytes);

    Memory& memory_;
    Use use_;
    std::byte* begin_;
    std::size_t capacity_;
    std::size_t slack_;  ///< a guard page follows it
    std::size_t paid_ = 0;
    std::size_t committed_ = 0;
    bool is_large_ = false;
};

class Stacks {
public:
    /// All of an engine's sets of stacks have one shape, so a fiber moves between them by one distance.
    struct Shape {
        std::size_t budget;  ///< which the heap may take all of
        std::size_t others;  ///< the capacity of each other stack

        /// How far the fuel may be refilled. A small budget is looked after more often.
        [[nodiscard]] std::int64_t stride() const;
        [[nodiscard]] std::size_t slack() const;
    };

    /// The first set of an engine. If the process is short of address space, the lesser stacks get less of it, and
    /// then the budget is lowered.
    static std::unique_ptr<Stacks> first(Memory& memory);

    /// Null if the process has no room for it.
    [[nodiscard]] std::unique_ptr<Stacks> another() const { return make(memory_, shape_); }

    [[nodiscard]] const Shape& shape() const { return shape_; }
    [[nodiscard]] const Pages& pages() const { return pages_; }
    [[nodiscard]] std::size_t paid() const { return heap.paid() + trail.paid() + frames.paid() + choices.paid(); }

private:
    Stacks(Memory& memory, Shape shape, Pages pages);
    static std::unique_ptr<Stacks> make(Memory& memory, Shape shape);
    [[nodiscard]] Region region(std::size_t index, Use use) const;

    Memory& memory_;
    Shape shape_;
    Pages pages_;

public:
    Region heap;
    Region trail;
    Region frames;
    Region choices;
};

}  // namespace cornet::detail
