// The platform on Linux, macOS and their kin. Emscripten has all of it but the pages: see webassembly.cpp.
#ifndef _WIN32
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <ctime>

#include "platform/files.hpp"
#include "platform/pages.hpp"
#include "platform/process.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

#ifdef __APPLE__
extern "C" double lgamma_r(double, int*);  // which its header shows only under _REENTRANT
#define st_mtim st_mtimespec
#endif

#ifndef MAP_NORESERVE
#define MAP_NORESERVE 0  // FreeBSD never reserves
#endif

namespace cornet::detail {

// Pages.

#ifndef __EMSCRIPTEN__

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

void Pages::truncate(std::size_t bytes) {
    if (bytes < size_ && munmap(begin_ + bytes, size_ - bytes) == 0) size_ = bytes;
}

bool commit_pages(std::byte* /*begin*/, std::size_t /*bytes*/) { return true; }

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

#endif

namespace platform {
namespace {

namespace fs = std::filesystem;

std::error_code error_of(int result) { return {result < 0 ? errno : 0, std::generic_category()}; }

/// Repeats a read or write that a signal interrupts, or for which a descriptor that does not block is not yet ready.
template <class Call>
std::size_t transfer(int descriptor, short readiness, Call call) {
    while (true) {
        if (const auto count = call(); count >= 0) return static_cast<std::size_t>(count);
        if (errno != EINTR && errno != EAGAIN) throw std::system_error(error_of(-1));
        pollfd awaited{descriptor, readiness, 0};
        if (errno == EAGAIN) ::poll(&awaited, 1, -1);
    }
}

double seconds_of(const timespec& time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double seconds_on(clockid_t clock) {
    timespec used{};
    clock_gettime(clock, &used);
    return seconds_of(used);
}

}  // namespace

// Files.

fs::path path_of(std::string_view text) { return text; }
std::string text_of(const fs::path& path) { return path.native(); }

fs::path real_path(const fs::path& path) {
    std::error_code error;
    return fs::weakly_canonical(fs::absolute(path, error), error);
}

std::error_code open_file(const fs::path& path, Mode mode, unsigned access, int& descriptor) {
    constexpr int create = O_WRONLY | O_CREAT;
    constexpr std::array flags{O_RDONLY, create | O_TRUNC, create | O_APPEND, create};
    do descriptor = ::open(path.c_str(), flags[static_cast<std::size_t>(mode)] | O_CLOEXEC, access);
    while (descriptor < 0 && errno == EINTR);
    if (descriptor < 0) return error_of(descriptor);
    struct stat status {};
    if (::fstat(descriptor, &status) != 0 || !S_ISDIR(status.st_mode)) return {};
    ::close(descriptor);
    return std::make_error_code(std::errc::is_a_directory);
}

std::error_code close_file(int descriptor) {
    const std::error_code error = error_of(::close(descriptor));
    return error == std::errc::interrupted ? std::error_code() : error;
}

std::size_t read_some(int descriptor, std::span<char> into) {
    return transfer(descriptor, POLLIN, [&] { return ::read(descriptor, into.data(), into.size()); });
}

std::size_t write_some(int descriptor, std::string_view bytes) {
    return transfer(descriptor, POLLOUT, [&] { return ::write(descriptor, bytes.data(), bytes.size()); });
}

bool try_lock(int descriptor, bool is_exclusive) {
    struct flock whole {};
    whole.l_type = is_exclusive ? F_WRLCK : F_RDLCK;
    if (::fcntl(descriptor, F_SETLK, &whole) == 0) return true;
    if (errno != EACCES && errno != EAGAIN) throw std::system_error(error_of(-1));
    return false;
}

std::optional<std::int64_t> seek(int descriptor, std::int64_t offset, Whence whence) {
    constexpr std::array origins{SEEK_SET, SEEK_CUR, SEEK_END};
    const std::int64_t reached = ::lseek(descriptor, offset, origins[static_cast<std::size_t>(whence)]);
    return reached < 0 ? std::nullopt : std::optional(reached);
}

bool is_terminal(int descriptor) { return ::isatty(descriptor) != 0; }

std::error_code look_at(const fs::path& path, FileFacts& facts) {
    struct stat status {};
    const std::error_code error = error_of(::stat(path.c_str(), &status));
    facts = {status.st_size, seconds_of(status.st_mtim)};
    return error;
}

bool has_right(const fs::path& path, Right right) {
    constexpr std::array modes{F_OK, R_OK, W_OK, X_OK};
    return ::access(path.c_str(), modes[static_cast<std::size_t>(right)]) == 0;
}

std::error_code delete_file(const fs::path& path) { return error_of(::unlink(path.c_str())); }
std::error_code make_folder(const fs::path& path) { return error_of(::mkdir(path.c_str(), 0777)); }
std::error_code delete_folder(const fs::path& path) { return error_of(::rmdir(path.c_str())); }

// The process.

const char* const family = "unix";

double thread_seconds() { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }
double process_seconds() { return seconds_on(CLOCK_PROCESS_CPUTIME_ID); }

std::optional<std::string> environment_variable(const std::string& name) {
    const char* const value = std::getenv(name.c_str());  // NOLINT(concurrency-mt-unsafe): no builtin sets any
    return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

double log_gamma(double x) {
    int sign = 0;
    return lgamma_r(x, &sign);
}

}  // namespace platform
}  // namespace cornet::detail
#endif
