// Address space from the system, which takes memory only where it is touched.
#pragma once

#include <cstddef>
#include <utility>

namespace cornet::detail {

constexpr std::size_t round_up(std::size_t bytes, std::size_t unit) { return (bytes + unit - 1) / unit * unit; }

/// The unit in which pages are paid for and given back: a multiple of the system's page.
std::size_t granule();

class Pages {
public:
    Pages() = default;
    /// Stays empty unless the system has `bytes`, and `spare` more for the rest of the process.
    Pages(std::size_t bytes, std::size_t spare);
    ~Pages();
    Pages(Pages&& other) noexcept { *this = std::move(other); }
    Pages& operator=(Pages&& other) noexcept {
        std::swap(begin_, other.begin_);
        std::swap(size_, other.size_);
        return *this;
    }

    explicit operator bool() const { return begin_ != nullptr; }
    [[nodiscard]] std::byte* begin() const { return begin_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool contains(const void* address) const { return address >= begin_ && address < begin_ + size_; }

    /// Gives up all but the first `bytes`, a multiple of the granule, if the system can take back a part.
    void truncate(std::size_t bytes);

private:
    std::byte* begin_ = nullptr;
    std::size_t size_ = 0;
};

/// Must come before pages are touched. Windows promises memory at this point, and so may refuse; others wait for the
/// touch.
[[nodiscard]] bool commit_pages(std::byte* begin, std::size_t bytes);

/// Gives the memory of some pages back. They must be committed before they are touched again.
void discard_pages(std::byte* begin, std::size_t bytes);

/// Makes touching some pages end the process.
void forbid_pages(std::byte* begin, std::size_t bytes);

/// Makes some pages executable and not writable, or the reverse. False if the system refuses.
bool set_executable(std::byte* begin, std::size_t bytes, bool is_executable);

constexpr std::size_t huge_page = std::size_t{2} << 20;

/// Huge pages cut page faults and TLB misses in large stacks and tables. The advice may be ignored.
void prefer_huge_pages(std::byte* block, std::size_t bytes);

/// Asks malloc to give back the pages of its free blocks.
void trim_malloc();

}  // namespace cornet::detail
