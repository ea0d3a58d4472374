// Cornet's C++ API.
//
//     cornet::Engine engine;
//     engine.consult_text("parent(ann, bob). parent(ann, cy).");
//     for (const auto& answer : engine.query("parent(P, Child)", {{"P", "ann"}}))
//         std::cout << answer.get<std::string>("Child") << '\n';
//
// No engine sees what another does. Each belongs to one thread at a time, and another may call only stop().
#pragma once

#include <chrono>
#include <iterator>

#include "cornet/callable.hpp"

namespace cornet {

namespace detail::host {
class Engines;
class Session;
class Search;
struct Plan;
}  // namespace detail::host

/// What one query, or one load, may spend. Time counts only while the engine is at work on it.
struct Budget {
    std::optional<std::chrono::duration<double>> time = {};
    std::optional<std::int64_t> inferences = {};
    std::optional<std::size_t> memory = {};  ///< bytes beyond what the engine holds when it starts
};

/// What rules may reach outside their engine.
struct CORNET_LAYOUT Permissions {
    bool files = false;
    bool environment = false;
    bool input = false;                                        ///< the process's standard input
    std::vector<std::filesystem::path> readable_folders = {};  ///< without `files`, what is under these may be read
    bool threads = false;  ///< for concurrent/3 and its like, which then call copies of the host's callables in them
};

/// What is fixed for the life of an engine.
struct Options {
    std::size_t max_memory = std::size_t{1} << 30;  ///< bytes, for everything that the engine holds
    bool iso = false;                               ///< strict ISO 13211-1
    bool native = true;  ///< hot predicates become machine code, where the build and the system allow it
};

struct Statistics {
    std::int64_t inferences;  ///< since the engine was made
    std::size_t memory;       ///< bytes that count against Options::max_memory now
    std::size_t atoms;
    std::size_t collections;
};

/// A value for one of a query's variables.
struct Binding {
    detail::host::Chars name;
    Term value;
};

/// Bindings, for passing them. It keeps a copy of those given as {{"X", 1}, {"Y", "text"}}, and only views a vector.
class CORNET_API Bindings : public std::span<const Binding> {
public:
    using span::span;
    Bindings(std::initializer_list<Binding> bindings);

private:
    std::shared_ptr<const void> copy_;
};

/// A query's text, parsed once. It is immutable, and any engine in any thread may run it.
class Prepared {
    friend class Engine;
    friend class detail::host::Search;

    explicit Prepared(std::shared_ptr<const detail::host::Plan> plan) : plan_(std::move(plan)) {}

    std::shared_ptr<const detail::host::Plan> plan_;
};

/// The values of a query's variables. It owns them, and may outlive the query and the engine.
class CORNET_API Answer {
public:
    /// The query's variables in order of appearance, without those that start with an underscore.
    [[nodiscard]] std::span<const std::string> names() const noexcept;

    const Term& operator[](detail::host::Chars name) const;

    template <class T>
    [[nodiscard]] T get(detail::host::Chars name) const {
        return (*this)[name].as<T>();
    }

    /// The goals that still constrain the variables in the values, such as dif(X, a).
    [[nodiscard]] const std::vector<Term>& constraints() const noexcept { return constraints_; }

    /// Whether the query has nothing left to try. If false, there may still be no further answer.
    [[nodiscard]] bool is_last() const noexcept { return is_last_; }

    /// Whether it is neither true nor false, as can happen where a negation depends on itself.
    [[nodiscard]] bool is_undefined() const noexcept { return is_undefined_; }

private:
    friend class detail::host::Search;

    Answer() = default;

    std::shared_ptr<const detail::host::Plan> plan_;
    std::vector<Term> values_;
    std::vector<Term> constraints_;
    bool is_last_ = false;
    bool is_undefined_ = false;
};

/// The answers to a query, found one at a time. It is open from the first request for an answer until the answers
/// run out, it throws, or it is closed or destroyed. An engine's open queries may go on in any order.
class CORNET_API Query {
public:
    class Iterator {
    public:
        using value_type = Answer;
        using difference_type = std::ptrdiff_t;

        const Answer& operator*() const { return answer_.value(); }
        const Answer* operator->() const { return &**this; }
        Iterator& operator++() {
            answer_ = query_->next();
            return *this;
        }
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t /*end*/) const { return !answer_; }

