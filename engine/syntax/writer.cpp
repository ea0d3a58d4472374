// The writer keeps a stack of what is left to write. It puts a space between two tokens only where they need one.
#include "syntax/writer.hpp"

#include <algorithm>

#include "syntax/characters.hpp"
#include "syntax/quoting.hpp"
#include "term/dict.hpp"
#include "term/walk.hpp"

namespace cornet::detail {
namespace {

/// A, B, ... Z, A1, B1, ...
void append_variable_name(Store& store, String& out, std::int64_t number) {
    out += static_cast<char>('A' + number % 26);
    if (number >= 26) append_integer(store, out, number / 26, 10);
}

class Writer {
public:
    Writer(Store& store, String& out, const Operators& operators, const WriteOptions& options)
        : store_(store),
          out_(out),
          start_(out.size()),
          operators_(operators),
          options_(options),
          tasks_(&store.account),
          names_(&store.account),
          spelling_(&store.account) {
        for (const VariableName& entry : options.variable_names) {
            const Cell variable = entry.variable.deref();
            if (names_.find(variable.bits) == nullptr) names_.add(variable.bits, entry.name);
        }
    }

    void write(Cell whole) {
        term(whole, {.limit = options_.priority, .operand = options_.operand}, 1);
        while (!tasks_.empty()) {
            store_.fuel.burn();
            const Task task = tasks_.back();
            tasks_.pop_back();
            perform(task);
        }
    }

private:
    /// What a term's surroundings allow it without brackets.
    struct Place {
        int limit = Operator::argument_priority;
        int follower = 0;  ///< the priority of the operator whose left operand it is
        bool operand = false;
    };

    enum class Step : std::uint8_t { term, arguments, elements, entries, key, infix, postfix, close };

    struct Task {
        Step step;
        char bracket = 0;
        std::uint32_t index = 0;  ///< of the next argument
        Cell term = nil;
        std::size_t depth = 0;
        Place place = {};
    };

    void perform(const Task& task) {
        switch (task.step) {
        case Step::term: return term(task.term, task.place, task.depth);
        case Step::arguments: return next_argument(task);
        case Step::elements: return next_element(task);
        case Step::entries: return next_entry(task);
        case Step::key: return dot_and_key(task);
        case Step::infix: return infix(task.term.as_atom());
        case Step::postfix: return atom(task.term.as_atom());
        case Step::close: out_ += task.bracket;
        }
    }

    void later(Cell term, Place place, std::size_t depth) {
        tasks_.push_back({.step = Step::term, .term = term, .depth = depth, .place = place});
    }

    // Tokens.

    /// Returns whether it had to write a space first.
    bool token(std::string_view text) {
        if (text.empty()) return false;
        store_.fuel.burn_text(text);
        const bool starts_script = out_.size() == start_ + 1 && out_.back() == '#' && text.front() == '!';
        const bool spaced =
            starts_script || (out_.size() > start_ && (would_merge(out_, text) || would_join_prefix(text.front())));
        if (spaced) out_ += ' ';
        out_ += text;
        return spaced;
    }

    /// After a prefix operator, a bracket would start its arguments, and after a minus a digit would make a number.
    [[nodiscard]] bool would_join_prefix(char next) const {
        if (out_.size() != prefix_end_) return false;
        return next == '(' || (next == '{' && !store_.flags.iso) || (out_.back() == '-' && digit_value(next) < 10);
    }

    void open(char opening, char closing) {
        token({&opening, 1});
        tasks_.push_back({.step = Step::close, .bracket = closing});
    }

    void comma() { out_ += options_.space_arguments ? ", " : ","; }

    std::string_view quoted(std::string_view text, char quote) {
        spelling_.clear();
        append_quoted(spelling_, text, quote, options_.quoting, store_.flags.iso);
        return spelling_;
    }

    std::string_view spell(Atom atom) {
        const std::string_view name = store_.atoms.name(atom);
        return options_.quoted && (needs_quotes(name) || !options_.quoting.can_hold(name)) ? quoted(name, '\'') : name;
    }

    void atom(Atom name) { token(spell(name)); }

    void infix(Atom name) {
        if (name == ","_atom) return comma();
        if (token(name == "|"_atom ? "|" : spell(name))) out_ += ' ';
    }

    // Terms.

    void term(Cell term, Place place, std::size_t depth) {
        term = term.deref();
        if (options_.max_depth != 0 && depth > options_.max_depth) {
            token("...");
        } else if (term.is_compound()) {
            compound(term, place, depth);
        } else if (term.is_atom()) {
            if (place.operand && operators_.is_operator(term.as_atom())) open('(', ')');
            atom(term.as_atom());
        } else {
            token(spell_leaf(term));
            if (term.is_attributed()) attributes();
        }
    }

    void attributes() {
        if (options_.attributes == ShownAttributes::dots) out_ += "{...}";
        if (options_.attributes <= ShownAttributes::dots) return;
        const Atom how = store_.atom(options_.attributes == ShownAttributes::write ? "write" : "portray");
        throw_now(permission_error(store_, "use", "option", store_.compound("attributes", {how}), "use copy_term/3"));
    }

