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

/// Parses a term, or else sets `error` to its syntax error.
Reading parse(Store& store, Lexer& lexer, const Operators& operators, Detail detail, const Position& start,
              bool may_end, std::optional<Fault>& error) {
    std::optional<Layout> layout;
    if (detail == Detail::layout) layout.emplace(store, lexer, start);
    Parser parser(store, lexer, operators, layout ? &*layout : nullptr);
    Reading reading = parser.parse(may_end);
    error = std::move(parser.error);
    if (layout && !error) {
        reading.positions = layout->positions();
        reading.comments = layout->comments();
    }
    return reading;
}

Checked<Reading> read_from(Store& store, Stream& stream, const Operators& operators, Detail detail, bool is_source) {
    stream.begin_reading();
    Lexer lexer(store, stream, conversions_in_force(store, operators));
    if (detail == Detail::layout) lexer.keep_comments();
    std::optional<Fault> error;
    try {
        if (stream.position.characters == 0) lexer.skip_preamble();
        lexer.skip_layout();
        const std::size_t first_token = lexer.offset();
        Reading reading = parse(store, lexer, operators, detail, stream.position, false, error);
        if (!error) {
            stream.consume(first_token);
            reading.start = stream.position;
            reading.line = stream.position.line;
            reading.column = stream.position.column + 1;
            stream.consume(lexer.offset() - first_token);
            if (lexer.offset() == first_token) stream.consume_end();
            return reading;
        }
    } catch (const Fault& fault) {
        // Or a caller that carries on would meet the same fault for ever.
        const bool skips = !fault.is_limit() && fault.kind != Fault::Kind::term && fault.kind != Fault::Kind::syntax;
        if (skips) stream.consume(lexer.offset());
        fault.rethrow_unless(Fault::Kind::syntax);
        error = fault;
    }
    if (is_source) return read_from(store, stream, operators.with_constraints(), detail, false);
    lexer.skip_clause();
    stream.consume(error->amount);
    const Position at = stream.position;
    stream.consume(lexer.offset() - error->amount);
    return refuse(store, formal_of(store, *error), {}, stream.context(at));
}

Checked<Reading> read_from(Store& store, std::string_view text, const Operators& operators, Detail detail,
                           bool is_source) {
    Lexer lexer(store, text, conversions_in_force(store, operators));
    if (detail == Detail::layout) lexer.keep_comments();
    std::optional<Fault> error;
    try {
        Reading reading = parse(store, lexer, operators, detail, {}, true, error);
        reading.end = lexer.offset();
        if (!error) return reading;
    } catch (const Fault& fault) {
        fault.rethrow_unless(Fault::Kind::syntax);
        error = fault;
    }
    if (is_source) return read_from(store, text, operators.with_constraints(), detail, false);
    const Cell shown = store.string(is_utf8(text) ? text : "");
    const Cell offset = store.integer(count_characters(text.substr(0, error->amount)));
    return refuse(store, formal_of(store, *error), {}, store.compound("string", {shown, offset}));
}

}  // namespace

Checked<Reading> read_term(Store& store, Stream& stream, const Operators& operators, Detail detail) {
    return read_from(store, stream, operators, detail, false);
}

Checked<Reading> read_text(Store& store, std::string_view text, const Operators& operators, Detail detail) {
    return read_from(store, text, operators, detail, false);
}

Reading read_source(Store& store, Stream& stream, const Operators& operators) {
    return read_from(store, stream, operators, Detail::term, true).or_throw();
}

Reading read_source(Store& store, std::string_view text, const Operators& operators) {
    return read_from(store, text, operators, Detail::term, true).or_throw();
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
    if (form == Quoted::atom && text.size() == 1) return store.atoms.character(static_cast<char32_t>(text[0]));
    if (form == Quoted::atom) return store.atom(text);
    if (form == Quoted::string) return store.string(text);
    const std::size_t count = count_characters(text);
    if (form == Quoted::codes && count == text.size() && count > 0) {  // ASCII, in one pass
        Cell* const cells = store.allocate(2 * count);
        for (std::size_t i = 0; i < count; ++i) {
            cells[2 * i] = Cell::of_integer(text[i]);
            cells[2 * i + 1] = Cell(Tag::list, cells + 2 * i + 2);
        }
        cells[2 * count - 1] = tail;
        return {Tag::list, cells};
    }
    const Cell list = store.fresh_list(count, tail);
    for (Cell* pair = list.address(); !text.empty(); pair += 2) {
        const auto code = static_cast<char32_t>(take_utf8(text));
        *pair = form == Quoted::codes ? Cell::of_integer(code) : store.atoms.character(code);
    }
    return list;
}

}  // namespace cornet::detail
