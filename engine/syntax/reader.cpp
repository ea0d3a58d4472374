#include "syntax/reader.hpp"

#include "syntax/characters.hpp"
#include "syntax/parser.hpp"
#include "syntax/tokens.hpp"
#include "term/error.hpp"

namespace cornet::detail {
namespace {

const Operators::Conversions* conversions_in_force(const Store& store, const Operators& operators) {
    return store.flags.char_conversion && !operators.conversions().empty() ? &operators.conversions() : nullptr;
}

[[noreturn]] void raise(Store& store, const Fault& error, Cell context) {
    throw_error(formal_of(store, error), {}, context);
}

Cell context_in(Store& store, const Stream& stream, const Position& at) {
    const bool is_file = !stream.file_name.empty();
    return store.compound(is_file ? "file" : "stream",
                          {is_file ? store.atom(stream.file_name) : stream.term(), store.integer(at.line),
                           store.integer(at.column + 1), store.integer(at.characters)});
}

Reading parse(Store& store, Lexer& lexer, const Operators& operators, Detail detail, const Position& start,
              bool may_end) {
    if (detail == Detail::term) return Parser(store, lexer, operators, nullptr).parse(may_end);
    Layout layout(store, lexer, start);
    Reading reading = Parser(store, lexer, operators, &layout).parse(may_end);
    reading.positions = layout.positions();
    reading.comments = layout.comments();
    return reading;
}

Reading read_from(Store& store, Stream& stream, const Operators& operators, Detail detail, bool is_source) {
    stream.begin_reading();
    Lexer lexer(store, stream, conversions_in_force(store, operators));
    if (detail == Detail::layout) lexer.keep_comments();
    try {
        if (stream.position.characters == 0) lexer.skip_preamble();
        lexer.skip_layout();
        const std::size_t first_token = lexer.offset();
        Reading reading = parse(store, lexer, operators, detail, stream.position, false);
        stream.consume(first_token);
        reading.start = stream.position;
        reading.line = stream.position.line;
        reading.column = stream.position.column + 1;
        stream.consume(lexer.offset() - first_token);
        if (lexer.offset() == first_token) stream.consume_end();
        return reading;
    } catch (const Fault& error) {
        if (error.kind != Fault::Kind::syntax) {
            // Or a caller that carries on would meet the same fault for ever.
            if (!error.is_limit() && error.kind != Fault::Kind::term) stream.consume(lexer.offset());
            throw;
        }
        if (is_source) return read_from(store, stream, operators.with_constraints(), detail, false);
        lexer.skip_clause();
        stream.consume(error.amount);
        const Position at = stream.position;
        stream.consume(lexer.offset() - error.amount);
        raise(store, error, context_in(store, stream, at));
    }
}

Reading read_from(Store& store, std::string_view text, const Operators& operators, Detail detail, bool is_source) {
    Lexer lexer(store, text, conversions_in_force(store, operators));
    if (detail == Detail::layout) lexer.keep_comments();
    try {
        Reading reading = parse(store, lexer, operators, detail, {}, true);
        reading.end = lexer.offset();
        return reading;
    } catch (const Fault& error) {
        error.rethrow_unless(Fault::Kind::syntax);
        if (is_source) return read_from(store, text, operators.with_constraints(), detail, false);
        const std::string_view before = text.substr(0, error.amount);
        const Cell shown = store.string(is_utf8(text) ? text : "");
        raise(store, error, store.compound("string", {shown, store.integer(count_characters(before))}));
    }
}

}  // namespace

Reading read_term(Store& store, Stream& stream, const Operators& operators, Detail detail) {
    return read_from(store, stream, operators, detail, false);
}

Reading read_text(Store& store, std::string_view text, const Operators& operators, Detail detail) {
    return read_from(store, text, operators, detail, false);
}

Reading read_source(Store& store, Stream& stream, const Operators& operators) {
    return read_from(store, stream, operators, Detail::term, true);
}

Reading read_source(Store& store, std::string_view text, const Operators& operators) {
    return read_from(store, text, operators, Detail::term, true);
}

Cell read_number(Store& store, std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    if (text.empty() || digit_value(text.front()) >= 10) return Cell::none();
    store.fuel.burn_text(text);
    const Numeral numeral = match_number(store, text);
    if (numeral.error != nullptr || numeral.length != text.size()) return Cell::none();
    return negative ? store.number(negate(number_of(numeral.value))) : numeral.value;
}

Cell read_padded_number(Store& store, std::string_view text) {
    Lexer lexer(store, text);
    try {
        lexer.skip_layout();
    } catch (const Fault& error) {
        error.rethrow_unless(Fault::Kind::syntax);
        return Cell::none();
    }
    text.remove_prefix(lexer.offset());
    return store.flags.iso && text.starts_with('+') ? Cell::none() : read_number(store, text);
}

Cell text_term(Store& store, std::string_view text, Quoted form, Cell tail) {
    store.fuel.burn(form == Quoted::codes || form == Quoted::chars ? text.size() : text.size() / Fuel::bytes_per_unit);
    if (form == Quoted::atom) return store.atom(text);
    if (form == Quoted::string) return store.string(text);
    ListBuilder list(store);
    while (!text.empty()) {
        const char* start = text.data();
        const std::int32_t code = take_utf8(text);
        list.add(form == Quoted::codes ? Cell::of_integer(code) : store.atom({start, text.data()}));
    }
    return list.finish(tail);
}

}  // namespace cornet::detail
