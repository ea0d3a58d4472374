// Start-up. A program uses few of the boot predicates, so their text is only skimmed here, to see where each one
// starts and ends; it is read when the predicate is first called.
//
// For that a boot file keeps to a layout. It holds plain clauses, and directives that each call one builtin. Each
// clause starts a line and its further lines are indented, and a predicate's clauses stand together.
#include "builtins/families.hpp"
#include "builtins/library.hpp"
#include "syntax/reader.hpp"

namespace cornet::detail {
namespace {

/// The length of the first line and the indented lines after it.
std::size_t paragraph(std::string_view text) {
    std::size_t end = text.find('\n');
    while (end < text.size() - 1 && text[end + 1] == ' ') end = text.find('\n', end + 1);
    return std::min(end, text.size() - 1) + 1;
}

/// The functor of a clause that starts with `name(`, found by counting commas.
std::optional<Functor> skim_head(Machine& m, std::string_view clause) {
    const std::size_t open = clause.find_first_of("( \n");
    if (open == 0 || open == std::string_view::npos || clause[open] != '(') return std::nullopt;
    const std::string_view name = clause.front() == '\'' ? clause.substr(1, open - 2) : clause.substr(0, open);
    std::uint32_t arity = 1;
    bool quoted = false;
    for (std::size_t i = open + 1, depth = 1; depth > 0; ++i) {
        const char next = clause.at(i);
        if (next == '\'') quoted = !quoted;
        if (quoted) continue;
        if (next == '(' || next == '[' || next == '{') ++depth;
        if (next == ')' || next == ']' || next == '}') --depth;
        if (next == ',' && depth == 1) ++arity;
    }
    return m.own_atom(name) / arity;
}

Functor head_functor(Machine& m, std::string_view clause) {
    if (const std::optional<Functor> skimmed = skim_head(m, clause)) return *skimmed;
    return read_text(m, clause.substr(0, clause.find(" :-")), m.database.system().operators).or_throw().term.functor();
}

void skim_boot_file(Machine& m, std::string_view text) {
    Module& system = m.database.system();
    const LibraryDialect dialect(m);
    Cell* const top = m.top;
    for (std::size_t length = 0; !text.empty(); text.remove_prefix(length), m.top = top) {
        length = paragraph(text);
        if (text.starts_with(":-")) {
            const Reading directive = read_text(m, text, system.operators).or_throw();
            m.callee = system.find(directive.term[0].functor());
            m.callee->builtin->run(m, directive.term[0].arguments().data());
            length = directive.end;
        } else if (text.front() != '%' && text.front() != '\n' && text.front() != ' ') {
            Predicate& predicate = m.database.predicate(system, head_functor(m, text.substr(0, length)));
            predicate.defined = true;
            predicate.unread = {predicate.unread.empty() ? text.begin() : predicate.unread.begin(),
                                text.begin() + length};
        }
    }
}

}  // namespace

void boot(Machine& m, bool iso) {
    install_builtins(m);
    for (const LibraryText& file : library_texts()) {
        if (file.is_boot()) skim_boot_file(m, file.bytes());
    }
    m.callee = nullptr;
    if (!iso) return;
    m.flags.iso = true;
    m.flags.double_quotes = Quoted::codes;
    Operators& operators = m.database.user().operators;
    for (const Atom name : operators.names()) {
        for (const auto type : {Operator::Type::fx, Operator::Type::xfx, Operator::Type::xf})
            operators.define(0, type, name);
    }
    operators.add_defaults(true);
}

}  // namespace cornet::detail