    private:
        friend class Query;

        explicit Iterator(Query& query) : query_(&query), answer_(query.next()) {}

        Query* query_;
        std::optional<Answer> answer_;
    };

    Query(Query&& other) noexcept;
    Query& operator=(Query&& other) noexcept;
    ~Query();

    Iterator begin() { return Iterator(*this); }
    static std::default_sentinel_t end() { return {}; }

    /// The next answer, or nothing if there are no more.
    std::optional<Answer> next();

    /// Works towards the next answer for about as long as `slice`. True if next() would now return at once.
    bool run_for(std::chrono::duration<double> slice);

    /// Whether run_for() has stopped at a host predicate whose Later is not set yet.
    [[nodiscard]] bool is_waiting() const;

    /// Calls `wake` once, as soon as the query is not waiting: now, or else in the thread that sets the Later.
    void on_ready(std::function<void()> wake);

    /// Makes this query alone throw StopError, now or when it next runs. Safe in any thread or signal handler.
    void stop() noexcept;

    /// Gives up the other answers and runs the cleanup handlers. Unlike the destructor, it reports a spent budget.
    void close();

private:
    friend class Engine;

    explicit Query(std::shared_ptr<detail::host::Search> search);
    template <class Step>
    auto with_search(Step step);

    std::shared_ptr<detail::host::Search> search_;  // a host predicate may destroy the query that is calling it
};

/// A database of rules and a machine that runs them. It stays usable after any error.
class CORNET_API Engine {
    using Chars = detail::host::Chars;

public:
    /// The engine has no permissions and no budget.
    Engine() : Engine(Options{}) {}
    explicit Engine(const Options& options);
    Engine(Engine&& other) noexcept = default;
    Engine& operator=(Engine&& other) noexcept = default;

    /// An independent engine with the same rules, facts, settings, and copies of the host's callables. It shares the
    /// memory of what neither changes. Several threads may clone one engine at once, while nothing else uses it.
    [[nodiscard]] Engine clone() const;

    // Loading. These return the warnings, or throw LoadError after loading all that they can.

    std::vector<Message> consult(const std::filesystem::path& file);

    /// `name` stands for the text in messages. Loading under a name again replaces what it defined.
    std::vector<Message> consult_text(Chars text, Chars name = {});

    /// Defines a predicate from the rows of a CSV or JSON file, with the options of load_data/2. If it throws, the
    /// facts are as they were. Without options, consult() does the same.
    std::vector<Message> load_data(const std::filesystem::path& file, const std::vector<Term>& options = {});

    /// A warning for each call in the loaded rules to a predicate that nothing defines.
    [[nodiscard]] std::vector<Message> check();

    /// Calls `work`. If that throws, all that it did to this engine's clauses, facts, definitions, operators and flags
    /// is taken back before the exception goes on.
    void transaction(const std::function<void()>& work);

    // Asking.

    [[nodiscard]] Prepared prepare(Chars text);

    /// It is a UsageError to run this one without a value for each of the variables named.
    [[nodiscard]] Prepared prepare(Chars text, const std::vector<std::string>& required);

    /// All the answers, lazily.
    [[nodiscard]] Query query(const Prepared& goal, Bindings bindings = {}, const Budget& budget = {});
    [[nodiscard]] Query query(std::string_view text, Bindings bindings = {}, const Budget& budget = {});

    /// The first answer that is true, if there is one. Undefined ones are passed over.
    std::optional<Answer> once(const Prepared& goal, Bindings bindings = {}, const Budget& budget = {});
    std::optional<Answer> once(std::string_view text, Bindings bindings = {}, const Budget& budget = {});

    /// Whether there is such an answer.
    bool ask(const Prepared& goal, Bindings bindings = {}, const Budget& budget = {});
    bool ask(std::string_view text, Bindings bindings = {}, const Budget& budget = {});

    // The same again. These refuse a null pointer, and spare bindings that are written in place their copy.

