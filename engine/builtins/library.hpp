// The Prolog library, which is compiled into the engine as text. The files under boot/ are loaded at start-up. Any
// other is kept compressed, and is loaded when it is imported, or when something that it exports is first called.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/memory.hpp"

namespace cornet::detail {

class Machine;

// The tables hold no pointers, which the loader of the program would have to fill in, but offsets into these.
extern const char library_names[];  // each ends in a zero
extern const char library_bytes[];

struct LibraryText {
    std::uint16_t name_at;
    std::uint32_t bytes_at;
    std::uint32_t packed_size;
    std::uint32_t size;

    /// Such as "lists" or "dcg/basics".
    [[nodiscard]] std::string_view name() const { return library_names + name_at; }
    [[nodiscard]] std::string_view bytes() const { return {library_bytes + bytes_at, packed_size}; }

    /// Such a text is read where it lies. The bytes of any other are in the deflate format.
    [[nodiscard]] bool is_boot() const { return name().starts_with("boot/"); }
};

std::span<const LibraryText> library_texts();

/// Null if there is none of that name.
const LibraryText* find_library_text(std::string_view name);

String unpack(const LibraryText& text, Account& account);

/// A predicate that can be autoloaded.
struct LibraryExport {
    std::uint16_t name_at;
    std::uint8_t arity;
    std::uint8_t library;  ///< its place among the texts

    [[nodiscard]] std::string_view spelling() const { return library_names + name_at; }
};

/// Sorted by name, and then by library.
std::span<const LibraryExport> library_exports();

/// Gives a new machine its builtins and the core of its library. With `iso`, the user's dialect is strict ISO.
void boot(Machine& m, bool iso);

}  // namespace cornet::detail
