// The Prolog library, which is compiled into the engine as text. The files under boot/ are loaded at start-up. Any
// other is loaded when it is imported, or when something that it exports is first called.
#pragma once

#include <span>
#include <string_view>

namespace cornet::detail {

class Machine;

struct LibraryText {
    std::string_view name;  ///< such as "lists" or "dcg/basics"
    std::string_view text;
};

std::span<const LibraryText> library_texts();

/// Gives a new machine its builtins and the core of its library. With `iso`, the user's dialect is strict ISO.
void boot(Machine& m, bool iso);

}  // namespace cornet::detail
