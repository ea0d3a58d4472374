// Files, as far as <filesystem> does not reach. An open file is a descriptor of the C library.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>

namespace cornet::detail {

enum class Mode { read, write, append, update };
enum class Whence { start, current, end };

namespace platform {

/// On every system, rules spell a path in UTF-8 and with forward slashes. Text from a path need not be valid UTF-8.
std::filesystem::path path_of(std::string_view text);
std::string text_of(const std::filesystem::path& path);

/// The absolute path with its links and dots resolved, as far as it exists. It is empty if that fails.
std::filesystem::path real_path(const std::filesystem::path& path);

/// `access` is for a file that it creates. A folder is refused.
std::error_code open_file(const std::filesystem::path& path, Mode mode, unsigned access, int& descriptor);

/// The descriptor is gone whatever the result.
std::error_code close_file(int descriptor);

// These three throw std::system_error.

/// Waits for at least one byte, and returns how many it moved. Only reading can give 0, at the end.
std::size_t read_some(int descriptor, std::span<char> into);
std::size_t write_some(int descriptor, std::string_view bytes);

/// False if another process holds a lock that is in the way.
bool try_lock(int descriptor, bool is_exclusive);

std::optional<std::int64_t> seek(int descriptor, std::int64_t offset, Whence whence);
bool is_terminal(int descriptor);

struct FileFacts {
    std::int64_t size;
    double changed;  ///< in seconds since 1970
};
std::error_code look_at(const std::filesystem::path& path, FileFacts& facts);

enum class Right { exist, read, write, execute };
bool has_right(const std::filesystem::path& path, Right right);

// Unlike those of <filesystem>, these tell files from folders, and fail if there is nothing to do.

std::error_code delete_file(const std::filesystem::path& path);
std::error_code make_folder(const std::filesystem::path& path);
std::error_code delete_folder(const std::filesystem::path& path);

}  // namespace platform
}  // namespace cornet::detail
