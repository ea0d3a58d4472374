#include "prompt.hpp"

#include <iostream>

#include "console.hpp"
#include "screen.hpp"
#include "status_line.hpp"

namespace repl {
namespace {

std::string trimmed(const std::string& text) {
    constexpr const char* layout = " \t\r\n";
    const std::size_t first = text.find_first_not_of(layout);
    return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(layout) + 1 - first);
}

class Prompt {
public:
    Prompt(cornet::Engine& engine, const cornet::Budget& budget, bool rules_may_read)
        : engine_(engine), budget_(budget), split_(engine.prepare("system:prompt_split(Text, Query, Rest)")) {
        if (rules_may_read) engine.redirect_input([this] { return read_for_rules(); });
        if (rules_may_read && console_.is_terminal())
            engine.define("prompt_read_key", [this] { return key_for_tracer(); });
    }
    ~Prompt() { engine_.redirect_input(nullptr); }
    Prompt(const Prompt&) = delete;
    Prompt& operator=(const Prompt&) = delete;

    void run(const Banner& banner) {
        if (console_.is_terminal() && banner) greet(*banner);
        while (!at_end_) {
            std::string query;
            try {
                query = read_query();
                if (!query.empty()) answer(query);
            } catch (const cornet::HaltError&) {
                throw;
            } catch (const cornet::StopError& stop) {
                interrupted("\nInterrupted.\n");
                advise(engine_, query, stop);
                space_out();
            } catch (const Interrupted&) {
                interrupted("\n");
            } catch (const cornet::Error& error) {
                finish_line(engine_);
                status_.erase();
                report(error);
                advise(engine_, query, error);
                space_out();
            }
        }
        space_out();
    }

private:
    void greet(const std::vector<std::string>& files) {
        std::cerr << "Cornet " CORNET_VERSION
                     ". End a query with a full stop; press ; for another answer.\n"
                     "Type why. to have a result explained, help. for more, and Ctrl-D to leave.\n\n";
        if (files.empty()) return;
        const auto found = engine_.once("system:prompt_command(greeting(Files), Text)", {{"Files", files}});
        if (found) std::cerr << found->get<std::string_view>("Text") << '\n';
    }

    std::string read_for_rules() {
        status_.erase();
        std::string line = console_.read_line(status_.line_is_free() ? "|: " : "").value_or("");
        if (line.empty()) space_out();  // after Ctrl-D
        status_.reset();
        return line;
    }

    int key_for_tracer() {
        status_.erase();
        const auto key = static_cast<unsigned char>(console_.read_key());
        status_.reset();
        return key;
    }

    std::vector<std::string> predicates_starting(const std::string& prefix) {
        status_.reset();
        const auto found = engine_.once("system:prompt_completions(Prefix, Names)", {{"Prefix", prefix}});
        return found ? found->get<std::vector<std::string>>("Names") : std::vector<std::string>();
    }

    void interrupted(std::string_view notice) {
        status_.reset();
        typed_.clear();
        std::cerr << notice;
        engine_.ask("set_stream(user_output, line_position(0))");
    }

    /// What is left when the input ends counts as a query, though it has no full stop.
    std::string read_query() {
        std::string text = std::exchange(typed_, {});
        for (bool may_be_whole = !text.empty(), seems_stuck = false;;) {
            if (const auto parts =
                    may_be_whole ? engine_.once(split_, {{"Text", cornet::String(text)}}) : std::nullopt) {
                typed_ = trimmed(parts->get<std::string>("Rest"));
                if (!typed_.empty()) typed_ += '\n';
                return trimmed(parts->get<std::string>("Query"));
            }
            if (seems_stuck && console_.is_terminal()) {
                print_diagnostic("hint: the query needs a full stop, or has an open quote; Ctrl-C drops it\n");
            }
            const std::optional<std::string> line = console_.read_line(text.empty() ? "?- " : "|    ");
            status_.reset();
            at_end_ = !line;
            if (at_end_) return console_.is_terminal() ? "" : trimmed(text);
            may_be_whole = text.empty() || line->find_first_of("./") != std::string::npos;
            seems_stuck = trimmed(*line).empty() || trimmed(*line).ends_with('.');
            text += *line;
        }
    }

    void answer(const std::string& query) {
        console_.remember(query);
        cornet::Query answers =
            worded_answers(engine_, query, budget_, console_.is_terminal() ? window() : std::nullopt);
        if (const std::string last_words = show(answers); !last_words.empty()) std::cout << last_words << std::endl;
        answers.close();
        space_out();
    }

    void space_out() const {
        if (console_.is_terminal()) std::cout << std::endl;
    }

    /// Shows answers for as long as the user wants more, and returns the last words.
    std::string show(cornet::Query& answers) {
        std::optional<Console::Wanted> wanted;
        for (const cornet::Answer& answer : answers) {
            status_.erase();
            const auto text = answer.get<std::string_view>("Text");
            if (answer.is_last()) return with_full_stop(text) + (wanted ? aside("no more answers") : "");
            if (wanted == Console::Wanted::all) {
                std::cout << text << ' ';
            } else {
                wanted = console_.offer_more(text);
            }
            if (wanted == Console::Wanted::no_more) return ".";
            std::cout << ';' << std::endl;
            status_.reset();
        }
        status_.erase();
        finish_line(engine_);
        return coloured("false.", Colour::red, Standard::output) +
               aside(wanted ? "no more answers" : "type why. for the reason");
    }

    /// A remark that only a person at a terminal sees.
    [[nodiscard]] std::string aside(const std::string& words) const {
        return console_.is_terminal() ? coloured("  % " + words, Colour::faint, Standard::output) : "";
    }

    cornet::Engine& engine_;
    cornet::Budget budget_;
    cornet::Prepared split_;
    Console console_{[this](const std::string& prefix) { return predicates_starting(prefix); }};
    StatusLine status_{engine_};
    std::string typed_;  ///< what followed the last query on its line
    bool at_end_ = false;
};

}  // namespace

void run_prompt(cornet::Engine& engine, const cornet::Budget& each_query, const Banner& banner, bool rules_may_read) {
    const Undo interruptible = stop_on_interrupt(engine);
    Prompt(engine, each_query, rules_may_read).run(banner);
}

cornet::Query worded_answers(cornet::Engine& engine, const std::string& query, const cornet::Budget& budget,
                             std::optional<Window> size) {
    std::vector<cornet::Term> options;
    if (size) options.push_back(cornet::Term::compound("window", {size->columns, size->rows}));
    return engine.query("system:prompt_answer(Query, Options, Text)",
                        {{"Query", cornet::String(query)}, {"Options", options}}, budget);
}

std::string with_full_stop(std::string_view text) {
    if (text.empty()) return "";
    const bool would_merge = std::string_view("#$&*+-./:<=>?@^~\\").find(text.back()) != std::string_view::npos;
    return std::string(text) + (would_merge ? " ." : ".");
}

void finish_line(cornet::Engine& engine) { engine.ask("system:(line_position(user_output, 0) ; nl(user_output))"); }

void report(const cornet::Error& error) { print_diagnostic(std::string("error: ") + error.what() + '\n'); }

void advise(cornet::Engine& engine, const std::string& query, const cornet::Error& error) {
    try {
        engine.ask("system:prompt_advice(Query, Error)", {{"Query", cornet::String(query)}, {"Error", error.term()}});
    } catch (const cornet::Error&) {  // NOLINT(bugprone-empty-catch): the error itself has been reported
    }
}

}  // namespace repl