    [[nodiscard]] Query query(const char* text, Bindings bindings = {}, const Budget& budget = {}) {
        return query(std::string_view(Chars(text)), std::move(bindings), budget);
    }
    std::optional<Answer> once(const char* text, Bindings bindings = {}, const Budget& budget = {}) {
        return once(std::string_view(Chars(text)), std::move(bindings), budget);
    }
    bool ask(const char* text, Bindings bindings = {}, const Budget& budget = {}) {
        return ask(std::string_view(Chars(text)), std::move(bindings), budget);
    }
    std::optional<Answer> once(const Prepared& goal, std::initializer_list<Binding> given, const Budget& budget = {}) {
        return once(goal, Bindings(given.begin(), given.size()), budget);
    }
    bool ask(const Prepared& goal, std::initializer_list<Binding> given, const Budget& budget = {}) {
        return ask(goal, Bindings(given.begin(), given.size()), budget);
    }

    // The host's own predicates and data.

    /// Makes a callable a predicate. Its parameters are the first arguments, and what it returns decides the rest:
    ///
    ///     void      succeeds                    a value     is the last argument
    ///     bool      succeeds or fails           optional    likewise, or fails if empty
    ///     a range   has one solution for each element, found lazily
    ///     a Later   suspends the query until it is set
    ///
    /// A pair or a tuple stands for one argument per member. A first parameter of type Engine& is no argument, but the
    /// engine that is calling.
    template <class Callable>
    void define(Chars name, Callable callable) {
        install(name, detail::host::Adapter<decltype(std::function(callable))>::adapt(std::move(callable)));
    }

    /// Adds one dynamic fact for each row, or none if it throws. A row is a pair, a tuple or a single value.
    template <std::ranges::input_range Rows>
    void add_facts(Chars name, Rows&& rows) {
        add_facts("user", name, rows);
    }
    template <std::ranges::input_range Rows>
    void add_facts(Chars module, Chars name, Rows&& rows) {
        add_rows(module, name, detail::host::RowOf<Rows>::width, detail::host::spread_all(name, rows));
    }

    /// Removes the facts that unify with any of the rows, and returns how many there were.
    template <std::ranges::input_range Rows>
    std::size_t remove_facts(Chars name, Rows&& rows) {
        return remove_facts("user", name, rows);
    }
    template <std::ranges::input_range Rows>
    std::size_t remove_facts(Chars module, Chars name, Rows&& rows) {
        return remove_rows(module, name, detail::host::RowOf<Rows>::width, detail::host::spread_all(name, rows));
    }

    /// Builds now the index for calls that bind the arguments marked +, as in "grant(+, +, -)". Clones keep it.
    void build_index(Chars pattern);

    // Keeping control.

    void set_permissions(const Permissions& permissions);

    /// Caps each later query and load. A query's own budget can only lower it.
    void set_budget(const Budget& budget);

    /// Makes the open queries throw StopError; does nothing if there are none. Safe in any thread or signal handler.
    void stop() noexcept;

    /// Has the engine call `callback` about once per `interval` while it runs. The callback may stop() it or throw.
    void on_progress(std::chrono::duration<double> interval, std::function<void()> callback);

    /// For that callback: the predicates of up to `most` unfinished calls, innermost first, as "name/2" or
    /// "module:name/2". One that has made its last call is not among them. Anywhere else it is empty.
    [[nodiscard]] std::vector<std::string> backtrace(std::size_t most) const;

    /// Sends what rules write to user_output, or to user_error, to the host instead of stdout or stderr.
    void redirect_output(std::function<void(std::string_view)> write);
    void redirect_errors(std::function<void(std::string_view)> write);

    /// Feeds user_input, which then needs no permission. `read` returns some more bytes, or none at the end.
    void redirect_input(std::function<std::string()> read);

    [[nodiscard]] Statistics statistics() const;

private:
    friend class detail::host::Engines;
    friend class detail::host::Session;

    explicit Engine(std::shared_ptr<detail::host::Session> session) : session_(std::move(session)) {}
    [[nodiscard]] std::shared_ptr<detail::host::Session> session() const;

    void install(std::string_view name, detail::host::Definition definition);
    void add_rows(std::string_view module, std::string_view name, std::size_t arity, std::span<const Term> arguments);
    std::size_t remove_rows(std::string_view module, std::string_view name, std::size_t arity,
                            std::span<const Term> arguments);

    std::shared_ptr<detail::host::Session> session_;  // its queries keep it alive. One that is lent does not own it
};

}  // namespace cornet
