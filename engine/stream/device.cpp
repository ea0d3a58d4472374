#include "stream/device.hpp"

#include <utility>

namespace cornet::detail {

std::error_code FileDevice::open(std::string_view path, Mode mode, unsigned access) {
    const std::error_code error = platform::open_file(platform::path_of(path), mode, access, descriptor_);
    owned_ = !error;
    return error;
}

/// Some file systems report a full disk only now.
void FileDevice::close() {
    if (!std::exchange(owned_, false)) return;
    if (const std::error_code error = platform::close_file(descriptor_)) throw std::system_error(error);
}

FileDevice::~FileDevice() {
    if (owned_) platform::close_file(descriptor_);
}

void FileDevice::write(std::string_view bytes) {
    while (!bytes.empty()) bytes.remove_prefix(platform::write_some(descriptor_, bytes));
}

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
