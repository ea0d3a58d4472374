// The program's system on Linux, macOS and their kin.
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "system.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace repl {
namespace {

std::atomic<cornet::Engine*> interruptible;
termios usual_modes{};
volatile std::sig_atomic_t is_disturbed = 0;

void catch_signal(int signal);

/// Lets the signal do what it would have done, in the terminal's usual modes. The line editor's own handler is not
/// used, since that passes signals on to the whole process group.
void on_signal(int signal) {
    const int error = errno;
    if (signal != SIGWINCH) {
        termios modes{};
        const bool is_ours = tcgetpgrp(STDIN_FILENO) == getpgrp() && tcgetattr(STDIN_FILENO, &modes) == 0;
        if (is_ours) tcsetattr(STDIN_FILENO, TCSANOW, &usual_modes);
        std::signal(signal, SIG_DFL);
        std::raise(signal);
        catch_signal(signal);  // it was a stop, and the program has been continued
        if (is_ours) tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    }
    is_disturbed = 1;
    errno = error;
}

void catch_signal(int signal) {
    struct sigaction action {};
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART | SA_NODEFER;
    sigaction(signal, &action, nullptr);
}

/// Unlike `read`, this is never restarted after a signal.
int wait_for_input(int milliseconds) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
    return poll(&input, 1, milliseconds);
}

}  // namespace

std::vector<std::string> start_process(int count, char** words) {
#ifdef __GLIBC__
    // Left to itself, malloc hands the pages of each long list of solutions back to the system, and faults them in
    // again for the next. The engine trims them when its budget calls for that.
    mallopt(M_MMAP_THRESHOLD, 4 << 20);   // NOLINT(concurrency-mt-unsafe)
    mallopt(M_TRIM_THRESHOLD, 16 << 20);  // NOLINT(concurrency-mt-unsafe)
#endif
    std::signal(SIGPIPE, SIG_DFL);  // a closed pipe ends the program quietly, whatever the parent chose for itself
    return {words + 1, words + count};
}

bool is_terminal(Standard stream) { return isatty(static_cast<int>(stream)) != 0; }

bool takes_escapes(Standard stream) {
    const char* const kind = std::getenv("TERM");  // NOLINT(concurrency-mt-unsafe): nothing sets it
    return is_terminal(stream) && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::optional<Window> window() {
    constexpr Window usual{.columns = 80, .rows = 24};
    winsize size{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) return std::nullopt;
    return size.ws_col == 0 || size.ws_row == 0 ? usual : Window{.columns = size.ws_col, .rows = size.ws_row};
}

Undo stop_on_interrupt(cornet::Engine& engine) {
    interruptible = &engine;
    struct sigaction action {};
    struct sigaction usual {};
    action.sa_handler = [](int /*signal*/) { interruptible.load()->stop(); };
    sigaction(SIGINT, &action, &usual);
    return Undo([usual] { sigaction(SIGINT, &usual, nullptr); });
}

Undo guard_terminal() {
    static constexpr std::array signals{SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGWINCH};
    std::array<struct sigaction, signals.size()> earlier{};
    tcgetattr(STDIN_FILENO, &usual_modes);
    for (std::size_t i = 0; i < signals.size(); ++i) {
        sigaction(signals.at(i), nullptr, &earlier.at(i));
        if (earlier.at(i).sa_handler != SIG_IGN) catch_signal(signals.at(i));
    }
    return Undo([earlier] {
        for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals.at(i), &earlier.at(i), nullptr);
    });
}

Undo take_single_keys() {
    termios before{};
    tcgetattr(STDIN_FILENO, &before);
    termios single = before;
    single.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
    single.c_cc[VMIN] = 1;
    single.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &single);
    return Undo([before] { tcsetattr(STDIN_FILENO, TCSANOW, &before); });
}

bool wait_for_key(int milliseconds) { return wait_for_input(milliseconds) > 0; }

Arrival read_key_byte(char& byte) {
    is_disturbed = 0;
    if (wait_for_input(-1) < 0 && errno == EINTR) return is_disturbed != 0 ? Arrival::disturbed : Arrival::interrupted;
    return read(STDIN_FILENO, &byte, 1) == 1 ? Arrival::byte : Arrival::end;
}

std::optional<std::string> read_plain_line() {
    std::string line;
    if (std::getline(std::cin, line)) return line + '\n';
    const int failure = std::ferror(stdin) != 0 ? errno : 0;
    std::cin.clear();
    std::clearerr(stdin);
    if (failure == EINTR) throw Interrupted{};
    if (failure != 0) throw std::system_error(failure, std::generic_category(), "Cannot read the standard input");
    return std::nullopt;
}

}  // namespace repl
