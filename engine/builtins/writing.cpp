// Writing terms.
#include "builtins/writing.hpp"

#include "builtins/families.hpp"
#include "builtins/helper.hpp"
#include "builtins/option_list.hpp"
#include "builtins/stream_argument.hpp"
#include "syntax/quoting.hpp"

namespace cornet::detail {
namespace {

constexpr std::array<std::string_view, 2> spacing_names{"standard", "next_argument"};
constexpr std::array<std::string_view, 4> attribute_names{"ignore", "dots", "write", "portray"};

Quoting quoting_for(TextOutput out) {
    return {.highest = out->highest_code(), .first_unicode = out->highest_code() + 1};
}

/// The options of write_term/2.
class Style {
public:
    Style(Machine& m, List options, WriteOptions defaults = {})
        : m_(m), layout_(defaults), operators_(&output_operators(m)), names_(&m.account) {
        for (const Cell term : options) take(Option(m, term, "write_option"));
        if (m.flags.iso && layout_.ignore_ops) {
            layout_.dot_lists = true;
            layout_.brace_terms = false;
        }
        layout_.numbervars = numbervars_.value_or(portray_);
        layout_.variable_names = names_;
    }

    /// Whether Prolog must first offer the subterms to a hook.
    [[nodiscard]] bool needs_hook() const { return !portrayed_ && (has_goal_ || (portray_ && has_portray(m_))); }

    /// Whether the term goes on from what was last written, and must not run into it.
    [[nodiscard]] bool is_partial() const { return partial_; }

    [[nodiscard]] String text(Cell term) const {
        String text(&m_.account);
        if (constraint_operators_) {
            write_term(m_, text, term, operators_->with_constraints(), layout_);
        } else {
            write_term(m_, text, term, *operators_, layout_);
        }
        if (full_stop_) text += !text.empty() && would_merge(text, ".") ? " ." : ".";
        if (full_stop_ || new_line_) text += new_line_ ? '\n' : ' ';
        return text;
    }

private:
    void take(const Option& option) {
        const std::array<std::pair<std::string_view, bool*>, 13> switches{{
            {"brace_terms", &layout_.brace_terms},
            {"cycles", &layout_.cycles},
            {"character_escapes", &layout_.quoting.escapes},
            {"partial", &partial_},
            {"quoted", &layout_.quoted},
            {"ignore_ops", &layout_.ignore_ops},
            {"dotlists", &layout_.dot_lists},
            {"no_lists", &layout_.dot_lists},
            {"portray", &portray_},
            {"portrayed", &portray_},
            {"fullstop", &full_stop_},
            {"nl", &new_line_},
            {"constraint_operators", &constraint_operators_},
        }};
        const auto found = std::ranges::find_if(switches, [&](const auto& entry) { return option.is(entry.first); });
        if (found != switches.end()) {
            *found->second = option.as<bool>();
        } else if (option.is("numbervars")) {
            numbervars_ = option.as<bool>();
        } else if (option.is("character_escapes_unicode")) {
            layout_.quoting.first_unicode = option.as<bool>() ? 0 : Quoting().first_unicode;
        } else if (option.is("quote_non_ascii")) {
            if (option.as<bool>()) layout_.quoting.highest = std::min<char32_t>(layout_.quoting.highest, 0xFF);
        } else if (option.is("back_quotes")) {
            layout_.string_quote = option.as<Atom>() == "string"_atom ? '`' : '"';
        } else if (option.is("attributes")) {
            layout_.attributes = option.one_of<ShownAttributes>(attribute_names);
        } else if (option.is("max_depth")) {
            layout_.max_depth = option.as<Natural>();
        } else if (option.is("priority")) {
            if (option.as<Natural>() > Operator::max_priority)
                throw_now(domain_error(m_, "operator_priority", option.value()));
            layout_.priority = static_cast<int>(option.as<Natural>());
            layout_.operand = layout_.priority < Operator::argument_priority;
        } else if (option.is("spacing")) {
            layout_.space_arguments = option.one_of<bool>(spacing_names);
        } else if (option.is("module")) {
            operators_ = &m_.module(option.as<Atom>()).operators;
        } else if (option.is("$for")) {  // the text is on its way to this stream
            layout_.quoting = quoting_for(option.as<TextOutput>());
        } else if (option.is("portray_goal")) {
            has_goal_ = true;
        } else if (option.is("variable_names") || option.is("$portrayed")) {
            portrayed_ = portrayed_ || option.is("$portrayed");
            take_names(option);
        } else {
            option.unknown();
        }
    }

