#pragma once

#include <cstdint>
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
    bool quiet = false;
    bool iso = false;
    bool no_native = false;
    bool sandbox = false;
    std::size_t max_memory = std::size_t{4} << 30;
    std::optional<double> max_time;
    std::optional<std::int64_t> max_inferences;
};

/// Gives a status instead if there is nothing more to do, having printed the help, the version or a complaint.
std::variant<CommandLine, Status> parse_command_line(std::vector<std::string> words);

}  // namespace repl
