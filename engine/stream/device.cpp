#include "stream/device.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <utility>

namespace cornet::detail {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

/// Repeats a read or write that a signal interrupts, or for which a descriptor that does not block is not yet ready.
template <class Call>
std::size_t transfer(int descriptor, short readiness, Call call) {
    while (true) {
        if (const auto count = call(); count >= 0) return static_cast<std::size_t>(count);
        if (errno != EINTR && errno != EAGAIN) throw std::system_error(last_error());
        pollfd awaited{descriptor, readiness, 0};
        if (errno == EAGAIN) ::poll(&awaited, 1, -1);
    }
}

}  // namespace

std::error_code FileDevice::open(const char* path, Mode mode, unsigned access) {
    constexpr int create = O_WRONLY | O_CREAT;
    constexpr std::array flags{O_RDONLY, create | O_TRUNC, create | O_APPEND, create};
    do descriptor_ = ::open(path, flags[static_cast<std::size_t>(mode)] | O_CLOEXEC, access);
    while (descriptor_ < 0 && errno == EINTR);
    if (descriptor_ < 0) return last_error();
    owned_ = true;
    struct stat status {};
    const bool is_folder = ::fstat(descriptor_, &status) == 0 && S_ISDIR(status.st_mode);
    return is_folder ? std::make_error_code(std::errc::is_a_directory) : std::error_code();
}

bool FileDevice::try_lock(bool is_exclusive) const {
    struct flock whole {};
    whole.l_type = is_exclusive ? F_WRLCK : F_RDLCK;
    if (::fcntl(descriptor_, F_SETLK, &whole) == 0) return true;
    if (errno != EACCES && errno != EAGAIN) throw std::system_error(last_error());
    return false;
}

/// Some file systems report a full disk only now. The descriptor is gone whatever the result.
void FileDevice::close() {
    if (std::exchange(owned_, false) && ::close(descriptor_) != 0 && errno != EINTR)
        throw std::system_error(last_error());
}

FileDevice::~FileDevice() {
    if (owned_) ::close(descriptor_);
}

std::size_t FileDevice::read(std::span<char> into) {
    return transfer(descriptor_, POLLIN, [&] { return ::read(descriptor_, into.data(), into.size()); });
}

void FileDevice::write(std::string_view bytes) {
    while (!bytes.empty()) {
        bytes.remove_prefix(
            transfer(descriptor_, POLLOUT, [&] { return ::write(descriptor_, bytes.data(), bytes.size()); }));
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
