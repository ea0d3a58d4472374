// The outside world goes wrong, and the program and the library behave as a Unix user expects.
// Needs: LINUX
#include <sys/resource.h>

#include <locale>
#include <thread>

#include "process.hpp"

namespace {

/// Runs a shell command in which `cornet` is the program. Gives what it printed, on either stream, and its status.
std::string shell(const std::string& command) {
    const Folder folder;
    const std::string script = "cornet() { '" CORNET_PROGRAM "' \"$@\"; }\n(" + command + ")\necho \"status $?\"\n";
    folder.write("script", script);
    const std::string line = "cd '" + folder.path.native() + "' && sh script >out 2>&1 </dev/null";
    REQUIRE(std::system(line.c_str()) == 0);  // NOLINT(concurrency-mt-unsafe)
    return read_file(folder.path / "out");
}

void check_error(const std::string& command, std::string_view words) {
    const std::string output = shell(command);
    CAPTURE(command);
    CAPTURE(output);
    CHECK(output.find(words) != std::string::npos);
    CHECK(output.ends_with("status 2\n"));
}

}  // namespace

TEST_CASE("output that is lost is an error") {
    check_error("cornet -g 'write(a)' -t halt >/dev/full", "user_output (No space left on device)");
    check_error("cornet -g 'write(a), halt' >/dev/full", "No space left on device");
    check_error("cornet -g 'repeat, write(a), fail' >/dev/full", "No space left on device");
    check_error("cornet -g 'write(a)' -t halt >&-", "Bad file descriptor");
    check_error("cornet -e 'X = 1' >/dev/full", "Cannot write");
    check_error("echo 'X = 1.' | cornet >/dev/full", "Cannot write");
    check_error("cornet --version >/dev/full", "Cannot write");
    const std::string writing = "cornet -g \"open('/dev/full', write, _, [alias(out)]), write(out, a)";
    check_error(writing + "\" -t halt", "/dev/full: No space left on device");
    check_error(writing + ", sleep(0)\" -g 'close(out)' -t 'halt(0)'", "close/1");
}

TEST_CASE("input that cannot be read is an error") {
    check_error("cornet . -t halt", "Is a directory");
    check_error("cornet <.", "Is a directory");
    check_error("cornet -g 'read(_)' <.", "Is a directory");
    check_error("cornet /proc/self/mem -t halt", "/proc/self/mem: Input/output error");
    if (geteuid() != 0) check_error("touch a.pl && chmod 0 a.pl && cornet a.pl -t halt", "Permission denied");
}

TEST_CASE("a reader that goes away ends the program quietly") {
    CHECK(shell("cornet -g 'repeat, write(a), nl, fail' | head -n 1") == "a\nstatus 0\n");
}

TEST_CASE("signals lose no output") {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    constexpr std::size_t lines = 100'000;
    std::fflush(stdout);  // or the child would send what doctest has printed, too
    const pid_t process = fork();
    if (process == 0) {
        struct sigaction interrupting {};  // without SA_RESTART
        interrupting.sa_handler = [](int) {};
        sigaction(SIGUSR1, &interrupting, nullptr);
        dup2(ends[1], STDOUT_FILENO);
        const std::string goal = "forall(between(1, " + std::to_string(lines) + ", _), writeln(abc)), flush_output";
        _exit(cornet::Engine().ask(goal) ? 0 : 1);
    }
    close(ends[1]);
    std::size_t total = 0;
    std::array<char, 4096> bytes{};
    for (ssize_t count = 0; (count = read(ends[0], bytes.data(), bytes.size())) > 0; total += count) {
        for (int i = 0; i < 3; ++i) {
            usleep(300);  // for the pipe to fill up again
            kill(process, SIGUSR1);
        }
    }
    close(ends[0]);
    CHECK(wait_for(process) == 0);
    CHECK(total == 4 * lines);
}

TEST_CASE("an error in closing a file is reported") {
    cornet::Engine engine;
    engine.set_permissions({.files = true});
    const auto opened = engine.once("open('/dev/null', write, S, [alias(out)]), stream_property(S, file_no(N))");
    REQUIRE(close(opened.value().get<int>("N")) == 0);
    CHECK(formal_of(engine, "close(out)").starts_with("io_error("));
    CHECK(!engine.ask("is_stream(out)"));
}

TEST_CASE("cputime leaves out the host's other threads") {
    cornet::Engine engine;
    engine.define("elsewhere", [] {
        std::thread([] { cornet::Engine().ask("repeat, cputime > 0.2, !"); }).join();
        return true;
    });
    CHECK(
        engine.ask("statistics(cputime, A), statistics(process_cputime, P), elsewhere, "
                   "statistics(cputime, B), statistics(process_cputime, Q), B - A < (Q - P) / 2"));
}

