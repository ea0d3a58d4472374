// For those who work on the engine. With a folder's name in the environment variable CORNET_NATIVE_LISTING, each piece
// of machine code is written to a file there, and named in a map that `perf` reads if the folder is /tmp.
#pragma once

#include <span>
#include <string>

#include "machine/machine.hpp"

namespace cornet::detail::native {

bool is_listing();
std::string name_for_listing(Machine& m, const Predicate& predicate);
void add_to_listing(std::string_view name, std::span<const std::byte> code);

}  // namespace cornet::detail::native
