// Streams as arguments of builtins.
#pragma once

#include "builtins/builtin.hpp"

namespace cornet::detail {

/// Any open stream, by its term or an alias.
template <>
struct Argument<Stream> {
    static Checked<std::reference_wrapper<Stream>> from(Machine& m, Cell cell) {
        return m.streams.get(cell).then([](Stream* stream) { return Checked(std::ref(*stream)); });
    }
};

enum class Content { any, text, bytes };

/// Raises the ISO error unless the stream carries such content. Outside ISO, text may use any stream, and bytes any
/// that has one per character. `name` is the culprit, if there is one.
void require_content(Machine& m, const Stream& stream, Content content, Cell name);

/// A stream that is checked for its direction and content.
template <bool reads, Content content>
struct Port {
    static Port current(Machine& m) {
        Stream* stream = reads ? m.streams.current_input : m.streams.current_output;
        require_content(m, *stream, content, Cell::none());
        return {stream};
    }

    Stream* operator->() const { return stream; }
    Stream& operator*() const { return *stream; }

    Stream* stream;
};

using Input = Port<true, Content::any>;
using TextInput = Port<true, Content::text>;
using ByteInput = Port<true, Content::bytes>;
using Output = Port<false, Content::any>;
using TextOutput = Port<false, Content::text>;
using ByteOutput = Port<false, Content::bytes>;

template <bool reads, Content content>
struct Argument<Port<reads, content>> {
    static Checked<Port<reads, content>> from(Machine& m, Cell cell) {
        return (reads ? m.streams.input(cell) : m.streams.output(cell)).then([&](Stream* stream) {
            require_content(m, *stream, content, cell);
            return Checked(Port<reads, content>{stream});
        });
    }
};

template <auto function>
struct OnCurrent;

template <class Returns, class SomePort, class... Parameters, Returns (*function)(Machine&, SomePort, Parameters...)>
struct OnCurrent<function> {
    static Returns run(Machine& m, Parameters... rest) { return function(m, SomePort::current(m), rest...); }
};

/// Makes get_char/1 of get_char/2: the same function, with the current stream for its first argument.
template <auto function>
constexpr auto on_current = &OnCurrent<function>::run;

/// Where text goes: a stream, or atom(A), string(S), codes(Cs), codes(Cs, Tail), chars(Cs) or chars(Cs, Tail).
class Sink {
public:
    Sink(Machine& m, Cell term);

    [[nodiscard]] bool is_stream() const { return stream_ != nullptr; }

    /// The column at which the text will start.
    [[nodiscard]] std::size_t column() const { return stream_ != nullptr ? stream_->position.column : 0; }

    [[nodiscard]] char32_t highest_code() const { return stream_ != nullptr ? stream_->highest_code() : 0x10FFFF; }

    /// Writes the text, or unifies it with the term's argument.
    [[nodiscard]] bool take(Machine& m, std::string_view text) const;

private:
    Cell term_;
    Stream* stream_ = nullptr;
    Quoted form_ = Quoted::atom;
};

template <>
struct Argument<Sink> {
    static Checked<Sink> from(Machine& m, Cell cell) { return Sink(m, cell); }
};

/// The names of the enumerators of Quoted.
inline constexpr std::array<std::string_view, 4> text_form_names{"codes", "chars", "atom", "string"};

}  // namespace cornet::detail
