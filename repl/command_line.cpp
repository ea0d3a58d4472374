#include "command_line.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>
#include <fstream>
#include <limits>

#include "commands.hpp"

namespace repl {
namespace {

bool is_script(const std::string& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path_named(file), ignored)) return false;
    std::ifstream text(path_named(file));
    return text.get() == '#' && text.get() == '!';
}

/// Takes a positive decimal number from the front of `text`, or gives 0. CLI11's own conversion would read 010 as
/// octal, and let a negative or huge number wrap round.
template <class Number>
Number take_positive(std::string_view& text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    Number number = 0;
    const char* const end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return number > 0 ? number : 0;
}

std::int64_t positive_count(std::string_view text) {
    const auto number = take_positive<std::int64_t>(text);
    return text.empty() ? number : 0;
}

double positive_real(const std::string& text) {
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    const bool is_decimal = *end == '\0' && text.find_first_not_of("0123456789.eE+-") == std::string::npos;
    return is_decimal && number > 0 && std::isfinite(number) ? number : 0;
}

/// Bytes, with an optional unit such as M, MB or MiB, in either case.
std::size_t size(std::string_view text) {
    const auto count = take_positive<std::size_t>(text);
    const std::string unit = CLI::detail::to_lower(CLI::detail::trim_copy(std::string(text)));
    if (unit.empty() || unit == "b") return count;
    const std::size_t prefix = std::string_view("kmgtpe").find(unit.front());
    const std::string rest = unit.substr(1);
    if (prefix == std::string_view::npos || !(rest.empty() || rest == "b" || rest == "i" || rest == "ib")) return 0;
    const std::uint64_t scale = std::uint64_t{1024} << (10 * prefix);
    return count > std::numeric_limits<std::size_t>::max() / scale ? 0 : static_cast<std::size_t>(count * scale);
}

/// Declares an option whose text `read` turns into a number, or into 0 if it is not what is `expected`.
template <class Target, class Read>
CLI::Option* add_number(CLI::App& app, const std::string& name, Target& target, Read read, const char* expected) {
    return app.add_option_function<std::string>(name, [=, &target](const std::string& text) {
        target = read(text);
        if (target == Target(0)) throw CLI::ValidationError(name, "'" + text + "' is not " + expected);
    });
}

void declare(CLI::App& app, CommandLine& line) {
    const auto add_goal = [&line](const std::string& goal) { line.goals.push_back(goal); };
    app.add_option("-g", "Run a goal after loading; exit with 1 if it fails and 2 if it throws")
        ->type_name("GOAL")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->each(add_goal);
    app.add_option("-t", line.toplevel, "Run a goal instead of the prompt; -t halt for scripts")->type_name("GOAL");
    app.add_option("-e", line.query, "Print every answer to a query, and exit")->type_name("QUERY");
    app.add_flag("--json", line.json, "With -e: print each answer as one line of JSON");
    app.add_flag("--csv", line.csv, "With -e: print the answers as a table");
    add_number(app, "--limit", line.limit, positive_count, "a positive 64-bit integer")
        ->description("With -e: stop after N answers")
        ->type_name("N");
    app.add_flag("--check", line.check, "Report the problems in the files without running them; exit with 1 if any");
    app.add_flag("-q,--quiet", line.quiet, "Print no banner or informational messages");
    app.add_flag("--iso", line.iso, "Follow ISO 13211-1 strictly");
    app.add_flag("--no-native", line.no_native, "Interpret all rules, and make no machine code");
    app.add_flag("--sandbox", line.sandbox, "Give the rules no files, environment, input or threads");
    add_number(app, "--max-memory", line.max_memory, size, "a size such as 512M")
        ->description("The memory budget, such as 512M (default 4G)")
        ->type_name("SIZE");
    add_number(app, "--max-time", line.max_time, positive_real, "a positive number")
        ->description("The time budget")
        ->type_name("SECONDS");
    add_number(app, "--max-inferences", line.max_inferences, positive_count, "a positive 64-bit integer")
        ->description("The inference budget")
        ->type_name("N");
    app.add_flag("--collect-always")->group("");  // changes no answer, and is accepted so that scripts go on working
    app.set_version_flag("--version", "cornet " CORNET_VERSION);
}

