#include "commands.hpp"

#include <cornet/cornet.hpp>

namespace repl {

bool is_command(const std::string& file) {
    std::error_code ignored;
    if (std::filesystem::is_other(file, ignored)) return false;  // a pipe can be read only once
    cornet::Engine engine;
    engine.set_permissions({.files = true});
    return engine.ask("prompt_command(is_command(File), _)", {{"File", file}});
}

std::string list_of_puzzles() {
    return cornet::Engine().once("prompt_command(list, Text)").value().get<std::string>("Text");
}

}  // namespace repl
