// Terms to text. What is written with `quoted` reads back as the same term, given the same operators and flags.
#pragma once

#include "syntax/quoting.hpp"
#include "syntax/reader.hpp"

namespace cornet::detail {

/// What follows a variable that has attributes: nothing, {...}, or what Cornet cannot write.
enum class ShownAttributes { ignore, dots, write, portray };

struct WriteOptions {
    bool quoted = false;
    bool ignore_ops = false;
    bool numbervars = false;       ///< '$VAR'(1) as B
    bool dot_lists = false;        ///< [a] as '.'(a,[])
    bool brace_terms = true;       ///< {}(a) as {a}
    bool space_arguments = false;  ///< f(a,b) as f(a, b)
    bool operand = false;          ///< an atom that is an operator goes in brackets
    bool cycles = true;            ///< a cyclic term is no error
    char string_quote = '"';
    ShownAttributes attributes = ShownAttributes::ignore;
    Quoting quoting = {};
    int priority = Operator::max_priority;
    std::size_t max_depth = 0;  ///< 0 for no limit
    std::span<const VariableName> variable_names = {};
};

/// Appends a term to `out`. A cyclic term is written as @(Template, Substitutions).
void write_term(Store& store, String& out, Cell term, const Operators& operators, const WriteOptions& options);

/// Appends a term as write_canonical/1 writes it.
void write_canonical(Store& store, String& out, Cell term, const Operators& operators, char32_t highest);

}  // namespace cornet::detail
