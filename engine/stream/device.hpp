// A device moves bytes, and knows nothing of characters, buffers or terms.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <system_error>

#include "base/memory.hpp"
#include "platform/files.hpp"

namespace cornet::detail {

/// A device reports a failure by throwing std::system_error.
class Device {
public:
    Device() = default;
    virtual ~Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    /// Waits for at least one byte and returns how many it stored, or 0 at the end.
    virtual std::size_t read(std::span<char> /*into*/) { return 0; }
    virtual void write(std::string_view /*bytes*/) {}
    /// The last chance to report that something was not written. Destroying a device also closes it.
    virtual void close() {}

    /// Returns the new offset from the start, or nothing if the device cannot move there.
    virtual std::optional<std::int64_t> seek(std::int64_t /*offset*/, Whence /*whence*/) { return std::nullopt; }

    [[nodiscard]] virtual bool is_terminal() const { return false; }
    [[nodiscard]] virtual std::optional<int> descriptor() const { return std::nullopt; }
};

class FileDevice : public Device {
public:
    static constexpr unsigned usual_access = 0666;

    /// Borrows a descriptor, and leaves it open.
    explicit FileDevice(int descriptor) : descriptor_(descriptor) {}
    ~FileDevice() override;

    /// For a device that has no descriptor yet. `access` is for a file that it creates.
    std::error_code open(std::string_view path, Mode mode, unsigned access);

    void close() override;
    std::size_t read(std::span<char> into) override { return platform::read_some(descriptor_, into); }
    void write(std::string_view bytes) override;
    std::optional<std::int64_t> seek(std::int64_t offset, Whence whence) override {
        return platform::seek(descriptor_, offset, whence);
    }
    [[nodiscard]] bool is_terminal() const override { return platform::is_terminal(descriptor_); }
    [[nodiscard]] std::optional<int> descriptor() const override { return descriptor_; }

private:
    int descriptor_;
    bool owned_ = false;
};

/// Reads from a text, and writes to its end.
class MemoryDevice final : public Device {
public:
    MemoryDevice(Account& account, std::string_view text) : text_(text, &account) {}

    std::size_t read(std::span<char> into) override;
    void write(std::string_view bytes) override { text_ += bytes; }
    std::optional<std::int64_t> seek(std::int64_t offset, Whence whence) override;

    [[nodiscard]] std::string_view text() const { return text_; }

private:
    String text_;
    std::size_t offset_ = 0;
};

}  // namespace cornet::detail