TEST_CASE("a limited address space lowers the memory budget" * doctest::skip(is_sanitized)) {
    for (const std::string goal : {"numlist(1, 1000000000, L), length(L, _)", "_ is 3 ** (10 ** 9)",
                                   "repeat, assertz(f(a, b)), fail", "findall(a, repeat, _)"}) {
        CAPTURE(goal);
        CHECK(shell("ulimit -v 300000 && cornet -t halt -g 'catch((" + goal + "), error(E, _), print(E))'") ==
              "resource_error(memory)status 0\n");
    }
    check_error("cornet --max-memory 16K -t halt", "Too little memory to start");
}

TEST_CASE("a budget of 16 MB works in 64 MB of address space" * doctest::skip(is_sanitized)) {
    const std::string program = "ulimit -v 65536 && cornet --max-memory 16M -t halt -g ";
    CHECK(shell(program + "'current_prolog_flag(stack_limit, L), print(L)'") == "16777216status 0\n");
    CHECK(shell(program + "'numlist(1, 100000, L), engine_create(X, member(X, L), E), "
                          "forall(between(1, 20, N), engine_next(E, N)), sum_list(L, S), print(S)'") ==
          "5000050000status 0\n");
    for (const std::string goal : {"length(_, 2000000)", "assertz((d :- d, d)), d", "repeat, assertz(f(a)), fail"}) {
        CAPTURE(goal);
        const std::string guarded = "'catch((" + goal + "), error(E, _), print(E))'";
        CHECK(shell(program + guarded) == "resource_error(memory)status 0\n");
    }
}

TEST_CASE("resident memory stays within a quarter above the budget" * doctest::skip(is_sanitized)) {
    constexpr long budget_kilobytes = 96'000;
    const auto peak_kilobytes = [](const char* goal) {
        const pid_t child = fork();
        if (child == 0) {
            cornet::Engine engine({.max_memory = budget_kilobytes * 1024});
            engine.consult_text(R"(
                a(X, Y) :- a(X, Z), b(Z, Y).  a(_, _).
                full(Goal) :- catch(Goal, error(resource_error(_), _), true).
                mixed(Size) :- format(string(T), "~*c", [Size, 0'a]),
                               full((repeat, assertz(large(T)), assertz(small(1)), fail)), retractall(large(_)).
                left(T) :- left(f(T, g(_), g(_))), T = _.
                heap(L) :- heap([_, _, _|L]), L = _.
            )");
            _exit(engine.ask(goal) ? 0 : 1);
        }
        int status = 1;
        rusage usage{};
        wait4(child, &status, 0, &usage);
        REQUIRE(status == 0);
        return usage.ru_maxrss;
    };
    const long at_rest = peak_kilobytes("true");
    for (const char* goal : {"full(a(_, _))", "full(left(a))", "mixed(500), full(heap([]))",
                             "mixed(20000), full(heap([]))", "full(findall(\"text\", repeat, _)), full(heap([]))",
                             "full((between(20, 40, N), _ is (3 ** (2 ** N)) mod 7, fail))"}) {
        CAPTURE(goal);
        CHECK(peak_kilobytes(goal) - at_rest < budget_kilobytes * 5 / 4);
    }
}

TEST_CASE("the host's locale does not change how numbers are read and written") {
    struct Continental : std::numpunct<char> {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
        [[nodiscard]] char do_thousands_sep() const override { return '.'; }
        [[nodiscard]] std::string do_grouping() const override { return "\3"; }
    };
    const std::locale usual = std::locale::global(std::locale(std::locale::classic(), new Continental));
    cornet::Engine engine;
    const std::string found =
        all_x(engine, "atom_number('1234.5', X) ; format(atom(X), '~2f ~e ~D', [1234.5, 0.5, 1234]) ; X is 10 ^ 20");
    const bool restores = engine.ask("random_property(S), A is random(9999), set_random(S), A is random(9999)");
    std::locale::global(usual);
    CHECK(found == "[1234.5,'1234.50 5.000000e-01 1,234',100000000000000000000]");
    CHECK(restores);
}

TEST_CASE("program: a closed pipe ends it quietly") {
    const Folder folder;
    const std::string errors = folder.write("stderr", "");
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    close(ends[0]);
    const pid_t process = fork();
    if (process == 0) {
        std::signal(SIGPIPE, SIG_IGN);
        dup2(ends[1], STDOUT_FILENO);
        dup2(open(errors.c_str(), O_WRONLY), STDERR_FILENO);
        become_program({"-e", "repeat"}, folder.path);
    }
    close(ends[1]);
    CHECK(wait_for(process) == -SIGPIPE);
    CHECK(read_file(errors).empty());
}
