// The cornet program: a host like any other, which uses only the public API.
#include <cstdlib>
#include <iostream>

#include "command_line.hpp"
#include "csv.hpp"
#include "json.hpp"
#include "prompt.hpp"
#include "screen.hpp"
#include "status_line.hpp"

namespace repl {
namespace {

bool is_unknown_procedure(const cornet::Term& ball) {
    const auto is = [](const cornet::Term& term, std::string_view name) {
        return term.arity() == 2 && term.name() == name;
    };
    return is(ball, "error") && is(ball[0], "existence_error") && ball[0][0] == "procedure";
}

class Program {
public:
    explicit Program(CommandLine line)
        : line_(std::move(line)),
          engine_({.max_memory = line_.max_memory, .iso = line_.iso, .native = !line_.no_native}) {}

    /// Ends in halt/1 unless a budget ends it first, so that the rules' at_halt/1 goals run.
    int run() {
        try {
            configure();
            const Status status = line_.check ? check() : load_and_run();
            engine_.ask("halt(Status)", {{"Status", static_cast<int>(status)}}, whole_budget());
            return status;
        } catch (const cornet::HaltError& halt) {
            return halt.status();
        } catch (const cornet::Error& thrown) {
            report(thrown);
            return error;
        }
    }

private:
    void configure() {
        if (!line_.sandbox)
            engine_.set_permissions({.files = true, .environment = true, .input = true, .threads = true});
        colour_diagnostics(engine_);
        if (line_.quiet) engine_.ask("set_prolog_flag(verbose, silent)");
        engine_.ask("set_prolog_flag(argv, Arguments)", {{"Arguments", line_.arguments}});
        inferences_before_ = engine_.statistics().inferences;
    }

    Status check() {
        if (line_.sandbox) {
            cornet::Permissions permissions;
            for (const std::string& file : line_.files) permissions.readable_folders.push_back(folder_of(file));
            engine_.set_permissions(permissions);
        }
        return engine_.ask("system:check_files(Files)", {{"Files", line_.files}}, budget_left()) ? success : failure;
    }

    Status load_and_run(std::size_t loaded = 0) {
        const bool will_prompt = !line_.query && !line_.toplevel;
        const bool seems_a_command = line_.files.size() == 1 && !line_.arguments.empty();
        for (const std::string& file : std::span(line_.files).subspan(loaded)) {
            if (!load(file) && (!will_prompt || !line_.goals.empty() || seems_a_command)) return error;
        }
        if (line_.query && !engine_.ask("statistics(errors, 0)")) return error;
        for (const std::string& goal : line_.goals) {
            if (const Status status = prove(goal); status != success) return status;
        }
        if (line_.query) return print_answers(*line_.query);
        if (!line_.files.empty()) engine_.ask("system:run_main_goal", {}, budget_left());
        if (line_.toplevel) return *line_.toplevel == "halt" ? success : prove(*line_.toplevel);
        if (const auto other = line_.unless_script) return go_on_with(*other);
        if (const std::optional<Status> status = run_command()) return *status;
        note_late_data();
        run_prompt(engine_, whole_budget(), line_.quiet ? std::nullopt : std::optional(line_.files), !line_.sandbox);
        return success;
    }

    /// Gives nothing unless words follow a file that is a command, and there was no goal.
    std::optional<Status> run_command() {
        if (line_.arguments.empty() || !line_.goals.empty() || line_.files.empty()) return std::nullopt;
        const StatusLine status_line(engine_);
        const cornet::Bindings bindings{{"Files", line_.files}, {"Words", line_.arguments}};
        const auto ran = engine_.once("system:prompt_command(run(Files, Words), Status)", bindings, budget_left());
        return ran ? std::optional(static_cast<Status>(ran->get<int>("Status"))) : std::nullopt;
    }

    Status go_on_with(const CommandLine& other) {
        const auto fixed = [](const CommandLine& line) {
            return std::tuple(line.iso, line.no_native, line.sandbox, line.check, line.max_memory);
        };
        if (fixed(other) == fixed(line_)) return load_and_run(std::exchange(line_, other).files.size());
        print_diagnostic("error: " + line_.arguments.front() +
                         " must come before the rules for these options to count\n");
        return error;
    }

    void note_late_data() const {
        if (line_.arguments.empty() || !is_data(line_.arguments.front())) return;
        print_diagnostic("hint: " + line_.arguments.front() +
                         " is an argument; to load it, name it before the rules\n");
    }