    std::string_view spell_leaf(Cell term) {
        if (term.is_string())
            return options_.quoted ? quoted(string_of(term).view(), options_.string_quote) : string_of(term).view();
        spelling_.clear();
        if (term.is_variable()) {
            if (const Atom* name = names_.find(term.bits)) return store_.atoms.name(*name);
            append_integer(store_, spelling_ += '_', term.address() - store_.heap_begin(), 10);
        } else if (term.is_number()) {
            append_number(store_, spelling_, number_of(term));
        } else {
            spelling_ = term.is_handle() ? spell_handle(store_, term) : "<handle>";
        }
        return spelling_;
    }

    void compound(Cell term, Place place, std::size_t depth) {
        if (term.is_list() && !options_.dot_lists) {
            open('[', ']');
            return element(term, depth);
        }
        if (options_.numbervars && term.is("$VAR"_atom / 1) && numbered_variable(term[0])) return;
        if (options_.brace_terms && term.is("{}"_atom / 1)) {
            open('{', '}');
            return later(term[0], {.limit = Operator::max_priority}, depth + 1);
        }
        if (is_dict(term)) return dict(term, depth);
        if (is_dot(term)) {
            tasks_.push_back({.step = Step::key, .term = term, .depth = depth});
            return later(term[0], {}, depth);
        }
        if (const Operator op = operator_of(term)) return operation(term, op, place, depth);
        atom(term.functor().name);
        out_ += '(';
        next_argument({.step = Step::arguments, .term = term, .depth = depth});
    }

    /// Writes '$VAR'(1) as B, and outside ISO '$VAR'('Name') as Name.
    bool numbered_variable(Cell label) {
        spelling_.clear();
        if (label.is_small_integer() && label.as_integer() >= 0) {
            append_variable_name(store_, spelling_, label.as_integer());
        } else if (label.is_atom() && !store_.flags.iso) {
            const std::string_view name = store_.atoms.name(label.as_atom());
            if (is_variable_name(name)) spelling_ = name;
        }
        token(spelling_);
        return !spelling_.empty();
    }

    void next_argument(Task task) {
        if (task.index == task.term.arity()) return out_.push_back(')');
        if (task.index > 0) comma();
        const Cell argument = task.term[task.index++];
        tasks_.push_back(task);
        later(argument, {}, task.depth + 1);
    }

    void element(Cell list, std::size_t depth) {
        tasks_.push_back({.step = Step::elements, .term = list[1], .depth = depth + 1});
        later(list[0], {}, depth + 1);
    }

    void next_element(const Task& task) {
        if (task.term == nil) return;
        if (options_.max_depth != 0 && task.depth >= options_.max_depth) {
            out_ += "|...";
        } else if (task.term.is_list()) {
            comma();
            element(task.term, task.depth);
        } else {
            out_ += '|';
            later(task.term, {}, task.depth);
        }
    }

    // Dicts. What would not read back in their syntax is written as the compound term that it is.

    [[nodiscard]] bool is_shown_as_variable(Cell term) const {
        return term.is_variable() || (options_.numbervars && term.is("$VAR"_atom / 1));
    }

    [[nodiscard]] bool is_dict(Cell term) const {
        if (!Dict::has_shape(term) || store_.flags.iso) return false;
        const Dict dict(term);
        const bool starts_with_minus =
            dict.size() > 0 && dict.key(0).is_small_integer() && dict.key(0).as_integer() < 0;
        const bool has_tag = dict.tag().is_atom() ? !starts_with_minus || !operators_.is_operator(dict.tag().as_atom())
                                                  : is_shown_as_variable(dict.tag());
        return has_tag && dict.is_well_formed(store_);
    }

    [[nodiscard]] bool is_dot(Cell term) const {
        return term.is("$dot"_atom / 2) && (takes_dot(term[0]) || is_shown_as_variable(term[0])) && !store_.flags.iso &&
               !options_.ignore_ops && options_.max_depth == 0 && !operators_.is_operator("."_atom);
    }

    [[nodiscard]] bool is_word(Atom name) const {
        const std::string_view text = store_.atoms.name(name);
        return !text.empty() && classify_first(text) == CharClass::lower;
    }

    /// A tag or a key, which must not be taken for brackets or run into a brace.
    void label(Cell term, std::size_t depth) {
        if (!term.is_atom() || is_word(term.as_atom()) || !options_.quoted) return this->term(term, {}, depth);
        token(quoted(store_.atoms.name(term.as_atom()), '\''));
    }

    void dict(Cell term, std::size_t depth) {
        label(Dict(term).tag(), depth);
        out_ += '{';
        next_entry({.step = Step::entries, .term = term, .depth = depth});
    }

