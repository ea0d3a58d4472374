// The Prolog library, which is compiled into the engine as text. The files under boot/ are loaded at start-up. Any
// other is loaded when it is imported, or when something that it exports is first called.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace cornet::detail {

class Machine;

struct LibraryText {
    std::string_view name;  ///< such as "lists" or "dcg/basics"
    std::string_view text;
};

std::span<const LibraryText> library_texts();

/// A predicate that can be autoloaded. It holds no pointer, which the loader of the program would have to fill in.
struct LibraryExport {
    std::array<char, 38> name;
    std::uint8_t arity;
    std::uint8_t library;  ///< its place among the texts

    [[nodiscard]] std::string_view spelling() const { return name.data(); }
};

/// Sorted by name, and then by library.
std::span<const LibraryExport> library_exports();

/// Gives a new machine its builtins and the core of its library. With `iso`, the user's dialect is strict ISO.
void boot(Machine& m, bool iso);

}  // namespace cornet::detail
