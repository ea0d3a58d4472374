// Runs the real program at a pseudo-terminal.
#pragma once

#include <pty.h>

#include <map>

#include "process.hpp"

/// The program at a terminal.
class Terminal {
public:
    /// A bystander shares the program's process group, as a script that has started it would, and says how it ended.
    enum class Company { none, bystander };

    explicit Terminal(const Folder& folder, const std::vector<std::string>& arguments = {},
                      const std::map<std::string, std::string>& environment = {}, Company company = Company::none)
        : process_(forkpty(&descriptor_, nullptr, nullptr, nullptr)), program_(process_) {
        if (process_ != 0) {
            if (company == Company::bystander) program_ = std::stoi(expect(" is the program"));
            return;
        }
        if (company == Company::bystander) stand_by();
        unsetenv("NO_COLOR");  // NOLINT(concurrency-mt-unsafe)
        for (const auto& [name, value] : environment) {
            setenv(name.c_str(), value.c_str(), 1);  // NOLINT(concurrency-mt-unsafe)
        }
        become_program(arguments, folder.path);
    }
    ~Terminal() {
        close(descriptor_);
        if (process_ <= 0) return;
        kill(process_, SIGKILL);  // another terminal's process may hold this one open
        waitpid(process_, nullptr, 0);
    }
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;

    void type(std::string_view keys) const {
        REQUIRE(write(descriptor_, keys.data(), keys.size()) == std::ssize(keys));
    }

    /// Reads on until just after `text`, and gives what came before it.
    std::string expect(const std::string& text) {
        std::array<char, 256> bytes{};
        while (seen_.find(text) == std::string::npos) {
            const ssize_t count = read(descriptor_, bytes.data(), bytes.size());
            REQUIRE_MESSAGE(count > 0, "expected ", text, " in ", seen_.substr(0, 2000));
            seen_.append(bytes.data(), static_cast<std::size_t>(count));
        }
        std::string before = seen_.substr(0, seen_.find(text));
        seen_.erase(0, before.size() + text.size());
        return before;
    }

    /// Waits for a prompt, and for the line editor to take over the keys.
    void expect_prompt(const std::string& prompt = "?- ") {
        expect(prompt);
        for (termios modes{}; tcgetattr(descriptor_, &modes) == 0 && (modes.c_lflag & ICANON) != 0;) usleep(1000);
    }

    int wait() { return wait_for(std::exchange(process_, 0)); }
    [[nodiscard]] pid_t program() const { return program_; }

    [[nodiscard]] bool has_usual_modes() const {
        termios modes{};
        return tcgetattr(descriptor_, &modes) == 0 && (modes.c_lflag & ICANON) != 0 && (modes.c_lflag & ECHO) != 0;
    }

private:
    /// Returns only in a child, which is to become the program.
    static void stand_by() {
        const pid_t child = fork();
        if (child == 0) {
            dprintf(STDOUT_FILENO, "%d is the program\n", getpid());
            return;
        }
        int status = 0;
        waitpid(child, &status, 0);
        dprintf(STDOUT_FILENO, "bystander saw signal %d\n", WTERMSIG(status));
        for (;;) pause();
    }

    int descriptor_ = -1;
    pid_t process_;
    pid_t program_;
    std::string seen_;
};