    /// Reports an error in the work of answering `query`, and lets through one that ends the run.
    template <class Work>
    Status reporting(const std::string& query, Work work) {
        try {
            return work();
        } catch (const cornet::HaltError&) {
            throw;
        } catch (const cornet::BudgetError& spent) {
            if (spent.resource() != cornet::BudgetError::Resource::memory) throw;
            report(spent);
            advise(engine_, query, spent);
            throw cornet::HaltError(error);
        } catch (const cornet::Error& thrown) {
            report(thrown);
            advise(engine_, query, thrown);
            if (is_unknown_procedure(thrown.term())) note_late_data();
            return error;
        }
    }

    /// False if the file could not be read. In the sandbox, its folder is readable while it loads.
    bool load(const std::string& file) {
        if (line_.sandbox) engine_.set_permissions({.readable_folders = {folder_of(file)}});
        const Status status = reporting("true", [&] {
            std::optional<StatusLine> progress;
            if (is_data(file)) progress.emplace(engine_, file);
            const cornet::Bindings bindings{{"File", file}, {"Keep", line_.sandbox}};
            const char* const goal = "system:load_files(user:File, [keep_text(Keep)])";
            return engine_.ask(goal, bindings, budget_left()) ? success : failure;
        });
        if (line_.sandbox) engine_.set_permissions({});
        return status == success;
    }

    static std::filesystem::path folder_of(const std::string& file) {
        std::error_code ignored;
        return weakly_canonical(absolute(path_named(file), ignored), ignored).parent_path();
    }

    Status prove(const std::string& goal) {
        return reporting(goal, [&] {
            if (engine_.ask(goal, {}, budget_left())) return success;
            std::cerr << "warning: the goal failed: " << goal << '\n';
            return failure;
        });
    }

    Status print_answers(const std::string& query) {
        return reporting(query, [&] {
            StatusLine status_line(engine_);
            const bool is_worded = !line_.json && !line_.csv;
            if (line_.csv) print_line(csv_header(engine_, query));
            cornet::Query answers =
                is_worded ? worded_answers(engine_, query, budget_left()) : engine_.query(query, {}, budget_left());
            std::int64_t count = 0;
            bool any_is_true = false;
            for (const cornet::Answer& answer : answers) {
                status_line.erase();
                print(answer);
                any_is_true = any_is_true || !answer.is_undefined();
                if (++count == line_.limit) break;
            }
            answers.close();
            status_line.erase();
            if (any_is_true) return success;
            if (count > 0 || !is_worded) return failure;
            finish_line(engine_);
            std::cout << "false." << std::endl;
            return failure;
        });
    }

    void print(const cornet::Answer& answer) const {
#if CORNET_DATA
        if (line_.json) return print_line(to_json(answer, line_.max_memory));
#endif
        print_line(line_.csv ? to_csv(answer) : with_full_stop(answer.get<std::string_view>("Text")));
    }

    void print_line(const std::string& text) const {
        if (line_.csv && text.empty()) return;  // a query without variables has no table
        std::cout << text << '\n';
        if (!std::cout.flush()) throw cornet::Error("io_error", "Cannot write to the standard output");
    }

    [[nodiscard]] cornet::Budget whole_budget() const {
        cornet::Budget budget{.inferences = line_.max_inferences};
        if (line_.max_time) budget.time = std::chrono::duration<double>(*line_.max_time);
        return budget;
    }

    /// Loading and the goals on the command line share one budget.
    [[nodiscard]] cornet::Budget budget_left() const {
        cornet::Budget budget = whole_budget();
        if (budget.time) *budget.time -= std::chrono::steady_clock::now() - started_;
        if (budget.inferences) *budget.inferences -= engine_.statistics().inferences - inferences_before_;
        return budget;
    }

    CommandLine line_;
    cornet::Engine engine_;
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    std::int64_t inferences_before_ = 0;
};

}  // namespace
}  // namespace repl

/// Output that was lost is an error, whatever else went well.
static int with_output_checked(int status) {
    if (std::cout.flush() || status == repl::error) return status;
    std::cerr << "error: Cannot write to the standard output\n";
    return repl::error;
}

int main(int count, char** words) try {
    auto parsed = repl::parse_command_line(repl::start_process(count, words));
    if (const auto* status = std::get_if<repl::Status>(&parsed)) return with_output_checked(*status);
    repl::Program program(std::get<repl::CommandLine>(std::move(parsed)));
    // NOLINTNEXTLINE(concurrency-mt-unsafe): leaves a large database for the system to free
    std::exit(with_output_checked(program.run()));
} catch (const cornet::BudgetError&) {
    std::cerr << "error: Too little memory to start: see --max-memory and ulimit -v\n";
    return repl::error;
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return repl::error;
}
