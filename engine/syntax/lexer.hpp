// Text to tokens. The lexer looks at whole lines, and asks its stream for more only when a token needs them.
#pragma once

#include "syntax/reader.hpp"

namespace cornet::detail {

struct Token {
    enum class Kind : std::uint8_t { name, variable, number, text, punctuation, full_stop, end_of_file };

    Kind kind = Kind::end_of_file;
    char sign = 0;  ///< which punctuation
    bool quoted = false;
    bool after_layout = false;
    Cell value = Cell::none();  ///< the name of an atom or variable, or else the term itself
    std::size_t offset = 0;     ///< in bytes
    std::size_t end = 0;

    [[nodiscard]] bool is(char punctuation) const { return sign == punctuation; }
    [[nodiscard]] bool opens_arguments() const { return is('(') && !after_layout; }
    [[nodiscard]] bool is_last() const { return kind >= Kind::full_stop; }
};

class Lexer {
public:
    /// Reads a text. `conversions` is the table of char_conversion/2, or null.
    Lexer(Store& store, std::string_view text, const Operators::Conversions* conversions = nullptr);

    /// Reads ahead in a stream, but consumes nothing.
    Lexer(Store& store, Stream& stream, const Operators::Conversions* conversions);

    /// Moves on even if it throws. The token is filled in place: copying one that was just written stalls the
    /// processor.
    void next(Token& token);

    /// Skips layout and comments, and tells whether there were any.
    bool skip_layout();

    /// Skips a byte order mark, and a first line that starts with #!.
    void skip_preamble();

    /// Moves past the clause's full stop, unless that was the last token.
    void skip_clause();

    /// The bytes read so far.
    [[nodiscard]] std::size_t offset() const { return offset_; }
    [[nodiscard]] std::string_view text() const { return text_; }

    struct Comment {
        std::size_t from;
        std::size_t to;
    };

    /// Starts to note where comments are.
    void keep_comments() { keeps_comments_ = true; }
    [[nodiscard]] std::span<const Comment> comments() const { return comments_; }

private:
    [[nodiscard]] std::string_view rest() const { return {text_.data() + offset_, text_.size() - offset_}; }
    bool read_more();
    [[noreturn]] void fail(const char* reason) const { throw_fault(Fault::Kind::syntax, reason, start_); }

    void skip_comment();
    std::size_t scan(std::string_view text, Token& token);
    std::size_t scan_converted(Token& token);
    void scan_quoted(Token& token);
    const char* scan_quoted_character();

    Store& store_;
    Stream* stream_ = nullptr;
    const Operators::Conversions* conversions_;
    std::string_view text_;
    std::size_t offset_ = 0;
    std::size_t start_ = 0;  ///< of the token or comment under way
    bool ended_ = false;
    String characters_;  ///< of the quoted token under way
    bool keeps_comments_ = false;
    Vector<Comment> comments_{&store_.account};
};

}  // namespace cornet::detail
