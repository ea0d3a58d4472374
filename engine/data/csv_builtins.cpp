// A table is read three times: a few rows to find its shape, all of it to find the kinds of its cells, and all of it
// again to add the facts. The library decides in between, so nothing is added from a file that is in doubt, and no row
// is kept but as a fact.
#include "builtins/loading.hpp"
#include "builtins/option_list.hpp"
#include "builtins/stream_argument.hpp"
#include "builtins/text_argument.hpp"
#include "data/cells.hpp"
#include "data/data.hpp"
#include "data/rows.hpp"

namespace cornet::detail {
namespace {

/// The first of load_data/2's options that has this name.
std::optional<Option> first_option(Machine& m, List options, std::string_view name) {
    for (const Cell each : options) {
        if (const Option option(m, each, "data_option"); option.is(name)) return option;
    }
    return std::nullopt;
}

CellStyle style_of(Machine& m, List options) {
    CellStyle style(m);
    if (const auto mark = first_option(m, options, "decimal")) style.decimal = mark->as<Text>().view();
    if (const auto mark = first_option(m, options, "thousands")) style.thousands = mark->as<Text>().view();
    for (const Cell each : options) {
        const Option option(m, each, "data_option");
        if (option.is("accounting")) style.is_accounting = option.as<bool>();
        if (option.is("unit")) style.units.push_back(option.as<Text>().view());
        if (option.is("missing")) style.missing.push_back(option.as<Text>().view());
    }
    return style;
}

/// The rows from where the stream stands, after the lines up to skip(Line).
Rows rows_of(Machine& m, Stream& stream, List options) {
    const auto separator = first_option(m, options, "separator");
    const auto quotes = first_option(m, options, "quotes");
    Rows rows(m, stream, separator ? static_cast<char>(separator->as<char32_t>()) : ',', !quotes || quotes->as<bool>());
    Natural skipped = 0;
    for (const Cell each : options) {
        const Option option(m, each, "data_option");
        if (option.is("skip")) skipped = std::max(skipped, option.as<Natural>());
        if (!option.is("omit")) continue;
        for (const Cell line : option.as<List>()) rows.omitted.push_back(expect<Natural>(m, line));
    }
    std::ranges::sort(rows.omitted);
    while (stream.position.line <= skipped && rows.skip_line()) m.fuel.burn();
    return rows;
}

// '$csv_row'(+Stream, +Options, -Row): the next is row(Line, Filled, Cells).
bool csv_row(Machine& m, Input stream, List options, Cell row) {
    Rows rows = rows_of(m, *stream, options);
    if (!rows.next()) return false;
    m.fuel.burn(rows.size());
    ListBuilder cells(m);
    for (std::size_t i = 0; i < rows.size(); ++i) cells.add(m.atom(rows[i]));
    return m.unify(row, m.compound("row", {m.integer(rows.line()), m.integer(rows.filled()), cells.finish()}));
}

// '$cell_kind'(+Text, +Options, -Kind)
bool cell_kind(Machine& m, Text text, List options, Cell kind) {
    m.fuel.burn_text(text.view());
    return m.unify(kind, name_of(m, style_of(m, options).kind_of(text.view()), cell_kind_names));
}

/// A stray quote pairs with the next one, however many rows later. A cell that is meant to have several lines seldom
/// has tabs, or starts with a line end and stops at a separator, as between two ditto marks.
bool has_swallowed_rows(std::string_view cell, char separator) {
    if (separator != '\t') return cell.starts_with('\n') && cell.ends_with(separator);
    return cell.find('\n') != std::string_view::npos && cell.find('\t') != std::string_view::npos;
}

/// How many cells of one kind a column has, and the first of them.
struct Tally {
    std::size_t count = 0;
    std::size_t line = 0;
    Atom text = {};
};
using Tallies = std::array<Tally, cell_kind_names.size()>;

Cell tallies_term(Machine& m, const Tallies& tallies) {
    ListBuilder kinds(m);
    for (std::size_t kind = 0; kind < tallies.size(); ++kind) {
        const auto [count, line, text] = tallies[kind];
        if (count > 0) kinds.add(m.compound(cell_kind_names[kind], {m.integer(count), m.integer(line), text}));
    }
    return kinds.finish();
}

// '$csv_survey'(+Stream, +Options, +Header, +Least, +Most, -Columns, -Last): each of the Most columns is a list of
// Kind(Count, Line, Text). Last is Line-Text for the last row's label. A row must have Least cells, and must not
// repeat the names in Header.
bool csv_survey(Machine& m, Input stream, List options, List header, Natural least, Natural most, Cell columns,
                Cell last) {
    Rows rows = rows_of(m, *stream, options);
    CellStyle style = style_of(m, options);
    if (most > Functor::max_arity) resource_error("arity");
    Vector<Tallies> tallies(most, &m.account);
    Vector<std::string_view> names(&m.account);
    for (const Cell name : header) names.push_back(expect<Text>(m, name).view());
    const bool trusts_quotes = first_option(m, options, "quotes").has_value();
    std::size_t last_line = 0;
    String last_text(&m.account);
    for (Cell* const top = m.top; rows.next(); m.top = top) {
        if (rows.size() < least || rows.filled() > most) {
            const std::size_t found = rows.size() < least ? rows.size() : rows.filled();
            table_error(m, m.compound("ragged", {m.integer(found), m.integer(found < least ? least : most)}),
                        rows.line());
        }
        m.fuel.burn(most);
        bool is_header = !names.empty();
        for (std::size_t i = 0; i < most; ++i) {
            Tally& tally = tallies[i][static_cast<std::size_t>(style.kind_of(rows[i]))];
            if (tally.count++ == 0) tally = {1, rows.line(), m.atom(rows[i])};
            if (!trusts_quotes && has_swallowed_rows(rows[i], rows.separator())) {
                table_error(m, m.atom("stray_quote"), rows.line());
            }
            is_header = is_header && (i >= names.size() || rows[i] == names[i]);
        }
        if (is_header) table_error(m, m.atom("header_again"), rows.line());
        last_line = rows.line();
        last_text = rows[rows[0].empty() ? 1 : 0];
    }
    ListBuilder list(m);
    for (const Tallies& column : tallies) list.add(tallies_term(m, column));
    return m.unify(columns, list.finish()) &&
           m.unify(last, m.compound("-"_atom, {m.integer(last_line), m.atom(last_text)}));
}

// '$csv_load'(+Stream, +Options, +Columns, +Empty, +Module, +Name, +Source, -Warning): each argument of the facts is
// text(Index) or numbers(Index), counting from 1. Empty is the constant for an empty cell.
bool csv_load(Machine& m, Input stream, List options, List columns, Cell empty, Atom module, Atom name, Atom source,
              Cell warning) {
    struct Column {
        std::size_t index;
        bool has_numbers;
    };
    Vector<Column> chosen(&m.account);
    for (const Cell each : columns) {
        const Option column(m, each, "column");
        chosen.push_back({column.as<Natural>() - 1, column.is("numbers")});
    }
    Rows rows = rows_of(m, *stream, options);
    CellStyle style = style_of(m, options);
    const auto value_of = [&](const Column& column) -> Cell {
        const std::string_view text = rows[column.index];
        if (!column.has_numbers && style.missing.empty()) return text.empty() ? empty : m.atom(text);
        const CellKind kind = style.kind_of(text);
        if (kind == CellKind::empty) return empty;
        return column.has_numbers && kind <= CellKind::code ? style.number() : m.atom(text);
    };
    Cell last_warning = m.atom("none");
    for (Cell* top = m.top; rows.next(); m.top = top) {
        m.fuel.burn(chosen.size());
        const Cell fact = m.compound(name, chosen.size());
        std::ranges::transform(chosen, fact.first_argument(), value_of);
        const SourceLine origin{source, static_cast<std::uint32_t>(rows.line())};
        const Cell clause = m.compound(":-"_atom, {fact, "true"_atom});
        if (const Cell found = load_clause(m, m.module(module), clause, source, origin)) {
            last_warning = found;
            top = m.top;
        }
    }
    return m.unify(warning, last_warning);
}

}  // namespace

Builtins csv_builtins() {
    static constexpr std::array table{
        builtin<csv_row>("$csv_row"),
        builtin<cell_kind>("$cell_kind"),
        builtin<csv_survey>("$csv_survey"),
        builtin<csv_load>("$csv_load"),
    };
    return table;
}

}  // namespace cornet::detail
