#include "base/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace cornet::detail {

std::size_t granule() {
    static const std::size_t bytes = std::max(std::size_t{16} << 10, static_cast<std::size_t>(sysconf(_SC_PAGESIZE)));
    return bytes;
}

Pages::Pages(std::size_t bytes, std::size_t spare) {
    bytes = round_up(bytes, granule());
    void* const space =
        mmap(nullptr, bytes + spare, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (space == MAP_FAILED) return;
    begin_ = static_cast<std::byte*>(space);
    size_ = bytes;
    if (spare > 0) munmap(begin_ + bytes, spare);
}

Pages::~Pages() {
    if (begin_ != nullptr) munmap(begin_, size_);
}

Pages::Pages(Pages&& other) noexcept { *this = std::move(other); }

Pages& Pages::operator=(Pages&& other) noexcept {
    std::swap(begin_, other.begin_);
    std::swap(size_, other.size_);
    return *this;
}

void Pages::truncate(std::size_t bytes) {
    if (bytes < size_ && munmap(begin_ + bytes, size_ - bytes) == 0) size_ = bytes;
}

void discard_pages(std::byte* begin, std::size_t bytes) { madvise(begin, bytes, MADV_DONTNEED); }

void forbid_pages(std::byte* begin, std::size_t bytes) { mprotect(begin, bytes, PROT_NONE); }

bool set_executable(std::byte* begin, std::size_t bytes, bool is_executable) {
    return mprotect(begin, bytes, PROT_READ | (is_executable ? PROT_EXEC : PROT_WRITE)) == 0;
}

void prefer_huge_pages([[maybe_unused]] std::byte* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    if (bytes < 2 * huge_page) return;
    const auto address = reinterpret_cast<std::uintptr_t>(block);
    const std::size_t skipped = round_up(address, huge_page) - address;
    madvise(block + skipped, (bytes - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

void trim_malloc() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

}  // namespace cornet::detail
