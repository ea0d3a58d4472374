#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace repl {

enum Status { success = 0, failure = 1, error = 2 };

struct CommandLine {
    std::vector<std::string> files;
    std::vector<std::string> arguments;  ///< the flag argv
    std::vector<std::string> goals;
    std::optional<std::string> toplevel;
    std::optional<std::string> query;
    std::optional<std::int64_t> limit;
    bool check = false;
    bool json = false;
    bool csv = false;
    bool quiet = false;
    bool iso = false;
    bool no_native = false;
    bool sandbox = false;
    std::size_t max_memory = std::size_t{4} << 30;
    std::optional<double> max_time;
    std::optional<std::int64_t> max_inferences;

    /// In `rules.pl sales.csv -e Query`, the words after the rules are arguments, as they are for any script. If the
    /// rules prove to be no script, this is the other reading of the line, with the data among the files.
    std::shared_ptr<const CommandLine> unless_script;
};

/// Whether its name is that of a CSV, TSV, JSON or JSON Lines file.
bool is_data(const std::string& file);

/// The words of a command line are UTF-8 on every system.
std::filesystem::path path_named(const std::string& file);

/// Gives a status instead if there is nothing more to do, having printed the help, the version or a complaint.
/// The options that follow a file which is a command, and that the program does not know, are among the arguments.
std::variant<CommandLine, Status> parse_command_line(const std::vector<std::string>& words);

}  // namespace repl
