// The platform on Windows, where names are UTF-16 and memory is committed before it is used.
#ifdef _WIN32
#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <sys/stat.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <boost/nowide/convert.hpp>
#include <cerrno>
#include <cmath>

#include "platform/files.hpp"
#include "platform/pages.hpp"
#include "platform/process.hpp"

namespace cornet::detail {

// Pages. Reserved space takes nothing from the rest of the process, whose addresses do not run out.

std::size_t granule() { return std::size_t{16} << 10; }

Pages::Pages(std::size_t bytes, std::size_t /*spare*/) {
    bytes = round_up(bytes, granule());
    begin_ = static_cast<std::byte*>(VirtualAlloc(nullptr, bytes, MEM_RESERVE, PAGE_READWRITE));
    if (begin_ != nullptr) size_ = bytes;
}

Pages::~Pages() {
    if (begin_ != nullptr) VirtualFree(begin_, 0, MEM_RELEASE);
}

void Pages::truncate(std::size_t /*bytes*/) {}

bool commit_pages(std::byte* begin, std::size_t bytes) {
    return VirtualAlloc(begin, bytes, MEM_COMMIT, PAGE_READWRITE) != nullptr;
}

void discard_pages(std::byte* begin, std::size_t bytes) {
    if (bytes > 0) VirtualFree(begin, bytes, MEM_DECOMMIT);  // for which 0 means all
}

void forbid_pages(std::byte* begin, std::size_t bytes) { discard_pages(begin, bytes); }

bool set_executable(std::byte* /*begin*/, std::size_t /*bytes*/, bool is_executable) { return !is_executable; }

void prefer_huge_pages(std::byte* /*block*/, std::size_t /*bytes*/) {}

void trim_malloc() { _heapmin(); }

namespace platform {
namespace {

namespace fs = std::filesystem;

std::error_code error_of(int result) { return {result < 0 ? errno : 0, std::generic_category()}; }

template <class Call>
std::size_t transfer(std::size_t size, Call call) {
    const int count = call(static_cast<unsigned>(std::min<std::size_t>(size, 1 << 30)));
    if (count < 0) throw std::system_error(error_of(count));
    return static_cast<std::size_t>(count);
}

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

constexpr double ticks_per_second = 1e7;

std::int64_t ticks_of(FILETIME time) { return std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime; }

template <class GetTimes>
double seconds_used(GetTimes get_times, HANDLE user) {
    FILETIME unused{}, in_system{}, in_program{};
    get_times(user, &unused, &unused, &in_system, &in_program);
    return static_cast<double>(ticks_of(in_system) + ticks_of(in_program)) / ticks_per_second;
}

}  // namespace

// Files.

fs::path path_of(std::string_view text) { return boost::nowide::widen(text.data(), text.size()); }

std::string text_of(const fs::path& path) {
    std::string text = boost::nowide::narrow(path.native());
    std::ranges::replace(text, '\\', '/');
    return text;
}

/// MinGW's <filesystem> knows no links, through which rules could then leave a folder. Here dots go before links do.
fs::path real_path(const fs::path& path) {
    std::error_code ignored;
    const fs::path whole = fs::absolute(path, ignored).lexically_normal();
    constexpr DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    const HANDLE file =
        CreateFileW(whole.c_str(), 0, shared, nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        const bool is_missing = GetLastError() == ERROR_FILE_NOT_FOUND || GetLastError() == ERROR_PATH_NOT_FOUND;
        const fs::path folder = is_missing && whole.has_relative_path() ? real_path(whole.parent_path()) : fs::path();
        return folder.empty() ? folder : folder / whole.filename();
    }
    std::wstring name(GetFinalPathNameByHandleW(file, nullptr, 0, 0), L'\0');
    name.resize(GetFinalPathNameByHandleW(file, name.data(), static_cast<DWORD>(name.size()), 0));
    CloseHandle(file);
    if (name.starts_with(LR"(\\?\UNC)")) return name.replace(0, 7, L"\\");
    return name.erase(0, 4);  // \\?\ comes before the drive
}

std::error_code open_file(const fs::path& path, Mode mode, unsigned access, int& descriptor) {
    constexpr int create = _O_WRONLY | _O_CREAT;
    constexpr std::array flags{_O_RDONLY, create | _O_TRUNC, create | _O_APPEND, create};
    if (std::error_code ignored; fs::is_directory(path, ignored))
        return std::make_error_code(std::errc::is_a_directory);
    descriptor = _wopen(path.c_str(), flags[static_cast<std::size_t>(mode)] | _O_BINARY | _O_NOINHERIT,
                        access & (_S_IREAD | _S_IWRITE));
    if (descriptor >= 0 && mode == Mode::append) _lseeki64(descriptor, 0, SEEK_END);
    return error_of(descriptor);
}

std::error_code close_file(int descriptor) { return error_of(_close(descriptor)); }

std::size_t read_some(int descriptor, std::span<char> into) {
    return transfer(into.size(), [&](unsigned size) { return _read(descriptor, into.data(), size); });
}

std::size_t write_some(int descriptor, std::string_view bytes) {
    return transfer(bytes.size(), [&](unsigned size) { return _write(descriptor, bytes.data(), size); });
}

/// A lock here keeps others from the bytes that it covers, so it is taken on one that no file reaches.
bool try_lock(int descriptor, bool is_exclusive) {
    OVERLAPPED place{};
    place.OffsetHigh = MAXLONG;
    const DWORD flags = LOCKFILE_FAIL_IMMEDIATELY | (is_exclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0);
    if (LockFileEx(handle_of(descriptor), flags, 0, 1, 0, &place) != 0) return true;
    const auto error = static_cast<int>(GetLastError());
    if (error != ERROR_LOCK_VIOLATION) throw std::system_error(error, std::system_category());
    return false;
}

/// A pipe or a console claims to move, and does not.
std::optional<std::int64_t> seek(int descriptor, std::int64_t offset, Whence whence) {
    constexpr std::array origins{SEEK_SET, SEEK_CUR, SEEK_END};
    if (GetFileType(handle_of(descriptor)) != FILE_TYPE_DISK) return std::nullopt;
    const std::int64_t reached = _lseeki64(descriptor, offset, origins[static_cast<std::size_t>(whence)]);
    return reached < 0 ? std::nullopt : std::optional(reached);
}

/// _isatty holds for the null device too.
bool is_terminal(int descriptor) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(descriptor), &mode) != 0;
}

