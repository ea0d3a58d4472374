#include "command_line.hpp"

#include <CLI/CLI.hpp>
#include <fstream>

namespace repl {
namespace {

bool is_script(const std::string& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) return false;
    std::ifstream text(file);
    return text.get() == '#' && text.get() == '!';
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
    const CLI::Validator positive = CLI::PositiveNumber.description("");
    app.add_option("--limit", line.limit, "With -e: stop after N answers")->type_name("N")->check(positive);
    app.add_flag("--check", line.check, "Report the problems in the files without running them; exit with 1 if any");
    app.add_flag("-q,--quiet", line.quiet, "Print no banner or informational messages");
    app.add_flag("--iso", line.iso, "Follow ISO 13211-1 strictly");
    app.add_flag("--sandbox", line.sandbox, "Give the rules no files, environment or input");
    app.add_option("--max-memory", line.max_memory, "The memory budget, such as 512M (default 4G)")
        ->type_name("SIZE")
        ->transform(CLI::AsSizeValue(false).description(""));
    app.add_option("--max-time", line.max_time, "The time budget")->type_name("SECONDS")->check(positive);
    app.add_option("--max-inferences", line.max_inferences, "The inference budget")->type_name("N")->check(positive);
    app.add_flag("--collect-always")->group("");  // changes no answer, and is accepted so that scripts go on working
    app.set_version_flag("--version", "cornet " CORNET_VERSION);
}

/// The parser stops at each word that is no option. That word is a file, or the start of the arguments.
void parse(CLI::App& app, CommandLine& line, std::vector<std::string> words) {
    while (!words.empty()) {
        app.parse(std::vector(words.rbegin(), words.rend()));
        words = app.remaining();
        if (words.empty()) break;
        const std::string word = words.front();
        if (word.starts_with('-') && word != "--") throw CLI::ExtrasError({word});
        if (word != "--" && !line.files.empty() && !line.check && !word.ends_with(".pl")) break;
        words.erase(words.begin());
        if (word == "--") break;
        line.files.push_back(word);
        if (line.files.size() == 1 && is_script(word)) break;
    }
    line.arguments = std::move(words);
    if ((line.json || line.limit) && !line.query) throw CLI::RequiresError(line.json ? "--json" : "--limit", "-e");
    if (line.check && line.files.empty()) throw CLI::RequiresError("--check", "a file");
    if (line.query && line.toplevel) throw CLI::ExcludesError("-e", "-t");
}

}  // namespace

std::variant<CommandLine, Status> parse_command_line(std::vector<std::string> words) {
    CommandLine line;
    CLI::App app("A tiny, fast, embeddable Prolog.", "cornet");
    app.footer("The options may be followed by files to load, and then by arguments for them: [FILE...] [-- ARGS...]");
    app.prefix_command();
    declare(app, line);
    try {
        parse(app, line, std::move(words));
        return line;
    } catch (const CLI::ParseError& complaint) {
        return app.exit(complaint) == 0 ? success : error;
    }
}

}  // namespace repl