    void next_entry(Task task) {
        const Dict dict(task.term);
        const std::size_t index = task.index++;
        if (index == dict.size()) return out_.push_back('}');
        if (index > 0) comma();
        label(dict.key(index), task.depth);
        token(":");
        tasks_.push_back(task);
        later(dict.value(index), {}, task.depth + 1);
    }

    /// A number is bracketed after another dot, since `X.1.2` would hold a float.
    void dot_and_key(const Task& task) {
        const Cell key = task.term[1];
        const bool is_index = key.is_small_integer() && key.as_integer() >= 0 && !task.term[0].is("$dot"_atom / 2);
        const bool is_call = key.is_structure() && is_word(key.functor().name) && !operator_of(key);
        out_ += '.';
        if (key.is_atom() || is_index || is_call || is_shown_as_variable(key)) return label(key, task.depth);
        open('(', ')');
        later(key, {.limit = Operator::max_priority}, task.depth);
    }

    // Operators.

    [[nodiscard]] Operator operator_of(Cell term) const {
        if (options_.ignore_ops || !term.is_structure()) return {};
        const auto [name, arity] = term.functor();
        if (arity != 1) return arity == 2 ? operators_.find(name, Fixity::infix) : Operator{};
        const Operator prefix = operators_.find(name, Fixity::prefix);
        return prefix ? prefix : operators_.find(name, Fixity::postfix);
    }

    void operation(Cell term, Operator op, Place place, std::size_t depth) {
        const Fixity fixity = op.fixity();
        const bool captures_follower = place.follower != 0 && fixity != Fixity::postfix && op.right() >= place.follower;
        if (op.priority > place.limit || captures_follower) open('(', ')');

        const Atom name = term.functor().name;
        const Place right{.limit = op.right(), .operand = true};
        if (fixity == Fixity::prefix) {
            atom(name);
            prefix_end_ = out_.size();
            if (name == "-"_atom && store_.flags.iso && may_start_with_digit(term[0])) {
                open('(', ')');
                return later(term[0], {.limit = Operator::max_priority}, depth + 1);
            }
            return later(term[0], right, depth + 1);
        }
        if (fixity == Fixity::infix) later(term[1], right, depth + 1);
        tasks_.push_back({.step = fixity == Fixity::infix ? Step::infix : Step::postfix, .term = name});
        later(term[0], {.limit = op.left(), .follower = op.priority, .operand = true}, depth + 1);
    }

    /// ISO reads even `- 1` as a number, so such an operand of minus needs brackets.
    [[nodiscard]] bool may_start_with_digit(Cell term) const {
        if (term.is_number()) return number_of(term).sign() >= 0;
        const Operator op = operator_of(term);
        return op && op.fixity() != Fixity::prefix;
    }

    Store& store_;
    String& out_;
    const std::size_t start_;
    const Operators& operators_;
    const WriteOptions& options_;
    Vector<Task> tasks_;
    WordMap<Atom> names_;
    String spelling_;             ///< of the token under way
    std::size_t prefix_end_ = 0;  ///< where in `out_` the last prefix operator ended
};

Cell without_cycles(Store& store, Cell term) {
    return term.deref().is_compound() && !cycle_points(store, term).empty() ? factor_cycles(store, term) : term;
}

/// Names the variables that occur once `_`, and the others A, B and so on.
Vector<VariableName> canonical_names(Store& store, Cell term) {
    Vector<VariableName> names(&store.account);
    WordMap<std::size_t> indexes(&store.account);
    Revisits revisits(store);
    all_subterms(store, term, revisits, [&](Cell cell) {
        if (!cell.is_variable()) return true;
        if (const std::size_t* index = indexes.find(cell.bits)) {
            ++names[*index].occurrences;
        } else {
            indexes.add(cell.bits, names.size());
            names.push_back({{}, cell});
        }
        return true;
    });
    std::int64_t count = 0;
    for (VariableName& entry : names) {
        String name(&store.account);
        if (entry.occurrences > 1 || revisits.any()) append_variable_name(store, name, count++);
        entry.name = store.atom(name.empty() ? "_" : name);
    }
    return names;
}

}  // namespace

void write_term(Store& store, String& out, Cell term, const Operators& operators, const WriteOptions& options) {
    if (!options.cycles && options.max_depth == 0 && !cycle_points(store, term).empty()) {
        throw_now(domain_error(store, "cyclic_term", term));
    }
    Writer(store, out, operators, options).write(options.max_depth != 0 ? term : without_cycles(store, term));
}

void write_canonical(Store& store, String& out, Cell term, const Operators& operators, char32_t highest) {
    term = without_cycles(store, term);
    const bool iso = store.flags.iso;
    const Vector<VariableName> names = iso ? Vector<VariableName>(&store.account) : canonical_names(store, term);
    const WriteOptions options{.quoted = true,
                               .ignore_ops = true,
                               .dot_lists = iso,
                               .brace_terms = false,
                               .quoting = {.highest = highest},
                               .variable_names = names};
    Writer(store, out, operators, options).write(term);
}

}  // namespace cornet::detail
