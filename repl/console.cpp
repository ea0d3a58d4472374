#include "console.hpp"

#include <histedit.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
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
    const int failure = std::ferror(stdin) != 0 ? errno : 0;
    std::cin.clear();
    std::clearerr(stdin);
    if (failure == EINTR) throw Console::Interrupted{};
    if (failure != 0) throw std::system_error(failure, std::generic_category(), "Cannot read the standard input");
    return std::nullopt;
}

/// The files and folders whose paths start with a prefix, in order. A folder ends in a slash.
std::vector<std::string> file_names(const std::string& prefix) {
    const std::string folder = prefix.substr(0, prefix.rfind('/') + 1);
    std::vector<std::string> names;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        const std::string name = folder + entry.path().filename().string();
        if (name.starts_with(prefix)) names.push_back(entry.is_directory(ignored) ? name + '/' : name);
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace

// NOLINTBEGIN(concurrency-mt-unsafe): the program has one thread
class Console::Editor {
public:
    explicit Editor(Completer predicates) : predicates_(std::move(predicates)) {
        constexpr int kept_queries = 1000;
        std::setlocale(LC_CTYPE, "");
        if (MB_CUR_MAX == 1) std::setlocale(LC_CTYPE, "C.UTF-8");
        if (const char* home = std::getenv("HOME")) file_ = std::string(home) + "/.cornet_history";
        if (history_ == nullptr) throw std::bad_alloc();
        history(history_, &event_, H_SETSIZE, kept_queries);
        history(history_, &event_, H_SETUNIQUE, 1);
        history(history_, &event_, H_LOAD, file_.c_str());
        line_ = el_init("cornet", stdin, stdout, stderr);
        if (line_ == nullptr) throw std::bad_alloc();
        el_set(line_, EL_EDITOR, "emacs");
        el_set(line_, EL_HIST, history, history_);
        el_set(line_, EL_CLIENTDATA, this);
        el_set(line_, EL_PROMPT, &Editor::prompt_of);
        el_set(line_, EL_SIGNAL, 1);
        el_set(line_, EL_ADDFN, "complete", "Complete a predicate or a file name", &Editor::on_tab);
        el_set(line_, EL_BIND, "^I", "complete", nullptr);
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
    static Editor& of(EditLine* line) {
        Editor* self = nullptr;
        el_get(line, EL_CLIENTDATA, &self);
        return *self;
    }

    static char* prompt_of(EditLine* line) { return of(line).prompt_.data(); }

    static unsigned char on_tab(EditLine* line, int /*key*/) try {
        return of(line).complete();
    } catch (const std::exception&) {  // none may pass through the C library
        return CC_ERROR;
    }

    /// Adds what all the candidates share, or else lists them. A word in quotes or after an opening [ is a file.
    unsigned char complete() {
        constexpr std::size_t most_listed = 100;
        const LineInfo* info = el_line(line_);
        const std::string typed(info->buffer, info->cursor);
        const bool is_quoted = std::ranges::count(typed, '\'') % 2 == 1;
        const std::string word = typed.substr(typed.find_last_of(is_quoted ? "'" : " \t()[],;:+=\\") + 1);
        const bool is_bare_file = !is_quoted && (typed.starts_with('[') || typed == "consult(" + word);
        std::vector<std::string> names = is_quoted || is_bare_file ? file_names(word) : predicates_(word);
        if (is_bare_file) {
            std::erase_if(names,
                          [](const std::string& name) { return !name.ends_with(".pl") && !name.ends_with('/'); });
            for (std::string& name : names) name.resize(std::min(name.size(), name.rfind(".pl")));
            std::erase_if(names, [&](const std::string& name) { return !name.starts_with(word); });
        }
        if (names.empty()) return CC_ERROR;
        const std::string shared(names.front().begin(), std::ranges::mismatch(names.front(), names.back()).in1);
        if (shared.size() > word.size()) return el_insertstr(line_, &shared[word.size()]) == 0 ? CC_REFRESH : CC_ERROR;
        std::cout << '\n';
        for (std::size_t i = 0; i < std::min(names.size(), most_listed); ++i) std::cout << names[i] << "  ";
        std::cout << (names.size() > most_listed ? "..." : "") << std::endl;
        return CC_REDISPLAY;
    }

    Completer predicates_;
    History* history_ = history_init();
    HistEvent event_{};
    EditLine* line_ = nullptr;
    std::string file_;
    std::string prompt_;
};
// NOLINTEND(concurrency-mt-unsafe)

Console::Console(Completer predicates) : is_terminal_(isatty(STDIN_FILENO) != 0) {
    if (is_terminal_ && isatty(STDOUT_FILENO) != 0) editor_ = std::make_unique<Editor>(std::move(predicates));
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

char Console::read_key(std::string_view question) {
    constexpr char control_d = 4;
    const SingleKeys single_keys;
    std::cout << question << std::flush;
    char key = 0;
    return ::read(STDIN_FILENO, &key, 1) == 1 ? key : control_d;
}

Console::Wanted Console::offer_more(std::string_view answer) {
    if (is_terminal_) {
        char key = read_key(std::string(answer) + ' ');
        while (key == '?' || key == 'h') key = read_key("\n; or space: the next answer, a: all of them, Enter: stop ");
        if (std::string_view(";nr \t").find(key) != std::string_view::npos) return Wanted::next;
        return key == 'a' ? Wanted::all : Wanted::no_more;
    }
    std::cout << answer << ' ' << std::flush;
    unread_ = read_line("");
    const bool wanted = unread_ == ";\n" || unread_ == ";\r\n";
    if (wanted) unread_.reset();
    return wanted ? Wanted::next : Wanted::no_more;
}

}  // namespace repl
