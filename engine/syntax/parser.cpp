#include "syntax/parser.hpp"

#include <algorithm>

#include "syntax/characters.hpp"
#include "syntax/quoting.hpp"
#include "term/dict.hpp"

namespace cornet::detail {
namespace {

using Kind = Token::Kind;

constexpr std::size_t usual_size = 16;  // few clauses have more frames, operands or variables

bool is_closing(const Token& token) {
    return token.is_last() || (token.kind == Kind::punctuation && !token.is('(') && !token.is('[') && !token.is('{'));
}

}  // namespace

Parser::Parser(Store& store, Lexer& lexer, const Operators& operators, Layout* layout)
    : store_(store),
      lexer_(lexer),
      operators_(operators),
      layout_(layout),
      iso_(store.flags.iso),
      argument_limit_(iso_ ? Operator::argument_priority : Operator::max_priority),
      frames_(&store.account),
      operands_(&store.account),
      variables_(&store.account),
      variable_indexes_(&store.account) {
    frames_.reserve(usual_size);
    operands_.reserve(usual_size);
}

Reading Parser::parse(bool may_end) {
    lexer_.next(token_);
    if (token_.kind == Kind::end_of_file) {
        note_leaf(token_);
        return {"end_of_file"_atom, std::move(variables_)};
    }
    push(Role::clause, Operator::max_priority);
    while (!frames_.empty() && !error) {
        if (!term_) {
            start_operand();
        } else if (!continue_with_operator()) {
            finish_frame();
        }
    }
    if (may_end ? !token_.is_last() : token_.kind != Kind::full_stop) unexpected();
    return {term_, std::move(variables_), has_dots_};
}

// Tokens. Nothing is read beyond a clause's last one.

const Token& Parser::take() {
    taken_ = token_;
    if (after_) {
        token_ = *std::exchange(after_, std::nullopt);
    } else if (!taken_.is_last()) {
        lexer_.next(token_);
    }
    return taken_;
}

const Token& Parser::peek() {
    if (token_.is_last()) return token_;
    if (!after_) lexer_.next(after_.emplace());
    return *after_;
}

void Parser::expect(char closing) {
    if (!token_.is(closing)) return unexpected();
    take();
}

void Parser::fail(const char* reason, std::size_t offset) {
    if (!error) error = {Fault::Kind::syntax, reason, offset};
}

void Parser::unexpected() {
    const auto reason = [&] {
        if (token_.kind == Kind::end_of_file) return "end_of_file";
        if (token_.kind == Kind::full_stop) return term_ ? "missing_closing_bracket" : "end_of_clause";
        if (!term_) return "cannot_start_term";
        if (token_.is(',') || token_.is('|')) return "unexpected_separator";
        if (is_closing(token_)) return "unbalanced_bracket";
        const bool is_infix = token_.kind == Kind::name && operators_.find(token_.value.as_atom(), Fixity::infix);
        return is_infix ? "operator_clash" : "operator_expected";
    };
    fail(reason(), token_.offset);
}

// The stack.

void Parser::push(Role role, int limit, Atom name, int priority) {
    const bool is_operator = role == Role::prefix || role == Role::infix;
    frames_.push_back(
        {role, is_operator ? frames_.back().bracket : role, limit, priority, name, operands_.size(), taken_.offset});
}

void Parser::pop(Cell term) {
    if (layout_ != nullptr && !error) note_frame();
    have(term, frames_.back().priority);
    operands_.resize(frames_.back().first);
    frames_.pop_back();
}

void Parser::have(Cell term, int priority) {
    term_ = term;
    priority_ = priority;
}

// Wanting an operand.

void Parser::start_operand() {
    if (is_closing(token_)) return unexpected();
    const Token token = take();
    if (token.kind == Kind::name) return start_name(token);
    if (token.kind == Kind::punctuation) return start_bracket(token);
    note_leaf(token);
    if (token.kind != Kind::variable) return have(token.value);
    have(variable(token.value.as_atom()));
    if (!opens_dict(token, token_)) return;
    take();
    start_dict(term_);
}

void Parser::start_bracket(const Token& open) {
    if (open.is('(')) return push(Role::parentheses, Operator::max_priority);
    const bool is_list = open.is('[');
    if (token_.is(is_list ? ']' : '}')) {
        const Atom name = is_list ? "[]"_atom : "{}"_atom;
        return start_name({.kind = Kind::name, .value = name, .offset = open.offset, .end = take().end});
    }
    if (is_list) return push(Role::list, argument_limit_);
    push(Role::braces, Operator::max_priority, "{}"_atom);
}

void Parser::start_name(const Token& name) {
    const Atom atom = name.value.as_atom();
    if (atom == "-"_atom && token_.kind == Kind::number && (iso_ || (!name.quoted && !token_.after_layout))) {
        note_leaf({.offset = name.offset, .end = token_.end});
        return have(store_.number(negate(number_of(take().value))));
    }
    note_leaf(name);
    if (token_.opens_arguments()) {
        take();
        push(Role::arguments, argument_limit_, atom);
        if (iso_ || !token_.is(')')) return;
        take();
        return pop(store_.compound(atom, std::size_t{0}));
    }
    const Frame& frame = frames_.back();
    const Operator prefix = wants_key() ? Operator() : operators_.find(atom, Fixity::prefix);
    const auto apply = [&] {
        push(Role::prefix, std::min(prefix.right(), frame.limit), atom, std::min(prefix.priority, frame.limit));
    };
    if (opens_dict(name, token_)) {
        const Token open = take();
        if (!prefix || starts_with_key()) return start_dict(atom);
        apply();
        return start_bracket(open);
    }
    if (prefix && is_applied(name, prefix)) {
        return iso_ && prefix.priority > frame.limit ? fail("operator_clash", name.offset) : apply();
    }
    // In ISO, an operator may be an argument or stand in brackets, but may not be an operand.
    if (iso_ && (frame.role != frame.bracket || !is_closing(token_)) && operators_.is_operator(atom)) {
        return fail("operator_as_operand", name.offset);
    }
    have(atom);
}

/// A tag touches its brace. Symbols are no tags unless they are quoted, so `\+{Goal}` keeps its meaning.
bool Parser::opens_dict(const Token& tag, const Token& next) const {
    if (!next.is('{') || next.after_layout || iso_) return false;
    return tag.quoted || is_alphanumeric(classify_first(store_.atoms.name(tag.value.as_atom())));
}

/// Tells the dict `table{legs: 4}` from a prefix operator whose operand is in braces.
bool Parser::starts_with_key() {
    if (token_.is('}')) return true;
    return (token_.kind == Kind::name || token_.kind == Kind::number) && peek().value == ":"_atom;
}

void Parser::start_dict(Cell tag) {
    push(Role::dict, argument_limit_);
    operands_.push_back(tag);
    token_.is('}') ? finish_dict() : start_entry();
}

/// Takes a key and its colon.
void Parser::start_entry() {
    have(Cell::none());
    Token key = take();
    if (key.kind == Kind::name && key.value == "-"_atom && token_.kind == Kind::number && !token_.after_layout) {
        key.end = token_.end;
        key.value = store_.number(negate(number_of(take().value)));
    }
    const bool is_constant = key.kind == Kind::name || key.kind == Kind::number;
    if (!is_constant || !Dict::is_key(key.value)) return fail("key_expected", key.offset);
    if (token_.kind != Kind::name || token_.value != ":"_atom) return fail("colon_expected", token_.offset);
    note_leaf(key);
    note_leaf(take());
    operands_.push_back(key.value);
}

/// Whether a prefix operator applies to what follows, as in `- a`, or is an atom, as in `- = a` and `'-' - a`.
bool Parser::is_applied(const Token& name, Operator prefix) {
    if (is_closing(token_)) return false;
    if (iso_ || token_.kind != Kind::name) return true;
    const Operator infix = operators_.find(token_.value.as_atom(), Fixity::infix);
    if (!infix) return true;
    if (name.quoted && !needs_quotes(store_.atoms.name(name.value.as_atom()))) return false;
    if (peek().opens_arguments() || is_closing(peek()) || opens_dict(token_, peek())) return true;
    const bool is_connective = infix.priority > std::max(prefix.priority, Operator::argument_priority);
    if (is_connective && !starts_term(token_)) return false;  // as in `- ; *`
    if (!starts_term(peek())) return true;
    return prefix.priority <= frames_.back().limit && starts_term(token_);
}

/// False for the tokens that more likely follow a term than start one.
bool Parser::starts_term(const Token& token) const {
    if (token.kind != Kind::name || token.quoted) return !is_closing(token);
    const Atom name = token.value.as_atom();
    return !operators_.find(name, Fixity::infix) || operators_.find(name, Fixity::prefix);
}

Cell Parser::variable(Atom name) {
    if (store_.atoms.name(name) == "_") return store_.variable();
    const std::span searched = std::span(variables_).first(std::min(variables_.size(), usual_size));
    auto index = static_cast<std::size_t>(std::ranges::find(searched, name, &VariableName::name) - searched.begin());
    if (index == usual_size) {
        const std::size_t* known = variable_indexes_.find(Cell(name).bits);
        index = known != nullptr ? *known : variable_indexes_.add(Cell(name).bits, variables_.size());
    }
    if (index == variables_.size()) {
        if (variables_.empty()) variables_.reserve(usual_size);
        variables_.push_back({name, store_.variable(), 0});
    }
    ++variables_[index].occurrences;
    return variables_[index].variable;
}

// Having an operand.

/// The next token's name, if it could be an operator here. In an argument a comma is none, nor in a list a bar.
Cell Parser::operator_name() const {
    const Role bracket = frames_.back().bracket;
    const bool in_list = bracket == Role::list || bracket == Role::list_tail;
    if (token_.is(',') && !in_list && bracket != Role::arguments && bracket != Role::dict) return ","_atom;
    if (token_.is('|') && !in_list) return "|"_atom;
    if (token_.kind != Kind::name || token_.value == ","_atom || token_.value == "|"_atom) return Cell::none();
    return token_.value;
}

bool Parser::continue_with_operator() {
    const Cell next = operator_name();
    if (!next) return false;
    const Atom name = next.as_atom();
    const auto fits = [&](Operator op) { return op && op.priority <= frames_.back().limit && priority_ <= op.left(); };
    const Operator infix = operators_.find(name, Fixity::infix);
    const Operator postfix = operators_.find(name, Fixity::postfix);
    if (!fits(infix) && !fits(postfix)) return name == "."_atom && continue_with_dot();
    note_leaf(take());
    if (fits(infix) && (!fits(postfix) || starts_term(token_))) {
        push(Role::infix, infix.right(), name, infix.priority);
        operands_.push_back(std::exchange(term_, Cell::none()));
    } else {
        if (layout_ != nullptr) layout_->compound(1, 1);
        have(store_.compound(name, {term_}), postfix.priority);
    }
    return true;
}

/// The dot of `Dict.key` binds tighter than any operator. A program that makes it an operator has its own way.
bool Parser::continue_with_dot() {
    if (iso_ || token_.quoted || wants_key() || !takes_dot(term_) || operators_.is_operator("."_atom)) return false;
    note_leaf(take());
    push(Role::infix, 0, "$dot"_atom);
    operands_.push_back(std::exchange(term_, Cell::none()));
    return has_dots_ = true;
}

bool Parser::wants_key() const { return frames_.back().role == Role::infix && frames_.back().name == "$dot"_atom; }

/// Hands the operand to the frame that waits for it.
void Parser::finish_frame() {
    Frame& frame = frames_.back();
    operands_.push_back(term_);
    const bool takes_more = frame.role == Role::arguments || frame.role == Role::list;
    if ((takes_more && token_.is(',')) || (frame.role == Role::list && token_.is('|'))) {
        if (take().is('|')) frame.role = frame.bracket = Role::list_tail;
        return have(Cell::none());
    }
    switch (frame.role) {
    case Role::clause: return pop(term_);
    case Role::prefix:
    case Role::infix: break;
    case Role::dict:
        if (!token_.is(',')) return finish_dict();
        take();
        return start_entry();
    case Role::arguments: expect(')'); break;
    case Role::braces: expect('}'); break;
    case Role::parentheses: expect(')'); return pop(term_);
    case Role::list: expect(']'); return pop(store_.list(operands()));
    case Role::list_tail: expect(']'); return pop(store_.list(operands().first(operands().size() - 1), term_));
    }
    pop(store_.compound(frame.name, operands()));
}

void Parser::finish_dict() {
    expect('}');
    const Cell dict = Dict::make(store_, operands().front(), operands().subspan(1));
    if (dict) return pop(dict);
    store_.take_refusal();
    fail("duplicate_key", frames_.back().offset);
}

// Keeping the layout in step.

void Parser::note_leaf(const Token& token) {
    if (layout_ != nullptr) layout_->leaf(token.offset, token.end, token.kind == Kind::text);
}

void Parser::note_frame() {
    const Frame& frame = frames_.back();
    switch (frame.role) {
    case Role::clause: return;
    case Role::prefix: return layout_->compound(1, 0);
    case Role::infix: return layout_->compound(2, 1);
    case Role::arguments: return layout_->compound(operands().size(), 0, taken_.end);
    case Role::braces: return layout_->brackets("brace_term_position", frame.offset, taken_.end);
    case Role::parentheses: return layout_->brackets("parentheses_term_position", frame.offset, taken_.end);
    case Role::dict: return layout_->dict(operands(), taken_.end);
    default: return layout_->list(frame.offset, taken_.end, operands().size(), frame.role == Role::list_tail);
    }
}

}  // namespace cornet::detail
