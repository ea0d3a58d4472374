// syntax/ turns text into terms and back.
//
// The lexer recognises tokens with Boost.Spirit X3. The parser is a precedence parser with an explicit stack, because
// operators change at run time and nesting has no limit. Both obey the store's flags: by default they read what
// SWI-Prolog reads, and under the iso flag nothing but ISO 13211-1.
#pragma once

#include "stream/stream.hpp"
#include "syntax/operators.hpp"
#include "term/error.hpp"

namespace cornet::detail {

struct VariableName {
    Atom name;
    Cell variable;
    unsigned occurrences = 1;
};

struct Reading {
    Cell term;
    Vector<VariableName> variables;  ///< in order of appearance, without `_`
    bool has_dots = false;           ///< of functional notation
    std::size_t line = 1;            ///< of the first token, counting from 1
    std::size_t column = 1;
    Position start = {};   ///< the same place, as the stream counts it
    Cell positions = nil;  ///< these two only with Detail::layout
    Cell comments = nil;
    std::size_t end = 0;  ///< for read_text: the byte after the full stop
};

/// How much a Reading tells.
enum class Detail { term, layout };

/// While one exists, text is read as the embedded library's: with the default flags, and with internal names.
class LibraryDialect {
public:
    explicit LibraryDialect(Store& store)
        : store_(store), flags_(std::exchange(store.flags, {.internal_names = true})) {}
    ~LibraryDialect() { store_.flags = flags_; }
    LibraryDialect(const LibraryDialect&) = delete;
    LibraryDialect& operator=(const LibraryDialect&) = delete;

private:
    Store& store_;
    Flags flags_;
};

/// Reads the next clause, or end_of_file, and asks the device for no more than the line that ends it.
///
/// A syntax error skips the rest of the clause, so that reading can go on, and raises syntax_error(Reason) with the
/// context file(Name, Line, Column, Offset) or stream(Stream, Line, Column, Offset). Lines and columns count from 1,
/// and the offset in characters from 0.
Checked<Reading> read_term(Store& store, Stream& stream, const Operators& operators, Detail detail = Detail::term);

/// Reads the first term of a text, whose full stop is optional. An error's context is string(Text, Offset).
Checked<Reading> read_text(Store& store, std::string_view text, const Operators& operators,
                           Detail detail = Detail::term);

/// The same two for programs and queries: a term that parses only with the operators of library(clpfd) gets them.
/// They throw their errors.
Reading read_source(Store& store, Stream& stream, const Operators& operators);
Reading read_source(Store& store, std::string_view text, const Operators& operators);

/// The number that the whole text spells, with an optional sign, or Cell::none().
Cell read_number(Store& store, std::string_view text);

/// The same, after any layout and comments.
Cell read_padded_number(Store& store, std::string_view text);

/// A text as a list of codes, a list of characters, an atom or a string. A list ends in `tail`.
Cell text_term(Store& store, std::string_view text, Quoted form, Cell tail = nil);

}  // namespace cornet::detail
