#include "console.hpp"

#include <histedit.h>
#include <termios.h>
#include <unistd.h>

#include <cerrno>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <utility>

namespace repl {
namespace {

/// While one exists, keys arrive one at a time and unseen, Ctrl-C among them.
class SingleKeys {
public:
    SingleKeys() {
        tcgetattr(STDIN_FILENO, &usual_);
        termios single = usual_;
        single.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
        single.c_cc[VMIN] = 1;
        single.c_cc[VTIME] = 0;
        tcsetattr(STDIN_FILENO, TCSANOW, &single);
    }
    ~SingleKeys() { tcsetattr(STDIN_FILENO, TCSANOW, &usual_); }
    SingleKeys(const SingleKeys&) = delete;
    SingleKeys& operator=(const SingleKeys&) = delete;

private:
    termios usual_{};
};

std::optional<std::string> read_plain_line() {
    std::string line;
    if (std::getline(std::cin, line)) return line + '\n';
    const bool interrupted = std::ferror(stdin) != 0 && errno == EINTR;
    std::cin.clear();
    std::clearerr(stdin);
    if (interrupted) throw Console::Interrupted{};
    return std::nullopt;
}

}  // namespace

// NOLINTBEGIN(concurrency-mt-unsafe): the program has one thread
class Console::Editor {
public:
    Editor() {
        constexpr int kept_queries = 1000;
        std::setlocale(LC_CTYPE, "");
        if (MB_CUR_MAX == 1) std::setlocale(LC_CTYPE, "C.UTF-8");
        if (const char* home = std::getenv("HOME")) file_ = std::string(home) + "/.cornet_history";
        history(history_, &event_, H_SETSIZE, kept_queries);
        history(history_, &event_, H_SETUNIQUE, 1);
        history(history_, &event_, H_LOAD, file_.c_str());
        line_ = el_init("cornet", stdin, stdout, stderr);
        el_set(line_, EL_EDITOR, "emacs");
        el_set(line_, EL_HIST, history, history_);
        el_set(line_, EL_CLIENTDATA, this);
        el_set(line_, EL_PROMPT, &Editor::prompt_of);
        el_set(line_, EL_SIGNAL, 1);
        el_source(line_, nullptr);
    }
    ~Editor() {
        el_end(line_);
        history_end(history_);
    }
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;

    std::optional<std::string> read(std::string prompt) {
        prompt_ = std::move(prompt);
        int length = 0;
        if (const char* text = el_gets(line_, &length)) return text;
        if (length < 0 && errno == EINTR) throw Interrupted{};
        return std::nullopt;
    }

    void remember(const std::string& query) {
        history(history_, &event_, H_ENTER, query.c_str());
        history(history_, &event_, H_SAVE, file_.c_str());
    }

private:
    static char* prompt_of(EditLine* line) {
        Editor* self = nullptr;
        el_get(line, EL_CLIENTDATA, &self);
        return self->prompt_.data();
    }

    History* history_ = history_init();
    HistEvent event_{};
    EditLine* line_ = nullptr;
    std::string file_;
    std::string prompt_;
};
// NOLINTEND(concurrency-mt-unsafe)

Console::Console() : is_terminal_(isatty(STDIN_FILENO) != 0) {
    if (is_terminal_ && isatty(STDOUT_FILENO) != 0) editor_ = std::make_unique<Editor>();
}

Console::~Console() = default;

std::optional<std::string> Console::read_line(std::string prompt) {
    if (unread_) return std::exchange(unread_, std::nullopt);
    if (editor_ && !prompt.empty()) return editor_->read(std::move(prompt));
    if (is_terminal_) std::cerr << prompt;
    return read_plain_line();
}

void Console::remember(const std::string& query) {
    if (editor_) editor_->remember(query);
}

bool Console::offer_more(std::string_view answer) {
    if (is_terminal_) {
        const SingleKeys single_keys;
        std::cout << answer << ' ' << std::flush;
        char key = 0;
        return ::read(STDIN_FILENO, &key, 1) == 1 && std::string_view(";nr \t").find(key) != std::string_view::npos;
    }
    std::cout << answer << ' ' << std::flush;
    unread_ = read_line("");
    const bool wanted = unread_ == ";\n" || unread_ == ";\r\n";
    if (wanted) unread_.reset();
    return wanted;
}

}  // namespace repl
