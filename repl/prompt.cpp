#include "prompt.hpp"

#include <atomic>
#include <csignal>
#include <iostream>

#include "console.hpp"

namespace repl {
namespace {

std::atomic<cornet::Engine*> interruptible;

/// While one exists, Ctrl-C stops the engine's query, and ends any wait for input.
class StopOnInterrupt {
public:
    explicit StopOnInterrupt(cornet::Engine& engine) {
        interruptible = &engine;
        struct sigaction action {};
        action.sa_handler = [](int /*signal*/) { interruptible.load()->stop(); };
        sigaction(SIGINT, &action, &usual_);
    }
    ~StopOnInterrupt() { sigaction(SIGINT, &usual_, nullptr); }
    StopOnInterrupt(const StopOnInterrupt&) = delete;
    StopOnInterrupt& operator=(const StopOnInterrupt&) = delete;

private:
    struct sigaction usual_ {};
};

std::string trimmed(const std::string& text) {
    constexpr const char* layout = " \t\r\n";
    const std::size_t first = text.find_first_not_of(layout);
    return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(layout) + 1 - first);
}

class Prompt {
public:
    Prompt(cornet::Engine& engine, const cornet::Budget& budget, bool rules_may_read)
        : engine_(engine), budget_(budget), split_(engine.prepare("'$split_query'(Text, Query, Rest)")) {
        if (rules_may_read) engine.redirect_input([this] { return console_.read_line("").value_or(""); });
    }
    ~Prompt() { engine_.redirect_input(nullptr); }
    Prompt(const Prompt&) = delete;
    Prompt& operator=(const Prompt&) = delete;

    void run(bool quiet) {
        if (console_.is_terminal() && !quiet) {
            std::cerr << "Cornet " CORNET_VERSION
                         ". End a query with a full stop; press ; for another answer, "
                         "and Ctrl-D to leave.\n\n";
        }
        while (!at_end_) {
            try {
                if (const std::string query = read_query(); !query.empty()) answer(query);
            } catch (const cornet::HaltError&) {
                throw;
            } catch (const cornet::StopError&) {
                interrupted("\nInterrupted.\n");
            } catch (const Console::Interrupted&) {
                interrupted("\n");
            } catch (const cornet::Error& error) {
                finish_line(engine_);
                report(error);
            }
        }
        if (console_.is_terminal()) std::cout << std::endl;
    }

private:
    void interrupted(std::string_view notice) {
        typed_.clear();
        std::cerr << notice;
        engine_.ask("set_stream(user_output, line_position(0))");
    }

    /// What is left when the input ends counts as a query, though it has no full stop.
    std::string read_query() {
        std::string text = std::exchange(typed_, {});
        for (bool may_be_whole = !text.empty();;) {
            if (const auto parts =
                    may_be_whole ? engine_.once(split_, {{"Text", cornet::String(text)}}) : std::nullopt) {
                typed_ = trimmed(parts->get<std::string>("Rest"));
                if (!typed_.empty()) typed_ += '\n';
                return trimmed(parts->get<std::string>("Query"));
            }
            const std::optional<std::string> line = console_.read_line(text.empty() ? "?- " : "|    ");
            at_end_ = !line;
            if (at_end_) return console_.is_terminal() ? "" : trimmed(text);
            may_be_whole = text.empty() || line->find_first_of("./") != std::string::npos;
            text += *line;
        }
    }

    void answer(const std::string& query) {
        console_.remember(query);
        cornet::Query answers = worded_answers(engine_, query, budget_);
        std::cout << show(answers) << std::endl;
        answers.close();
        if (console_.is_terminal()) std::cout << std::endl;
    }

    /// Shows answers for as long as the user wants more, and returns the last words.
    std::string show(cornet::Query& answers) {
        for (const cornet::Answer& answer : answers) {
            const auto text = answer.get<std::string_view>("Text");
            if (answer.is_last()) return with_full_stop(text);
            if (!console_.offer_more(text)) return ".";
            std::cout << ';' << std::endl;
        }
        finish_line(engine_);
        return "false.";
    }

    cornet::Engine& engine_;
    cornet::Budget budget_;
    cornet::Prepared split_;
    Console console_;
    std::string typed_;  ///< what followed the last query on its line
    bool at_end_ = false;
};

}  // namespace

void run_prompt(cornet::Engine& engine, const cornet::Budget& each_query, bool quiet, bool rules_may_read) {
    const StopOnInterrupt stop_on_interrupt(engine);
    Prompt(engine, each_query, rules_may_read).run(quiet);
}

cornet::Query worded_answers(cornet::Engine& engine, const std::string& query, const cornet::Budget& budget) {
    return engine.query("'$toplevel_answer'(Query, Text)", {{"Query", cornet::String(query)}}, budget);
}

std::string with_full_stop(std::string_view text) {
    const bool would_merge = std::string_view("#$&*+-./:<=>?@^~\\").find(text.back()) != std::string_view::npos;
    return std::string(text) + (would_merge ? " ." : ".");
}

void finish_line(cornet::Engine& engine) { engine.ask("'$fresh_line'"); }

void report(const cornet::Error& error) { std::cerr << "error: " << error.what() << '\n'; }

}  // namespace repl
