// Reading and writing characters, bytes and runs of text.
#include <limits>

#include "builtins/families.hpp"
#include "builtins/stream_argument.hpp"
#include "builtins/text_argument.hpp"
#include "syntax/characters.hpp"
#include "term/evaluate.hpp"

namespace cornet::detail {
namespace {

constexpr Natural no_limit = std::numeric_limits<Natural>::max();
constexpr auto any_character = [](std::int32_t /*code*/) { return true; };

bool is_in_range(Cell cell, std::int64_t low, std::int64_t high) {
    return cell.is_small_integer() && cell.as_integer() >= low && cell.as_integer() <= high;
}

//! get_char(-Char)
//! get_char(+Stream, -Char)
//! peek_char(-Char)
//! peek_char(+Stream, -Char)
//  The next character, or `end_of_file`. Peeking leaves it to be read.
template <auto next>
bool input_char(Machine& m, TextInput in, Cell result) {
    const bool is_possible = result.is_variable() || result == "end_of_file"_atom || code_of_character(m, result) >= 0;
    if (m.flags.iso && !is_possible) return type_error(m, "in_character", result);
    return m.unify(result, character_term(m, std::invoke(next, *in), Quoted::chars));
}

//! get_code(-Code)
//! get_code(+Stream, -Code)
//! get0(-Code)
//! get0(+Stream, -Code)
//! peek_code(-Code)
//! peek_code(+Stream, -Code)
//  The code of the next character, or -1 at the end. Peeking leaves it to be read.
template <auto next>
bool input_code(Machine& m, TextInput in, Result<std::int64_t> result) {
    if (!result.is_variable() && !is_in_range(result, -1, 0x10FFFF)) representation_error("in_character_code");
    return m.unify(result, Cell::of_integer(std::invoke(next, *in)));
}

//! get_byte(-Byte)
//! get_byte(+Stream, -Byte)
//! peek_byte(-Byte)
//! peek_byte(+Stream, -Byte)
//  The next byte of a binary stream, or -1 at the end. Peeking leaves it to be read.
template <auto next>
bool input_byte(Machine& m, ByteInput in, Cell result) {
    if (!result.is_variable() && !is_in_range(result, -1, 255)) return type_error(m, "in_byte", result);
    return m.unify(result, Cell::of_integer(std::invoke(next, *in)));
}

//! get(-Code)
//! get(+Stream, -Code)
//  The code of the next character that is not white space, or -1 at the end.
bool get(Machine& m, TextInput in, Cell result) {
    std::int32_t code = in->get();
    while (classify(code) == CharClass::layout) code = in->get();
    return m.unify(result, Cell::of_integer(code));
}

//! skip(+Char)
//! skip(+Stream, +Char)
//  Reads up to and including Char, which may be a code.
void skip(Machine& m, TextInput in, Cell last) {
    const char32_t wanted = last.is_integer() ? character_code(m, last) : expect<char32_t>(m, last);
    for (std::int32_t code = in->get(); code != Stream::end && code != static_cast<std::int32_t>(wanted);)
        code = in->get();
}

//! get_single_char(-Code)
//  Reads a line from user_input, and gives the code of its first character that is not a blank.
bool get_single_char(Machine& m, Cell result) {
    Stream& in = m.streams.user_input();
    std::int32_t first = in.get();
    while (first == ' ' || first == '\t') first = in.get();
    for (std::int32_t code = first; code != Stream::end && code != '\n';) code = in.get();
    return m.unify(result, Cell::of_integer(first));
}

//! at_end_of_stream
//! at_end_of_stream(+Stream)
//  There is nothing more to read. On a pipe or terminal, this waits until it can tell.
bool at_end_of_stream(Machine& /*m*/, Stream& stream) { return stream.is_input() && stream.at_end(); }
bool at_end_of_input(Machine& m) { return m.streams.current_input->at_end(); }

//! put_char(+Char)
//! put_char(+Stream, +Char)
//! put_code(+Code)
//! put_code(+Stream, +Code)
//! put(+Code)
//! put(+Stream, +Code)
//  Writes one character.
void put_char(Machine& /*m*/, TextOutput out, char32_t character) { out->put(character); }

void put_code(Machine& m, TextOutput out, Cell code) {
    out->put(m.flags.iso ? character_code(m, code) : expect<char32_t>(m, code));
}

//! put_byte(+Byte)
//! put_byte(+Stream, +Byte)
//  Writes one byte to a binary stream.
void put_byte(Machine& m, ByteOutput out, Cell byte) {
    if (!is_in_range(byte, 0, 255)) throw_now(type_error(m, "byte", byte));
    out->put(static_cast<char32_t>(byte.as_integer()));
}

//! nl
//! nl(+Stream)
//  Ends the line.
void nl(Machine& /*m*/, TextOutput out) { out->write("\n"); }

//! tab(+Count)
//! tab(+Stream, +Count)
//  Writes as many spaces as the expression Count says.
void tab(Machine& m, TextOutput out, Cell expression) {
    constexpr std::string_view spaces = "                                ";
    for (auto left = expect<std::int64_t>(m, or_throw(m, evaluate(m, expression))); left > 0;
         left -= std::ssize(spaces)) {
        out->write(spaces.substr(0, size_from(left)));
    }
}

//! read_string(+Stream, ?Length, -String)
//  Reads at most Length characters. If Length is unbound, reads to the end and tells how many there were.
bool read_string(Machine& m, TextInput in, Result<Natural> length, Cell result) {
    const Natural limit = length.is_variable() ? no_limit : expect<Natural>(m, length);
    String text(&m.account);
    in->read_while(text, limit, any_character);
    const Cell string = m.string(text);
    return (limit != no_limit || m.unify(length, m.integer(string_of(string).length()))) && m.unify(result, string);
}

//! read_string(+Stream, +Separators, +Padding, -Separator, -String)
//  Reads up to one of Separators, and strips Padding from both ends. Separator is the code that ended it, or -1.
bool read_field(Machine& m, TextInput in, const CharacterSet& separators, const CharacterSet& padding, Cell separator,
                Cell result) {
    std::int32_t code = in->get();
    while (code != Stream::end && padding.contains(code)) code = in->get();
    String text(&m.account);
    if (code != Stream::end && !separators.contains(code)) {
        append_utf8(text, static_cast<char32_t>(code));
        code = in->read_while(text, no_limit, [&](std::int32_t next) { return !separators.contains(next); });
    }
    return m.unify(separator, Cell::of_integer(code)) && m.unify(result, m.string(padding.strip_back(text)));
}

//! peek_string(+Stream, +Length, -String)
//  The next Length characters, or as many as there are, which are left to be read.
bool peek_string(Machine& m, TextInput in, Natural length, Cell result) {
    String text(&m.account);
    for (std::size_t offset = 0; length > 0; --length) {
        const std::int32_t code = in->look_ahead(offset);
        if (code == Stream::end) break;
        append_utf8(text, static_cast<char32_t>(code));
    }
    return m.unify(result, m.string(text));
}

//! read_pending_codes(+Stream, -Codes, ?Tail)
//! read_pending_chars(+Stream, -Chars, ?Tail)
//  Reads whatever has arrived, as a difference list. At the end of the stream, both lists are [].
template <Quoted form>
bool read_pending(Machine& m, Input in, Cell result, Cell tail) {
    if (in->at_end()) return m.unify(result, nil) && m.unify(tail, nil);
    const std::string_view arrived = in->unread();
    const auto dropped =
        in->newline != Newline::posix ? static_cast<std::size_t>(std::ranges::count(arrived, '\r')) : 0;
    String text(&m.account);
    in->read_while(text, std::max<std::size_t>(count_characters(arrived) - dropped, 1), any_character);
    return m.unify(result, text_term(m, text, form, tail));
}

//! fill_buffer(+Stream)
//  Waits until there is input or the stream has ended.
void fill_buffer(Machine& /*m*/, Input in) { in->at_end(); }

//! copy_stream_data(+From, +To)
//! copy_stream_data(+From, +To, +Length)
//  Copies the rest of a stream, or at most Length characters.
void copy_some(Machine& m, Input in, Output out, Natural length) {
    for (String text(&m.account); length > 0; text.clear()) {
        in->read_while(text, std::min(length, std::max<std::size_t>(in->unread().size() / 4, 1)), any_character);
        if (text.empty()) return;
        out->write(text);
        length -= count_characters(text);
    }
}

void copy_all(Machine& m, Input in, Output out) { copy_some(m, in, out, no_limit); }

constexpr auto get_char = input_char<&Stream::get>;
constexpr auto peek_char = input_char<&Stream::peek>;
constexpr auto get_code = input_code<&Stream::get>;
constexpr auto peek_code = input_code<&Stream::peek>;
constexpr auto get_byte = input_byte<&Stream::get>;
constexpr auto peek_byte = input_byte<&Stream::peek>;

}  // namespace

Builtins character_io_builtins() {
    static constexpr std::array table{
        builtin<get_char>("get_char"),
        builtin<on_current<get_char>>("get_char"),
        builtin<peek_char>("peek_char"),
        builtin<on_current<peek_char>>("peek_char"),
        builtin<get_code>("get_code"),
        builtin<on_current<get_code>>("get_code"),
        builtin<get_code>("get0"),
        builtin<on_current<get_code>>("get0"),
        builtin<peek_code>("peek_code"),
        builtin<on_current<peek_code>>("peek_code"),
        builtin<get_byte>("get_byte"),
        builtin<on_current<get_byte>>("get_byte"),
        builtin<peek_byte>("peek_byte"),
        builtin<on_current<peek_byte>>("peek_byte"),
        builtin<get>("get"),
        builtin<on_current<get>>("get"),
        builtin<skip>("skip"),
        builtin<on_current<skip>>("skip"),
        builtin<put_char>("put_char"),
        builtin<on_current<put_char>>("put_char"),
        builtin<put_code>("put_code"),
        builtin<on_current<put_code>>("put_code"),
        builtin<put_code>("put"),
        builtin<on_current<put_code>>("put"),
        builtin<put_byte>("put_byte"),
        builtin<on_current<put_byte>>("put_byte"),
        builtin<nl>("nl"),
        builtin<on_current<nl>>("nl"),
        builtin<tab>("tab"),
        builtin<on_current<tab>>("tab"),
        builtin<get_single_char>("get_single_char"),
        builtin<at_end_of_stream>("at_end_of_stream"),
        builtin<at_end_of_input>("at_end_of_stream"),
        builtin<read_string>("read_string"),
        builtin<read_field>("read_string"),
        builtin<peek_string>("peek_string"),
        builtin<read_pending<Quoted::codes>>("read_pending_codes"),
        builtin<read_pending<Quoted::chars>>("read_pending_chars"),
        builtin<fill_buffer>("fill_buffer"),
        builtin<copy_all>("copy_stream_data"),
        builtin<copy_some>("copy_stream_data"),
    };
    return table;
}

}  // namespace cornet::detail
