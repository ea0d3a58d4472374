#include "csv.hpp"

#include <charconv>
#include <cmath>

namespace repl {
namespace {

using cornet::Term;

/// A spreadsheet runs a cell that starts like a formula, even in quotes. After an apostrophe it is text.
std::string text_cell(std::string_view text) {
    const std::size_t first = text.find_first_not_of(' ');
    const bool is_formula = first != text.npos && std::string_view("=+-@\t\r\n").find(text[first]) != text.npos;
    std::string cell = is_formula ? "'" : "";
    for (const char each : text) cell.append(each == '"' ? 2 : 1, each);
    const bool needs_quotes = text.find_first_of(",;\t\"\r\n") != text.npos || first > 0 || text.ends_with(' ');
    return needs_quotes && !text.empty() ? '"' + cell + '"' : cell;
}

std::string float_cell(double value) {
    std::array<char, 32> digits{};
    const std::string text(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string cell_of(const Term& value) {
    switch (value.kind()) {
    case Term::Kind::variable: return "";
    case Term::Kind::integer: return value.to_string();
    case Term::Kind::atom:
    case Term::Kind::string: return text_cell(value.as<std::string_view>());
    default:
        const bool is_plain_float = value.kind() == Term::Kind::floating && std::isfinite(value.as<double>());
        return is_plain_float ? float_cell(value.as<double>()) : text_cell(value.to_string());
    }
}

/// One empty cell is quoted, or it would be a blank line.
template <class Cell>
std::string line_of(std::span<const std::string> names, Cell cell) {
    std::string line;
    for (const char* separator = ""; const std::string& name : names)
        line += std::exchange(separator, ",") + cell(name);
    return line.empty() && !names.empty() ? "\"\"" : line;
}

}  // namespace

std::string csv_header(cornet::Engine& engine, const std::string& query) {
    const auto answer = engine.once("system:prompt_variables(Query, Names)", {{"Query", cornet::String(query)}});
    const auto names = answer.value().get<std::vector<std::string>>("Names");
    return line_of(names, text_cell);
}

std::string to_csv(const cornet::Answer& answer) {
    if (answer.is_undefined() || !answer.constraints().empty()) {
        const std::string what = answer.is_undefined() ? "is undefined" : "has constraints";
        throw cornet::Error("csv_error", "An answer " + what + ", which --json can show and --csv cannot");
    }
    return line_of(answer.names(), [&](const std::string& name) { return cell_of(answer[name]); });
}

}  // namespace repl
