// Tokens to a term.
//
// The parser alternates between two states: it wants an operand, or it has one and looks for an operator to follow.
// Whatever waits for an operand, an operator or an open bracket, is a frame on its stack.
#pragma once

#include <optional>

#include "syntax/layout.hpp"

namespace cornet::detail {

class Parser {
public:
    /// `layout` may be null.
    Parser(Store& store, Lexer& lexer, const Operators& operators, Layout* layout);

    /// Parses up to a full stop, or if `may_end` up to the end of the input. Gives end_of_file if there is no token.
    /// The result means nothing if there is an `error`. Only the lexer's errors, which are rarer, are thrown.
    Reading parse(bool may_end);

    std::optional<Fault> error;

private:
    enum class Role : std::uint8_t { clause, prefix, infix, parentheses, braces, arguments, list, list_tail, dict };

    struct Frame {
        Role role;
        Role bracket;        ///< the role of the innermost frame that is not an operator
        int limit;           ///< the highest priority that the awaited operand may have
        int priority;        ///< of the term that the frame will make
        Atom name;           ///< of the operator or compound term
        std::size_t first;   ///< where its finished operands start in `operands_`
        std::size_t offset;  ///< of its opening bracket
    };

    const Token& take();
    const Token& peek();
    void expect(char closing);
    void unexpected();
    void fail(const char* reason, std::size_t offset);

    void push(Role role, int limit, Atom name = {}, int priority = 0);
    void pop(Cell term);
    void have(Cell term, int priority = 0);

    void start_operand();
    void start_bracket(const Token& open);
    void start_name(const Token& name);
    [[nodiscard]] bool opens_dict(const Token& tag, const Token& next) const;
    bool starts_with_key();
    void start_dict(Cell tag);
    void start_entry();
    bool is_applied(const Token& name, Operator prefix);
    [[nodiscard]] bool starts_term(const Token& token) const;
    Cell variable(Atom name);

    bool continue_with_operator();
    [[nodiscard]] Cell operator_name() const;
    bool continue_with_dot();
    [[nodiscard]] bool wants_key() const;
    void finish_frame();
    void finish_dict();
    void note_leaf(const Token& token);
    void note_frame();
    [[nodiscard]] std::span<const Cell> operands() const { return std::span(operands_).subspan(frames_.back().first); }

    Store& store_;
    Lexer& lexer_;
    const Operators& operators_;
    Layout* layout_;
    const bool iso_;
    const int argument_limit_;

    Token taken_;                 ///< the last one
    Token token_;                 ///< the next one
    std::optional<Token> after_;  ///< the one after that, if it has been read
    Cell term_ = Cell::none();    ///< the operand in hand, or none if one is wanted
    int priority_ = 0;            ///< of `term_`
    bool has_dots_ = false;
    Vector<Frame> frames_;
    Vector<Cell> operands_;
    Vector<VariableName> variables_;
    WordMap<std::size_t> variable_indexes_;  ///< only for the variables that are too many to search
};

}  // namespace cornet::detail