    void take_names(const Option& option) {
        for (const Cell pair : option.as<List>()) {
            const bool is_pair = pair.is("="_atom / 2);
            if (pair.is_variable() || (is_pair && pair[0].is_variable())) throw_now(instantiation_error(m_));
            if (!is_pair || !pair[0].is_atom()) option.reject();
            if (pair[1].is_variable()) names_.push_back({pair[0].as_atom(), pair[1]});
        }
    }

    Machine& m_;
    WriteOptions layout_;
    const Operators* operators_;
    Vector<VariableName> names_;
    std::optional<bool> numbervars_;
    bool portray_ = false;
    bool has_goal_ = false;
    bool portrayed_ = false;  ///< the hook has had its turn, and its texts are among the names
    bool partial_ = false;
    bool full_stop_ = false;
    bool new_line_ = false;
    bool constraint_operators_ = false;
};

void put_term(Machine& m, Stream& out, Cell term, const WriteOptions& options, std::string_view ending = "") {
    if (term.is_atom() && !options.quoted && ending.empty()) return out.write(m.atoms.name(term.as_atom()));
    String text(&m.account);
    write_term(m, text, term, output_operators(m), options);
    out.write(text += ending);
}

//! write(+Term)
//! write(+Stream, +Term)
//! writeln(+Term)
//! writeln(+Stream, +Term)
//  Writes a term for people to read, with operators and without quotes. writeln then ends the line.
void write(Machine& m, TextOutput out, Cell term) { put_term(m, *out, term, as_write); }
void writeln(Machine& m, TextOutput out, Cell term) { put_term(m, *out, term, as_write, "\n"); }

//! writeq(+Term)
//! writeq(+Stream, +Term)
//  Writes a term with the quotes that it needs to read back.
void writeq(Machine& m, TextOutput out, Cell term) { put_term(m, *out, term, as_writeq(out->highest_code())); }

//! write_canonical(+Term)
//! write_canonical(+Stream, +Term)
//  Writes a term so that it reads back whatever the operators are.
void put_canonical(Machine& m, TextOutput out, Cell term) {
    String text(&m.account);
    write_canonical(m, text, term, output_operators(m), out->highest_code());
    out->write(text);
}

// '$write_term'(+Stream, +Term, +Options): fails, having written nothing, if the options call for a hook.
bool write_with(Machine& m, TextOutput out, Cell term, List options) {
    const Style style(m, options, {.quoting = quoting_for(out)});
    if (style.needs_hook()) return false;
    const String text = style.text(term);
    const char last = (out->last_written & 0x80) != 0 ? 'a' : out->last_written;  // most of Unicode is letters
    if (style.is_partial() && !text.empty() && would_merge({&last, 1}, text)) out->put(' ');
    out->write(text);
    return true;
}

//! write_length(+Term, -Length, +Options)
//  How many characters write_term/2 would write. Fails if that is more than the option max_length(Limit).
bool write_length(Machine& m, Cell term, Result<Natural> result, List options) {
    const Natural length = count_characters(Style(m, options).text(term));
    for (const Cell entry : options) {
        const Option option(m, entry, "write_option");
        if (option.is("max_length") && length > option.as<Natural>()) return false;
    }
    return m.unify(result, m.integer(length));
}

}  // namespace

bool has_portray(Machine& m) {
    const Predicate* hook = m.database.user().resolve(m.atom("portray") / 1);
    return hook != nullptr && (hook->is_foreign() || hook->clauses.size() > 0);
}

String quoted_text(Machine& m, Cell term, List options) { return Style(m, options, {.quoted = true}).text(term); }

Builtins writing_builtins() {
    static constexpr std::array table{
        builtin<write>("write"),
        builtin<on_current<write>>("write"),
        builtin<writeln>("writeln"),
        builtin<on_current<writeln>>("writeln"),
        builtin<writeq>("writeq"),
        builtin<on_current<writeq>>("writeq"),
        builtin<put_canonical>("write_canonical"),
        builtin<on_current<put_canonical>>("write_canonical"),
        helper<write_with, Client{"write_term", 3}>("$write_term"),
        builtin<write_length>("write_length"),
    };
    return table;
}

}  // namespace cornet::detail
