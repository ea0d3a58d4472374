// One account per engine pays for all the memory that rules can make it take. Containers draw on it as their
// memory resource, and stacks as they touch new pages. A charge is refused before anything is allocated.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <string>
#include <utility>
#include <vector>

namespace cornet::detail {

/// Containers are always constructed with the engine's account: `Vector<Cell> cells(&account)`.
template <class T>
using Vector = std::pmr::vector<T>;
using String = std::pmr::string;

class Account final : public std::pmr::memory_resource {
public:
    explicit Account(std::size_t limit) : limit_(limit) {}

    [[nodiscard]] std::size_t limit() const { return limit_; }
    void set_limit(std::size_t limit) { limit_ = limit; }
    [[nodiscard]] std::size_t used() const { return used_; }
    [[nodiscard]] std::size_t available() const {
        const std::size_t taken = used_ + (reserve_is_open_ ? 0 : reserve());
        return taken < limit_ ? limit_ - taken : 0;
    }

    /// Part of the budget is held back until memory has run out, so that rules can still handle that and tidy up.
    void open_reserve() { reserve_is_open_ = true; }
    void close_reserve_if_spare() { reserve_is_open_ = reserve_is_open_ && available() < 2 * reserve(); }

    [[nodiscard]] bool is_overdrawing() const { return overdrafts_ > 0; }
    [[nodiscard]] bool can_pay(std::size_t bytes) const { return bytes <= available() || is_overdrawing(); }

    /// Raises a resource error unless `bytes` more would fit.
    void require(std::size_t bytes);
    void charge(std::size_t bytes) {
        require(bytes);
        used_ += bytes;
    }
    void refund(std::size_t bytes) { used_ -= bytes; }

    /// For tests of the failure paths: unless it is zero, this counts requests down and the last one is refused.
    std::size_t refusal_in = 0;

    /// While one exists, charges may pass the limit: collecting and raising an error must work on a full account.
    class Overdraft {
    public:
        explicit Overdraft(Account& account) : account_(account) { ++account_.overdrafts_; }
        ~Overdraft() { --account_.overdrafts_; }
        Overdraft(const Overdraft&) = delete;
        Overdraft& operator=(const Overdraft&) = delete;

    private:
        Account& account_;
    };

private:
    [[nodiscard]] std::size_t reserve() const { return std::min(limit_ / 8, std::size_t{4} << 20); }

    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    std::size_t limit_;
    std::size_t used_ = 0;
    int overdrafts_ = 0;
    bool reserve_is_open_ = false;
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

/// The budget, or as much of it as the process has address space for. Within that, the system refuses an engine
/// nothing, which GMP and the work done under an Overdraft rely on.
std::size_t addressable_budget(std::size_t budget);

/// Address space for a stack, reserved once so that the stack never moves. Only the part in use is paid for.
class Region {
public:
    /// Compiled code may run this far past the paid part before the machine next settles the account.
    static constexpr std::size_t slack = std::size_t{32} << 20;

    explicit Region(Account& account);
    ~Region();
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
    [[nodiscard]] std::size_t bytes_below(const void* top) const {
        return static_cast<std::size_t>(static_cast<const std::byte*>(top) - begin_);
    }

    [[nodiscard]] bool contains(const void* address) const {
        return address >= begin_ && address < begin_ + capacity_ + slack;
    }

    /// Pays for everything below `top` and `more` bytes above it, or raises a resource error.
    void extend(const void* top, std::size_t more);
    bool try_extend(const void* top, std::size_t more = 0);

    /// If over twice `spare` bytes above `top` are paid for, returns all but `spare` of them to the system.
    void trim(const void* top, std::size_t spare);

private:
    Account& account_;
    std::byte* begin_ = nullptr;
    std::size_t capacity_;
    std::size_t paid_ = 0;
};

}  // namespace cornet::detail
