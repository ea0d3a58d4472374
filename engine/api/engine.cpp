#include <algorithm>

#include "api/parts.hpp"
#include "api/predicates.hpp"
#include "api/search.hpp"
#include "base/fault.hpp"
#include "builtins/library.hpp"
#include "builtins/whereabouts.hpp"

namespace cornet {
namespace {

using namespace detail::host;

template <class Make>
std::shared_ptr<Session> make_session(Make make) {
    try {
        return make();
    } catch (const detail::Fault&) {
        throw BudgetError(BudgetError::Resource::memory);
    }
}

std::shared_ptr<Session> boot_session(const Options& options) {
    auto session = std::make_shared<Session>(Settings{options});
    install_host_support(*session);
    install_parts(*session);
    attach_parts(*session);
    boot(*session, options.iso);
    if constexpr (detail::is_checked) install_test_hooks(*session);
    return session;
}

/// `collected` is a list of message(Kind, Term, File, Line, Column, Text).
std::vector<Message> warnings_or_throw(const std::optional<Term>& collected) {
    const auto number = [](const Term& term) { return term.kind() == Kind::integer ? term.as<std::size_t>() : 0; };
    std::vector<Message> messages;
    for (const Term& message : collected.value_or(Term()).elements()) {
        const bool has_file = message[2].kind() != Kind::variable && !message[2].is_list();
        if (message[0] != "error" && message[0] != "warning") continue;
        messages.push_back({message[0] == "error" ? Message::Severity::error : Message::Severity::warning,
                            message[1],
                            {has_file ? message[2].as<std::string>() : "", number(message[3]), number(message[4])},
                            message[5].as<std::string>()});
    }
    const auto first = std::ranges::find(messages, Message::Severity::error, &Message::severity);
    if (first == messages.end()) return messages;
    const auto& [file, line, column] = first->position;
    const std::string place = file + ":" + std::to_string(line) + (column > 0 ? ":" + std::to_string(column) : "");
    const Error error(first->term, line > 0 ? place + ": " + first->text : first->text, first->position);
    throw LoadError(error, std::move(messages));
}

/// Calls a predicate that loads a file, whose folder is readable meanwhile.
std::vector<Message> load_file(Session& m, const std::filesystem::path& file, std::string_view loader,
                               std::initializer_list<Term> arguments) {
    const std::filesystem::path folder = detail::platform::real_path(file).parent_path();
    const auto allowed = m.streams.source_folders;
    std::optional<Term> messages;
    try {
        m.streams.source_folders.push_back(folder);
        messages = m.call(loader, arguments);
    } catch (...) {
        m.streams.source_folders = allowed;
        throw;
    }
    m.streams.source_folders = allowed;
    return warnings_or_throw(messages);
}

/// Hands the rows to `take` as lists of facts, a batch at a time, so that they need little of the heap.
template <class Take>
void for_each_batch(std::string_view name, std::size_t arity, std::span<const Term> arguments, Take take) {
    constexpr std::size_t batch_size = 4096;
    if (arity == 0) throw UsageError("A row needs at least one value");
    do {
        const auto block = std::make_shared<Block>();
        const std::string_view functor = block->text(Kind::atom, Term::atom(name).name()).text;
        Node facts;
        Node* end = &facts;
        for (std::size_t count = 0; !arguments.empty() && count < batch_size; ++count) {
            const auto [fact, values] = block->compound(functor, arity);
            std::ranges::transform(arguments.first(arity), values,
                                   [&](const Term& each) { return block->adopt(each); });
            arguments = arguments.subspan(arity);
            block->append(end) = fact;
        }
        take(Terms::make(facts, block));
    } while (!arguments.empty());
}

}  // namespace

Engine::Engine(const Options& options) : session_(make_session([&] { return boot_session(options); })) {}

Engine Engine::clone() const {
    const std::shared_ptr<Session> original = session();
    return Engine(make_session([&] { return original->clone(original->settings); }));
}

std::shared_ptr<Session> Engine::session() const {
    if (session_ == nullptr) throw UsageError("The engine has been moved from");
    session_->require_idle();
    return session_.use_count() > 0 ? session_ : session_->shared_from_this();
}

std::vector<Message> Engine::consult(const std::filesystem::path& file) {
    return load_file(*session(), file, "$host_consult", {file});
}

std::vector<Message> Engine::load_data(const std::filesystem::path& file, const std::vector<Term>& options) {
    return load_file(*session(), file, "$host_load_data", {file, options});
}

std::vector<Message> Engine::consult_text(Chars text, Chars name) {
    const std::shared_ptr<Session> m = session();
    const std::string source = name.empty() ? "text " + std::to_string(++m->unnamed_texts) : std::string(name);
    return warnings_or_throw(m->call("$host_consult_text", {source, Term::string(text)}));
}

std::vector<Message> Engine::check() { return warnings_or_throw(session()->call("$host_check", {}, {}, true)); }

void Engine::transaction(const std::function<void()>& work) {
    const std::shared_ptr<Session> m = session();
    if (!work) throw UsageError("An empty function was given for a transaction");
    m->transact(work);
}

Prepared Engine::prepare(Chars text) { return prepare(text, {}); }

Prepared Engine::prepare(Chars text, const std::vector<std::string>& required) {
    const Term parsed = session()->call("$host_parse", {Term::string(text)}, {}, true).value();
    return Prepared(std::make_shared<Plan>(parsed, required));
}

Query Engine::query(const Prepared& goal, Bindings bindings, const Budget& budget) {
    auto search = std::make_shared<Search>(session(), goal, bindings, budget);
    search->keep_values();
    return Query(std::move(search));
}

std::optional<Answer> Engine::once(const Prepared& goal, Bindings bindings, const Budget& budget) {
    return Search(session(), goal, bindings, budget).first();
}

bool Engine::ask(const Prepared& goal, Bindings bindings, const Budget& budget) {
    return Search(session(), goal, bindings, budget).succeeds();
}

// A callback may destroy this engine between the two steps of these.

Query Engine::query(std::string_view text, Bindings bindings, const Budget& budget) {
    Engine held(session());
    return held.query(held.prepare(text), std::move(bindings), budget);
}

std::optional<Answer> Engine::once(std::string_view text, Bindings bindings, const Budget& budget) {
    Engine held(session());
    return held.once(held.prepare(text), std::move(bindings), budget);
}

bool Engine::ask(std::string_view text, Bindings bindings, const Budget& budget) {
    Engine held(session());
    return held.ask(held.prepare(text), std::move(bindings), budget);
}

void Engine::install(std::string_view name, Definition definition) {
    Session& m = *session();
    try {
        define_predicate(m, Term::atom(name).name(), std::move(definition));
    } catch (...) {
        rethrow_for_host(m);
    }
}

void Engine::add_rows(std::string_view module, std::string_view name, std::size_t arity,
                      std::span<const Term> arguments) {
    const std::shared_ptr<Session> m = session();
    m->transact([&] {
        for_each_batch(name, arity, arguments, [&](const Term& facts) {
            m->call("$host_add_facts", {module, name, arity, facts}, {}, true);
        });
    });
}

std::size_t Engine::remove_rows(std::string_view module, std::string_view name, std::size_t arity,
                                std::span<const Term> arguments) {
    const std::shared_ptr<Session> m = session();
    std::size_t count = 0;
    for_each_batch(name, arity, arguments, [&](const Term& facts) {
        count += m->call("$host_remove_facts", {module, facts}, {}, true).value().as<std::size_t>();
    });
    return count;
}

void Engine::build_index(Chars pattern) { session()->call("$host_build_index", {Term::string(pattern)}, {}, true); }

void Engine::set_permissions(const Permissions& permissions) {
    Session& m = *session();
    m.settings.may_read_stdin = permissions.input;
    m.streams.permissions = {.files = permissions.files,
                             .input = permissions.input || m.settings.input,
                             .environment = permissions.environment};
    m.settings.may_use_threads = permissions.threads;
    m.streams.source_folders.clear();
    std::error_code ignored;
    for (const auto& folder : permissions.readable_folders) {
        m.streams.source_folders.push_back(absolute(folder, ignored));
    }
}

void Engine::set_budget(const Budget& budget) { session()->settings.budget = budget; }

void Engine::stop() noexcept {
    if (session_ != nullptr) ++session_->fuel.stops;
}

void Engine::on_progress(std::chrono::duration<double> interval, std::function<void()> callback) {
    session()->settings.progress = std::move(callback);
    session_->settings.progress_interval = to_clock(interval);
    session_->connect_progress();
}

std::vector<std::string> Engine::backtrace(std::size_t most) const {
    Session& m = session_ != nullptr ? *session_ : *session();
    std::vector<std::string> names;
    if (!m.is_reporting_progress) return names;
    for (const detail::Predicate* each : detail::running_predicates(m, most)) {
        std::string& name = names.emplace_back();
        if (&each->module != &m.database.user()) name.append(m.atoms.name(each->module.name)) += ':';
        name.append(m.atoms.name(each->functor.name)) += '/' + std::to_string(each->functor.arity);
    }
    return names;
}

void Engine::redirect_output(std::function<void(std::string_view)> write) {
    session()->settings.output = std::move(write);
    session_->connect_output(1);
}

void Engine::redirect_errors(std::function<void(std::string_view)> write) {
    session()->settings.errors = std::move(write);
    session_->connect_output(2);
}

void Engine::redirect_input(std::function<std::string()> read) {
    session()->settings.input = std::move(read);
    session_->connect_input();
}

Statistics Engine::statistics() const {
    const Session& m = session_ != nullptr ? *session_ : *session();
    return {m.fuel.inferences(), m.memory.used(), m.atoms.count(), m.collections};
}

}  // namespace cornet