std::error_code look_at(const fs::path& path, FileFacts& facts) {
    constexpr std::int64_t ticks_before_1970 = 116'444'736'000'000'000;
    WIN32_FILE_ATTRIBUTE_DATA found{};
    if (GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &found) == 0)
        return {static_cast<int>(GetLastError()), std::system_category()};
    facts = {std::int64_t{found.nFileSizeHigh} << 32 | found.nFileSizeLow,
             static_cast<double>(ticks_of(found.ftLastWriteTime) - ticks_before_1970) / ticks_per_second};
    return {};
}

/// The C library tells what can be run by its extension.
bool has_right(const fs::path& path, Right right) {
    constexpr std::array modes{F_OK, R_OK, W_OK};
    if (struct _stat64 status{}; right == Right::execute)
        return _wstat64(path.c_str(), &status) == 0 && (status.st_mode & _S_IEXEC) != 0;
    return _waccess(path.c_str(), modes[static_cast<std::size_t>(right)]) == 0;
}

std::error_code delete_file(const fs::path& path) { return error_of(_wunlink(path.c_str())); }
std::error_code make_folder(const fs::path& path) { return error_of(_wmkdir(path.c_str())); }
std::error_code delete_folder(const fs::path& path) { return error_of(_wrmdir(path.c_str())); }

// The process.

const char* const family = "windows";

double thread_seconds() { return seconds_used(GetThreadTimes, GetCurrentThread()); }
double process_seconds() { return seconds_used(GetProcessTimes, GetCurrentProcess()); }

std::optional<std::string> environment_variable(const std::string& name) {
    const wchar_t* const value = _wgetenv(boost::nowide::widen(name).c_str());
    return value != nullptr ? std::optional(boost::nowide::narrow(value)) : std::nullopt;
}

double log_gamma(double x) { return std::lgamma(x); }

}  // namespace platform
}  // namespace cornet::detail
#endif