/// Whether an option that follows the files can be meant for them.
bool takes_options(const CommandLine& line) {
    const bool has_goal = line.query || line.toplevel || line.check || !line.goals.empty();
    return !has_goal &&
           std::ranges::any_of(line.files, [](const auto& file) { return !is_data(file) && is_command(file); });
}

/// The parser stops at each word that is no option. That word is a file, or the start of the arguments. True if the
/// arguments start with a data file that nothing marks as an argument.
bool parse(CLI::App& app, CommandLine& line, std::vector<std::string> words, bool takes_late_data) {
    bool has_late_data = false;
    for (bool has_rules = false; !words.empty();) {
        if ((words.front() == "--help" || words.front() == "-h") && takes_options(line)) break;
        app.parse(std::vector(words.rbegin(), words.rend()));
        words = app.remaining();
        if (words.empty()) break;
        const std::string word = words.front();
        if (word.starts_with('-') && word != "--") {
            if (takes_options(line)) break;
            throw CLI::ExtrasError({word});
        }
        if (word != "--" && has_rules && !line.check && !word.ends_with(".pl")) {
            has_late_data = is_data(word);
            if (!has_late_data || !takes_late_data) break;
        }
        words.erase(words.begin());
        if (word == "--") break;
        line.files.push_back(word);
        if (!is_data(word) && !std::exchange(has_rules, true) && is_script(word)) break;
    }
    line.arguments = std::move(words);
    if ((line.json || line.limit) && !line.query) throw CLI::RequiresError(line.json ? "--json" : "--limit", "-e");
    if (line.json && CORNET_DATA == 0) throw CLI::ValidationError("--json", "Cornet has no JSON in this build");
    if (line.csv && !line.query) throw CLI::RequiresError("--csv", "-e");
    if (line.csv && line.json) throw CLI::ExcludesError("--csv", "--json");
    if (line.check && line.files.empty()) throw CLI::RequiresError("--check", "a file");
    if (line.query && line.toplevel) throw CLI::ExcludesError("-e", "-t");
    return has_late_data;
}

/// Null unless the words then give something to run, and their data files are there.
std::shared_ptr<const CommandLine> read_with_late_data(const std::vector<std::string>& words) {
    CommandLine line;
    CLI::App app;
    app.prefix_command();
    declare(app, line);
    try {
        parse(app, line, words, true);
    } catch (const CLI::ParseError&) {
        return nullptr;
    }
    const auto is_missing = [](const std::string& file) { return is_data(file) && !std::ifstream(path_named(file)); };
    const bool runs = line.query || line.toplevel || !line.goals.empty();
    return runs && std::ranges::none_of(line.files, is_missing) ? std::make_shared<CommandLine>(std::move(line))
                                                                : nullptr;
}

}  // namespace

std::filesystem::path path_named(const std::string& file) { return std::u8string(file.begin(), file.end()); }

bool is_data(const std::string& file) {
    const std::string extension = CLI::detail::to_lower(path_named(file).extension().string());
    return extension == ".csv" || extension == ".tsv" || extension == ".json" || extension == ".jsonl";
}

std::variant<CommandLine, Status> parse_command_line(const std::vector<std::string>& words) {
    CommandLine line;
    CLI::App app("A tiny, fast, embeddable Prolog.", "cornet");
    app.footer([] {
        std::string puzzles = list_of_puzzles();
        if (!puzzles.empty())
            puzzles.insert(0, "\nPuzzles, each with its own --help. For example: cornet hyperjump 18187437\n");
        return "The options may be followed by files to load, and then by arguments for them: [FILE...] [-- ARGS...]\n"
               "A .csv, .tsv, .json or .jsonl file is loaded as facts. After the rules it is an argument, unless\n"
               "-e, -g or -t follows it and the rules have no main goal.\n" +
               puzzles;
    });
    app.prefix_command();
    declare(app, line);
    try {
        const bool has_late_data = parse(app, line, words, false);
        if (has_late_data && line.goals.empty()) line.unless_script = read_with_late_data(words);
        return line;
    } catch (const CLI::ParseError& complaint) {
        return app.exit(complaint) == 0 ? success : error;
    }
}

}  // namespace repl
