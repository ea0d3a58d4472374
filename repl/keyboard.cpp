#include "keyboard.hpp"

#include <poll.h>
#include <unistd.h>

#include <bit>
#include <cerrno>
#include <iostream>
#include <utility>

namespace repl {
namespace {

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

/// While one exists, keys arrive one at a time and unseen, Ctrl-C among them.
class SingleKeys {
public:
    SingleKeys() {
        tcgetattr(STDIN_FILENO, &before_);
        termios single = before_;
        single.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
        single.c_cc[VMIN] = 1;
        single.c_cc[VTIME] = 0;
        tcsetattr(STDIN_FILENO, TCSANOW, &single);
    }
    ~SingleKeys() { tcsetattr(STDIN_FILENO, TCSANOW, &before_); }
    SingleKeys(const SingleKeys&) = delete;
    SingleKeys& operator=(const SingleKeys&) = delete;

private:
    termios before_{};
};

/// An arrow or a function key is Escape, then [ or O, then any digits and semicolons, and then one more byte. Alt and a
/// letter is Escape and that letter. A UTF-8 character says by its first byte how many it has.
bool is_whole_key(std::string_view key) {
    constexpr char escape = 0x1b;
    const auto first = static_cast<unsigned char>(key.front());
    if (first != escape) return std::cmp_greater_equal(key.size(), std::countl_one(first));
    if (key.size() == 1) return false;
    if (key[1] != '[' && key[1] != 'O') return true;
    return key.size() > 2 && key.back() >= '@';
}

}  // namespace

Keyboard::Keyboard() {
    tcgetattr(STDIN_FILENO, &usual_modes);
    for (std::size_t i = 0; i < signals.size(); ++i) {
        sigaction(signals.at(i), nullptr, &earlier_.at(i));
        if (earlier_.at(i).sa_handler != SIG_IGN) catch_signal(signals.at(i));
    }
}

Keyboard::~Keyboard() {
    for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals.at(i), &earlier_.at(i), nullptr);
}

bool Keyboard::has_input() const { return !unread_.empty() || wait_for_input(0) > 0; }

Keyboard::Event Keyboard::read(char& byte) {
    if (!unread_.empty()) {
        byte = unread_.front();
        unread_.erase(0, 1);
        return Event::byte;
    }
    is_disturbed = 0;
    if (wait_for_input(-1) < 0 && errno == EINTR) return is_disturbed != 0 ? Event::disturbed : Event::interrupted;
    return ::read(STDIN_FILENO, &byte, 1) == 1 ? Event::byte : Event::end;
}

std::string Keyboard::read_key(std::string_view question) {
    constexpr int patience = 50;  // milliseconds, for the rest of a key. Escape alone has none
    const SingleKeys single_keys;
    std::cout << question << std::flush;
    std::string key;
    while (key.empty() || (!is_whole_key(key) && (has_input() || wait_for_input(patience) > 0))) {
        char byte = 0;
        const Event event = read(byte);
        if (event == Event::byte) key += byte;
        if (event == Event::end || event == Event::interrupted) return "\x04";
    }
    return key;
}

}  // namespace repl
