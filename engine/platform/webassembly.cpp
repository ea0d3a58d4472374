// What WebAssembly does otherwise than POSIX: pages, sleep, and the writing of floats.
//
// Its one memory can only grow. Nothing can be reserved there, but a block from malloc is nearly as good: the system
// beneath gives memory only to the pages that are touched. None of it can be given back or guarded, so what bounds an
// engine is the maximum that its host sets for the memory.
#ifdef __EMSCRIPTEN__
#include <emscripten.h>

#include <cstdio>
#include <cstdlib>

#include "platform/pages.hpp"
#include "platform/process.hpp"
#include "platform/text.hpp"

// JavaScript too writes the fewest digits, and plainly for the sizes that are asked for so. It drops the sign of -0.
// clang-format off
EM_JS(char*, write_shortest, (char* begin, double value, bool is_plain), {
    const text = (Object.is(value, -0) ? "-" : "") + (is_plain ? value.toString() : value.toExponential());
    HEAPU8.set(Array.from(text, (character) => character.charCodeAt(0)), begin >>> 0);
    return begin + text.length;
})

EM_JS(void, ask_to_sleep, (double seconds), { Module["sleepSeconds"] = seconds; })
// clang-format on

namespace cornet::detail {

std::size_t granule() { return std::size_t{16} << 10; }

Pages::Pages(std::size_t bytes, std::size_t spare) {
    bytes = round_up(bytes, granule());
    if (bytes > ~spare - granule()) return;
    // The spare part is never touched. It goes back to malloc, which can then be counted on for that much.
    void* const with_spare = std::aligned_alloc(granule(), round_up(bytes + spare, granule()));
    if (with_spare == nullptr) return;
    begin_ = static_cast<std::byte*>(with_spare);
    size_ = bytes + spare;
    truncate(bytes);
}

Pages::~Pages() { std::free(begin_); }

extern "C" void* realloc_in_place(void* block, std::size_t bytes);

void Pages::truncate(std::size_t bytes) {
    if (bytes < size_ && realloc_in_place(begin_, bytes) != nullptr) size_ = bytes;
}

bool commit_pages(std::byte* /*begin*/, std::size_t /*bytes*/) { return true; }
void discard_pages(std::byte* /*begin*/, std::size_t /*bytes*/) {}
void forbid_pages(std::byte* /*begin*/, std::size_t /*bytes*/) {}
bool set_executable(std::byte* /*begin*/, std::size_t /*bytes*/, bool /*is_executable*/) { return false; }
void prefer_huge_pages(std::byte* /*block*/, std::size_t /*bytes*/) {}
void trim_malloc() {}

bool platform::sleep(double seconds) {
    ask_to_sleep(seconds);
    return false;
}

char* platform::write_float(char* begin, char* /*end*/, double value, std::chars_format notation) {
    return write_shortest(begin, value, notation == std::chars_format::fixed);
}

char* platform::write_float(char* begin, char* end, double value, std::chars_format notation, int precision) {
    using enum std::chars_format;
    const char* const format = notation == fixed ? "%.*f" : notation == scientific ? "%.*e" : "%.*g";
    return begin + std::snprintf(begin, static_cast<std::size_t>(end - begin), format, precision, value);
}

}  // namespace cornet::detail
#endif
