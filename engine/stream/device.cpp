#include "stream/device.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace cornet::detail {
namespace {

/// Repeats a system call that a signal interrupts, and throws if it fails.
template <class Call>
auto checked(Call call) {
    while (true) {
        const auto result = call();
        if (result >= 0) return result;
        if (errno != EINTR) throw std::system_error(errno, std::generic_category());
    }
}

int open_file(const char* path, Mode mode) {
    constexpr int create = O_WRONLY | O_CREAT;
    constexpr std::array flags{O_RDONLY, create | O_TRUNC, create | O_APPEND, create};
    const int descriptor =
        checked([&] { return ::open(path, flags[static_cast<std::size_t>(mode)] | O_CLOEXEC, 0666); });
    struct stat status {};
    if (::fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode)) {
        ::close(descriptor);
        throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    }
    return descriptor;
}

}  // namespace

FileDevice::FileDevice(const char* path, Mode mode) : descriptor_(open_file(path, mode)), owned_(true) {}

FileDevice::~FileDevice() {
    if (owned_) ::close(descriptor_);
}

std::size_t FileDevice::read(std::span<char> into) {
    return static_cast<std::size_t>(checked([&] { return ::read(descriptor_, into.data(), into.size()); }));
}

void FileDevice::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const auto written = checked([&] { return ::write(descriptor_, bytes.data(), bytes.size()); });
        bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

std::optional<std::int64_t> FileDevice::seek(std::int64_t offset, Whence whence) {
    constexpr std::array origins{SEEK_SET, SEEK_CUR, SEEK_END};
    const std::int64_t reached = ::lseek(descriptor_, offset, origins[static_cast<std::size_t>(whence)]);
    return reached < 0 ? std::nullopt : std::optional(reached);
}

bool FileDevice::is_terminal() const { return ::isatty(descriptor_) != 0; }

std::size_t MemoryDevice::read(std::span<char> into) {
    const std::size_t count = text_.copy(into.data(), into.size(), offset_);
    offset_ += count;
    return count;
}

std::optional<std::int64_t> MemoryDevice::seek(std::int64_t offset, Whence whence) {
    if (whence != Whence::start) offset += static_cast<std::int64_t>(whence == Whence::end ? text_.size() : offset_);
    if (offset < 0 || offset > std::ssize(text_)) return std::nullopt;
    offset_ = static_cast<std::size_t>(offset);
    return offset;
}

}  // namespace cornet::detail
