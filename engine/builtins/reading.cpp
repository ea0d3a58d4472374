// Reading terms, and converting between terms and text.
#include "builtins/families.hpp"
#include "builtins/option_list.hpp"
#include "builtins/stream_argument.hpp"
#include "builtins/text_argument.hpp"
#include "builtins/writing.hpp"

namespace cornet::detail {
namespace {

/// What a syntax error leads to.
enum class Recovery { error, fail, quiet, dec10 };
constexpr std::array<std::string_view, 4> recovery_names{"error", "fail", "quiet", "dec10"};

/// A library reads on behalf of the user, and so with the user's operators.
const Operators& input_operators(Machine& m) {
    return (m.context().is_built_in() ? m.database.user() : m.context()).operators;
}

/// Name = Variable for each named variable, or for each that occurs once.
Cell bindings(Machine& m, const Reading& reading, bool singletons) {
    ListBuilder list(m);
    for (const auto& [name, variable, occurrences] : reading.variables) {
        if (!singletons || occurrences == 1) list.add(m.compound("="_atom, {name, variable}));
    }
    return list.finish();
}

/// Ties the knots of @(Template, Substitutions).
Cell with_cycles(Machine& m, Cell term) {
    if (!term.is("@"_atom / 2)) return term;
    for (const Cell equation : List(m, term[1])) {
        if (!equation.is("="_atom / 2) || !m.unify(equation[0], equation[1]))
            throw_now(type_error(m, "substitution", equation));
    }
    return term[0];
}

/// One call of read_term/2. The flags that its options set last only as long as it does.
class Request {
public:
    Request(Machine& m, List options) : m_(m), options_(options), flags_(m.flags), operators_(&input_operators(m)) {
        Flags wanted = m.flags;
        for (const Cell term : options) {
            const Option option(m, term, "read_option");
            if (option.is("double_quotes")) {
                wanted.double_quotes = option.one_of<Quoted>(text_form_names);
            } else if (option.is("back_quotes")) {
                wanted.back_quotes = option.one_of<Quoted>(text_form_names);
            } else if (option.is("backquoted_string")) {
                if (option.as<bool>()) wanted.back_quotes = Quoted::string;
            } else if (option.is("character_escapes")) {
                wanted.character_escapes = option.as<bool>();
            } else if (option.is("var_prefix")) {
                wanted.var_prefix = option.as<bool>();
            } else if (option.is("module")) {
                operators_ = &m.module(option.as<Atom>()).operators;
            } else if (option.is("syntax_errors")) {
                recovery_ = option.one_of<Recovery>(recovery_names);
            } else if (option.is("cycles")) {
                cycles_ = option.as<bool>();
            } else if (option.is("comments") || option.is("subterm_positions")) {
                detail_ = Detail::layout;
            } else if (option.is("singletons") && option.value() == m.atom("warning")) {
                warns_of_singletons_ = true;
            } else if (!answer(option, {nil, {}})) {
                option.unknown();
            }
        }
        m.flags = wanted;
    }
    ~Request() { m_.flags = flags_; }
    Request(const Request&) = delete;
    Request& operator=(const Request&) = delete;

    bool read(Stream& in, Cell result) {
        while (true) {
            Checked<Reading> reading = read_term(m_, in, *operators_, detail_);
            if (!reading.is_refused()) return deliver(*reading, result);
            recover();
            if (recovery_ != Recovery::dec10) return false;
        }
    }

    bool read(std::string_view text, Cell result) {
        Checked<Reading> reading = read_text(m_, text, *operators_, detail_);
        if (reading.is_refused()) recover();
        return !reading.is_refused() && deliver(*reading, result);
    }

private:
    /// Takes back a syntax error that is not to be raised.
    void recover() {
        if (recovery_ == Recovery::error) return;
        const Fault error = m_.take_refusal();
        if (recovery_ != Recovery::quiet) warn(Cell(error.formal), Cell(error.context));
    }

    void warn(Cell formal, Cell context) {
        String message("Warning: syntax error: ", &m_.account);
        append_text(m_, message, formal[0]);
        if (context.arity() == 4) append_text(m_, message += " on line ", context[1]);
        m_.streams.user_error().write(message += '\n');
    }

