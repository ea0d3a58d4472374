#include "editor.hpp"

#include <fcntl.h>
#include <histedit.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <cwchar>
#include <filesystem>
#include <iostream>
#include <utility>

namespace repl {
namespace {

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

/// The whole characters with which two texts both start.
std::string shared_start(const std::string& first, const std::string& last) {
    const auto is_inside_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
    auto end = std::ranges::mismatch(first, last).in1;
    while (end != first.begin() && end != first.end() && is_inside_character(*end)) --end;
    return {first.begin(), end};
}

/// While one exists, no other prompt reads or writes a file.
class FileLock {
public:
    explicit FileLock(const std::string& file) : descriptor_(open(file.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0600)) {
        if (descriptor_ >= 0) flock(descriptor_, LOCK_EX);
    }
    ~FileLock() {
        if (descriptor_ >= 0) close(descriptor_);
    }
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

private:
    int descriptor_;
};

class LineEditor final : public Editor {
public:
    LineEditor(Keyboard& keyboard, Completer predicates);

    std::optional<std::string> read(const std::string& prompt) override;
    void remember(const std::string& query) override;

private:
    using OwnedHistory = std::unique_ptr<History, decltype(&history_end)>;

    [[nodiscard]] OwnedHistory saved_history() const;
    static LineEditor& of(EditLine* line);
    static char* prompt_of(EditLine* line) { return of(line).prompt_.data(); }
    static int next_character(EditLine* line, wchar_t* character);
    static unsigned char on_tab(EditLine* line, int key);
    unsigned char complete();

