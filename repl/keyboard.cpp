#include "keyboard.hpp"

#include <bit>
#include <iostream>
#include <utility>

namespace repl {
namespace {

/// An arrow or a function key is Escape, then [ or O, then any digits and semicolons, and then one more byte. Alt and a
/// letter is Escape and that letter. A UTF-8 character says by its first byte how many it has.
bool is_whole_key(std::string_view key) {
    constexpr char escape = 0x1b;
    const auto first = static_cast<unsigned char>(key.front());
    if (first != escape) return std::cmp_greater_equal(key.size(), std::countl_one(first));
    if (key.size() == 1) return false;
    if (key[1] != '[' && key[1] != 'O') return true;
    return key.size() > 2 && key.back() >= '@';
}

}  // namespace

Arrival Keyboard::read(char& byte) {
    if (unread_.empty()) return read_key_byte(byte);
    byte = unread_.front();
    unread_.erase(0, 1);
    return Arrival::byte;
}

std::string Keyboard::read_key(std::string_view question) {
    constexpr int patience = 50;  // milliseconds, for the rest of a key. Escape alone has none
    const Undo single_keys = take_single_keys();
    std::cout << question << std::flush;
    std::string key;
    while (key.empty() || (!is_whole_key(key) && (has_input() || wait_for_key(patience)))) {
        char byte = 0;
        const Arrival event = read(byte);
        if (event == Arrival::byte) key += byte;
        if (event == Arrival::end || event == Arrival::interrupted) return "\x04";
    }
    return key;
}

}  // namespace repl