    /// The value of an output option, or none for any other.
    Cell answer(const Option& option, const Reading& reading) {
        if (option.is("variable_names")) return bindings(m_, reading, false);
        if (option.is("singletons") && option.value() != m_.atom("warning")) return bindings(m_, reading, true);
        if (option.is("variables")) return m_.list(variables_of(m_, reading.term));
        if (option.is("term_position")) return reading.start.term(m_);
        if (option.is("quasi_quotations")) return nil;
        if (option.is("comments")) return reading.comments;
        if (option.is("subterm_positions")) return reading.positions;
        return Cell::none();
    }

    void warn_of_singletons(const Reading& reading) {
        for (const VariableName& variable : reading.variables) {
            const std::string name(m_.atoms.name(variable.name));
            if (variable.occurrences > 1 || name.starts_with('_')) continue;
            m_.streams.user_error().write("Warning: singleton variable " + name + "\n");
        }
    }

    bool deliver(const Reading& reading, Cell result) {
        if (warns_of_singletons_) warn_of_singletons(reading);
        Vector<std::pair<Cell, Cell>> outputs(&m_.account);  // all are made before any variable is bound
        for (const Cell term : options_) {
            const Option option(m_, term, "read_option");
            if (const Cell value = answer(option, reading)) outputs.emplace_back(option.value(), value);
        }
        return m_.unify(result, cycles_ ? with_cycles(m_, reading.term) : reading.term) &&
               std::ranges::all_of(outputs, [&](const auto& output) { return m_.unify(output.first, output.second); });
    }

    Machine& m_;
    List options_;
    Flags flags_;
    const Operators* operators_;
    Recovery recovery_ = Recovery::error;
    Detail detail_ = Detail::term;
    bool cycles_ = false;
    bool warns_of_singletons_ = false;
};

//! read(-Term)
//! read(+Stream, -Term)
//  Reads a term that ends in a full stop, or gives `end_of_file`. After a syntax error, reading goes on at the next.
bool read(Machine& m, TextInput in, Cell result) {
    return read_term(m, *in, input_operators(m)).then([&](Reading& reading) { return m.unify(result, reading.term); });
}

//! read_term(-Term, +Options)
//! read_term(+Stream, -Term, +Options)
//  As read/1. These options give results: variable_names(Pairs), variables(Vars), singletons(Pairs),
//  term_position(Position), subterm_positions(Layout) and comments(Pairs). These control it: double_quotes(Form),
//  back_quotes(Form), character_escapes(Bool), var_prefix(Bool), module(Module), cycles(Bool) and
//  syntax_errors(error, fail, quiet or dec10).
bool read_with(Machine& m, TextInput in, Cell result, List options) { return Request(m, options).read(*in, result); }

//! read_term_from_atom(+Text, -Term, +Options)
//  As read_term/2, from a text whose full stop is optional.
bool read_term_from_atom(Machine& m, AnyText text, Cell result, List options) {
    return Request(m, options).read(text.view(), result);
}

//! atom_to_term(+Text, -Term, -Bindings)
//  Reads Text. Bindings has Name = Variable for each of its named variables.
bool atom_to_term(Machine& m, Text text, Cell result, Cell names) {
    return read_text(m, text.view(), input_operators(m)).then([&](const Reading& reading) {
        return m.unify(result, reading.term) && m.unify(names, bindings(m, reading, false));
    });
}

//! term_to_atom(?Term, ?Atom)
//! term_string(?Term, ?String)
//! term_string(?Term, ?String, +Options)
//  Reads the text if it is given, and otherwise writes Term with quotes. Options are those of read_term/2 or
//  write_term/2.
template <Quoted form>
bool term_text_with(Machine& m, Cell term, Cell text, List options) {
    if (text.is_variable()) return m.unify(text, text_term(m, quoted_text(m, term, options), form));
    return Argument<SpeltText>::from(m, text).then(
        [&](Text own) { return Request(m, options).read(own.view(), term); });
}

template <Quoted form>
bool term_text(Machine& m, Cell term, Cell text) {
    return term_text_with<form>(m, term, text, List(m, nil));
}

}  // namespace

Builtins reading_builtins() {
    static constexpr std::array table{
        builtin<read>("read"),
        builtin<on_current<read>>("read"),
        builtin<read_with>("read_term"),
        builtin<on_current<read_with>>("read_term"),
        builtin<read_term_from_atom>("read_term_from_atom"),
        builtin<atom_to_term>("atom_to_term"),
        builtin<term_text<Quoted::atom>>("term_to_atom"),
        builtin<term_text<Quoted::string>>("term_string"),
        builtin<term_text_with<Quoted::string>>("term_string"),
    };
    return table;
}

}  // namespace cornet::detail
