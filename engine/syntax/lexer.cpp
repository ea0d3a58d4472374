#include "syntax/lexer.hpp"

#include "syntax/characters.hpp"
#include "syntax/tokens.hpp"

namespace cornet::detail {

using Kind = Token::Kind;

Lexer::Lexer(Store& store, std::string_view text, const Operators::Conversions* conversions)
    : store_(store), conversions_(conversions), text_(text), characters_(&store.account) {}

Lexer::Lexer(Store& store, Stream& stream, const Operators::Conversions* conversions)
    : Lexer(store, stream.unread_lines(), conversions) {
    stream_ = &stream;
}

/// Extends the text by at least a line. False if the input has ended.
bool Lexer::read_more() {
    if (stream_ == nullptr) return false;
    const std::size_t known = text_.size();
    while (stream_->unread_lines().size() == known && stream_->fill()) continue;
    text_ = stream_->unread_lines();
    return text_.size() > known;
}

void Lexer::skip_preamble() {
    if (rest().empty()) read_more();
    if (rest().starts_with(byte_order_mark)) offset_ += byte_order_mark.size();
    if (rest().starts_with("#!")) offset_ += match_line(rest());
}

bool Lexer::skip_layout() {
    const std::size_t start = offset_;
    while (!rest().empty() || read_more()) {
        if (rest().starts_with('%') || rest().starts_with("/*")) {
            skip_comment();
            continue;
        }
        const bool is_visible_ascii = rest().front() > ' ' && rest().front() <= '~';
        const std::size_t length = is_visible_ascii ? 0 : match_layout(rest());
        if (length == 0) break;
        offset_ += length;
    }
    store_.fuel.burn_bytes(offset_ - start);
    return offset_ != start;
}

void Lexer::skip_comment() {
    start_ = offset_;
    const bool is_line = rest().starts_with('%');
    if (is_line) {
        offset_ += match_line(rest());
    } else {
        offset_ += 2;
        char last = ' ';
        for (std::size_t depth = 1; depth > 0; last = text_[offset_++]) {  // outside ISO, comments nest
            if (rest().empty() && !read_more()) fail("end_of_file_in_block_comment");
            if (last == '*' && rest().front() == '/') --depth;
            if (last == '/' && rest().front() == '*' && !store_.flags.iso) ++depth;
        }
    }
    if (!keeps_comments_) return;
    const bool continues =
        is_line && !comments_.empty() && comments_.back().to + 1 == start_ && text_[comments_.back().from] == '%';
    if (!continues) comments_.push_back({start_, offset_});
    comments_.back().to = offset_;
}

void Lexer::next(Token& token) {
    store_.fuel.burn();
    token = {};
    token.after_layout = skip_layout();
    token.offset = start_ = offset_;
    if (!rest().empty()) {
        const std::size_t length = conversions_ != nullptr ? scan_converted(token) : scan(rest(), token);
        offset_ = start_ + length;
        if (token.quoted) scan_quoted(token);
    }
    token.end = offset_;
    store_.fuel.burn(1 + (token.end - token.offset) / Fuel::bytes_per_unit);
    ended_ = token.is_last();
}

/// Fills in the token that starts `text`, and returns its length. Of a quoted token it takes only the first quote.
std::size_t Lexer::scan(std::string_view text, Token& token) {
    const auto named = [&](Kind kind, std::size_t length) {
        token.kind = kind;
        token.value = store_.atom(text.substr(0, length));
        return length;
    };
    std::string_view after = text.substr(1);
    const std::int32_t first = (text.front() & 0x80) == 0 ? text.front() : take_utf8(after = text);
    const std::size_t first_length = text.size() - after.size();
    offset_ += first_length;  // so that an error makes progress

    switch (classify(first)) {
    case CharClass::lower: return named(Kind::name, match_alphanumerics(text));
    case CharClass::upper:
        return named(store_.flags.var_prefix && first != '_' ? Kind::name : Kind::variable, match_alphanumerics(text));
    case CharClass::solo: return named(Kind::name, first_length);
    case CharClass::symbol:
        if (!is_full_stop(text)) return named(Kind::name, match_symbols(text));
        token.kind = Kind::full_stop;
        return 1;
    case CharClass::punctuation:
        token.kind = Kind::punctuation;
        token.sign = text.front();
        return 1;
    case CharClass::quote:
        token.quoted = true;
        token.sign = text.front();
        return 1;
    case CharClass::digit: {
        const Numeral numeral = match_number(store_, text);
        offset_ = std::min(start_ + numeral.length, text_.size());
        if (numeral.error != nullptr) fail(numeral.error);
        token.kind = Kind::number;
        token.value = numeral.value;
        return numeral.length;
    }
    default: fail(first < 0 ? "illegal_utf8" : "illegal_character");
    }
}

/// Scans a copy of the line in which the characters before any quote are converted.
std::size_t Lexer::scan_converted(Token& token) {
    const std::string_view line = rest().substr(0, match_line(rest()));
    if (!is_utf8(line)) return scan(line, token);
    String converted(&store_.account);
    std::string_view original = line;
    while (!original.empty() && classify_first(original) != CharClass::quote) {
        const auto code = static_cast<char32_t>(take_utf8(original));
        const auto found = conversions_->find(code);
        append_utf8(converted, found != conversions_->end() ? found->second : code);
    }
    converted += original;
    store_.fuel.burn(converted.size());

    original = line;
    const std::size_t length = scan(converted, token);
    for (std::size_t n = count_characters({converted.data(), length}); n > 0; --n) take_utf8(original);
    return line.size() - original.size();
}

/// Reads on to the closing quote even after an error, so that the rest of the clause is found where it is.
void Lexer::scan_quoted(Token& token) {
    const char quote = std::exchange(token.sign, 0);
    const char* error = nullptr;
    characters_.clear();
    while (true) {
        const std::size_t plain = match_plain_characters(rest());
        characters_ += rest().substr(0, plain);
        offset_ += plain;
        if (rest().empty()) {
            if (!read_more()) fail("end_of_file_in_quoted");
        } else if (rest().front() == quote) {
            ++offset_;
            if (!rest().starts_with(quote)) break;
            characters_ += text_[offset_++];
        } else if (rest().front() == '\\' && !store_.flags.character_escapes) {
            characters_ += text_[offset_++];
        } else if (const char* problem = scan_quoted_character(); error == nullptr) {
            error = problem;
        }
    }
    if (error != nullptr) fail(error);
    const Quoted form = quote == '"' ? store_.flags.double_quotes : store_.flags.back_quotes;
    token.kind = quote == '\'' ? Kind::name : Kind::text;
    const bool is_own = quote == '\'' && store_.flags.internal_names;
    token.value =
        is_own ? store_.own_atom(characters_) : text_term(store_, characters_, quote == '\'' ? Quoted::atom : form);
}

/// Returns the reason if the character or escape is wrong.
const char* Lexer::scan_quoted_character() {
    store_.fuel.burn();
    const bool iso = store_.flags.iso;
    if (iso && match_line(rest().substr(0, 1)) == 0) fail("end_of_line_in_quoted");
    Character character = match_quoted_character(rest(), iso);
    while (character.length == rest().size() && read_more()) character = match_quoted_character(rest(), iso);
    const bool continues_line = character.code == Character::nothing && character.error == nullptr;
    offset_ += character.length;
    if (continues_line && !iso) offset_ += std::min(rest().find_first_not_of(" \t"), rest().size());
    if (character.error == nullptr && !continues_line) append_utf8(characters_, static_cast<char32_t>(character.code));
    return character.error;
}

void Lexer::skip_clause() {
    for (Token ignored; !ended_;) {
        try {
            next(ignored);
        } catch (const Fault& fault) {
            fault.rethrow_unless(Fault::Kind::syntax);  // only a clause's first error is reported
        }
    }
}

}  // namespace cornet::detail