    Keyboard& keyboard_;
    Completer predicates_;
    std::string file_;
    std::string prompt_;
    bool is_interrupted_ = false;
    OwnedHistory history_{nullptr, history_end};
    std::unique_ptr<EditLine, decltype(&el_end)> line_{nullptr, el_end};
};

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread runs while a line is edited
LineEditor::LineEditor(Keyboard& keyboard, Completer predicates)
    : keyboard_(keyboard), predicates_(std::move(predicates)) {
    std::setlocale(LC_CTYPE, "");
    if (MB_CUR_MAX == 1) std::setlocale(LC_CTYPE, "C.UTF-8");
    if (const char* home = std::getenv("HOME")) file_ = std::string(home) + "/.cornet_history";
    const FileLock lock(file_);
    history_ = saved_history();
    line_.reset(el_init("cornet", stdin, stdout, stderr));
    if (!line_) throw std::bad_alloc();
    el_set(line_.get(), EL_EDITOR, "emacs");
    el_set(line_.get(), EL_HIST, history, history_.get());
    el_set(line_.get(), EL_CLIENTDATA, this);
    el_set(line_.get(), EL_PROMPT, &LineEditor::prompt_of);
    el_set(line_.get(), EL_GETCFN, &LineEditor::next_character);
    el_set(line_.get(), EL_ADDFN, "complete", "Complete a predicate or a file name", &LineEditor::on_tab);
    el_set(line_.get(), EL_BIND, "^I", "complete", nullptr);
    el_source(line_.get(), nullptr);
}
// NOLINTEND(concurrency-mt-unsafe)

LineEditor::OwnedHistory LineEditor::saved_history() const {
    constexpr int kept_queries = 1000;
    OwnedHistory saved(history_init(), history_end);
    if (!saved) throw std::bad_alloc();
    HistEvent event{};
    history(saved.get(), &event, H_SETSIZE, kept_queries);
    history(saved.get(), &event, H_SETUNIQUE, 1);
    history(saved.get(), &event, H_LOAD, file_.c_str());
    return saved;
}

// Other prompts may have added to the file since this one read it. Their queries stay there, but are not recalled here.
void LineEditor::remember(const std::string& query) {
    HistEvent event{};
    history(history_.get(), &event, H_ENTER, query.c_str());
    const FileLock lock(file_);
    const OwnedHistory saved = saved_history();
    history(saved.get(), &event, H_ENTER, query.c_str());
    history(saved.get(), &event, H_SAVE, file_.c_str());
}

std::optional<std::string> LineEditor::read(const std::string& prompt) {
    prompt_ = prompt;
    el_resize(line_.get());
    int length = 0;
    const char* const text = el_gets(line_.get(), &length);
    if (std::exchange(is_interrupted_, false)) throw Interrupted{};
    return text != nullptr ? std::optional<std::string>(text) : std::nullopt;
}

LineEditor& LineEditor::of(EditLine* line) {
    LineEditor* self = nullptr;
    el_get(line, EL_CLIENTDATA, &self);
    return *self;
}

/// Gives 1 with a character, 0 at the end of input and -1 after Ctrl-C. Bytes that make no character are passed over.
int LineEditor::next_character(EditLine* line, wchar_t* character) {
    constexpr auto invalid = static_cast<std::size_t>(-1);
    constexpr auto incomplete = static_cast<std::size_t>(-2);
    LineEditor& self = of(line);
    for (std::mbstate_t state{};;) {
        char byte = 0;
        const Arrival event = self.keyboard_.read(byte);
        self.is_interrupted_ = event == Arrival::interrupted;
        if (self.is_interrupted_) return -1;
        if (event == Arrival::end) return 0;
        if (event == Arrival::disturbed) {
            el_resize(line);
            std::cout << '\r' << std::flush;
            el_set(line, EL_REFRESH);
            continue;
        }
        const std::size_t used = std::mbrtowc(character, &byte, 1, &state);  // NOLINT(concurrency-mt-unsafe)
        if (used == invalid) state = {};
        if (used != invalid && used != incomplete) return 1;
    }
}

unsigned char LineEditor::on_tab(EditLine* line, int /*key*/) try {
    return of(line).complete();
} catch (const std::exception&) {  // none may pass through the C library
    return CC_ERROR;
}

/// Adds what all the candidates share, or else lists them. A word in quotes or after an opening [ is a file. A tab is
/// just a tab if it indents, or if more input is behind it: that has been pasted, as no one types so fast.
unsigned char LineEditor::complete() {
    constexpr std::size_t most_listed = 100;
    const auto insert = [this](const char* text) {
        return el_insertstr(line_.get(), text) == 0 ? CC_REFRESH : CC_ERROR;
    };
    const LineInfo* info = el_line(line_.get());
    const std::string typed(info->buffer, info->cursor);
    const bool is_quoted = std::ranges::count(typed, '\'') % 2 == 1;
    const std::string word = typed.substr(typed.find_last_of(is_quoted ? "'" : " \t()[],;:+=\\") + 1);
    const bool is_bare_file = !is_quoted && (typed.starts_with('[') || typed == "consult(" + word);
    if (keyboard_.has_input() || (word.empty() && !is_quoted && !is_bare_file)) return insert("\t");
    std::vector<std::string> names = is_quoted || is_bare_file ? file_names(word) : predicates_(word);
    if (is_bare_file) {
        std::erase_if(names, [](const std::string& name) { return !name.ends_with(".pl") && !name.ends_with('/'); });
        for (std::string& name : names) name.resize(std::min(name.size(), name.rfind(".pl")));
        std::erase_if(names, [&](const std::string& name) { return !name.starts_with(word); });
    }
    if (names.empty()) return CC_ERROR;
    const std::string shared = shared_start(names.front(), names.back());
    if (shared.size() > word.size()) return insert(&shared[word.size()]);
    std::cout << '\n';
    for (std::size_t i = 0; i < std::min(names.size(), most_listed); ++i) std::cout << names[i] << "  ";
    std::cout << (names.size() > most_listed ? "..." : "") << std::endl;
    return CC_REDISPLAY;
}

}  // namespace

std::unique_ptr<Editor> make_editor(Keyboard& keyboard, const Editor::Completer& predicates) {
    return std::make_unique<LineEditor>(keyboard, predicates);
}

}  // namespace repl
