// Runs the real program, through files and a pipe.
#pragma once

#ifdef _WIN32
#include <windows.h>

#include <boost/nowide/convert.hpp>
#else
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <csignal>
#include <map>
#include <sstream>

#include "support.hpp"

inline std::string read_file(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

inline bool mentions(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

struct Run {
    int status;
    std::string out;
    std::string errors;
};

#ifdef _WIN32
/// A word as the C library will read it back: a backslash is special only before a quote.
inline std::string quoted_word(const std::string& word) {
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char next : word) {
        quoted.append(next == '"' ? backslashes + 1 : 0, '\\') += next;
        backslashes = next == '\\' ? backslashes + 1 : 0;
    }
    return quoted.append(backslashes, '\\') + '"';
}

/// Runs the program to its end, with `input` in a pipe.
inline Run run(const std::vector<std::string>& arguments, std::string_view input = {}, const Folder& folder = {}) {
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    const auto create = [&](const char* name) {
        return CreateFileW((folder.path / name).c_str(), GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS, 0, nullptr);
    };
    STARTUPINFOW start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdOutput = create("stdout");
    start.hStdError = create("stderr");
    HANDLE feed = nullptr;
    DWORD result = 0;
    REQUIRE(CreatePipe(&start.hStdInput, &feed, &inherited, static_cast<DWORD>(input.size() + 1)));
    if (!input.empty()) REQUIRE(WriteFile(feed, input.data(), static_cast<DWORD>(input.size()), &result, nullptr));
    CloseHandle(feed);
    std::string line = quoted_word(CORNET_PROGRAM);
    for (const std::string& argument : arguments) line += ' ' + quoted_word(argument);
    PROCESS_INFORMATION child{};
    REQUIRE(CreateProcessW(nullptr, boost::nowide::widen(line).data(), nullptr, nullptr, TRUE, 0, nullptr,
                           folder.path.c_str(), &start, &child));
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &result);
    for (HANDLE each : {start.hStdInput, start.hStdOutput, start.hStdError, child.hProcess, child.hThread})
        CloseHandle(each);
    return {static_cast<int>(result), read_file(folder.path / "stdout"), read_file(folder.path / "stderr")};
}
#else
/// Replaces this process by the program, in a folder that is also its home.
[[noreturn]] inline void become_program(std::vector<std::string> arguments, const std::filesystem::path& folder) {
    constexpr unsigned patience_seconds = 120;
    arguments.insert(arguments.begin(), CORNET_PROGRAM);
    std::vector<char*> words;
    words.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) words.push_back(argument.data());
    words.push_back(nullptr);
    std::filesystem::current_path(folder);
    setenv("HOME", folder.c_str(), 1);  // NOLINT(concurrency-mt-unsafe)
    setenv("TERM", "vt100", 1);         // NOLINT(concurrency-mt-unsafe)
    alarm(patience_seconds);
    execv(words[0], words.data());
    _exit(127);
}

/// The exit status, or minus the signal that ended the process.
inline int wait_for(pid_t process) {
    int status = 0;
    REQUIRE(waitpid(process, &status, 0) == process);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

/// Runs the program to its end, with `input` in a pipe.
inline Run run(const std::vector<std::string>& arguments, std::string_view input = {}, const Folder& folder = {}) {
    const std::string out = folder.write("stdout", "");
    const std::string errors = folder.write("stderr", "");
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    REQUIRE(write(ends[1], input.data(), input.size()) == std::ssize(input));
    close(ends[1]);
    const pid_t process = fork();
    if (process == 0) {
        dup2(ends[0], STDIN_FILENO);
        dup2(open(out.c_str(), O_WRONLY), STDOUT_FILENO);
        dup2(open(errors.c_str(), O_WRONLY), STDERR_FILENO);
        become_program(arguments, folder.path);
    }
    close(ends[0]);
    const int status = wait_for(process);
    return {status, read_file(out), read_file(errors)};
}
#endif

/// Loads `source` as a.pl, and types `input` at the prompt.
inline Run session(std::string_view source, std::string_view input, std::vector<std::string> options = {}) {
    const Folder folder;
    folder.write("a.pl", source);
    options.emplace_back("a.pl");
    return run(options, input, folder);
}
