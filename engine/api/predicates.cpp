// Host predicates are controls rather than builtins: their arguments are then in a frame, where the collector finds
// them if the host runs a query meanwhile.
#include "api/predicates.hpp"

#include <map>
#include <typeinfo>

#include "api/deferred.hpp"
#include "api/one_term.hpp"
#include "builtins/families.hpp"
#include "syntax/reader.hpp"

namespace cornet::detail::host {
namespace {

Session& session_of(Machine& m) { return static_cast<Session&>(m); }

/// The range or the Later that a host predicate returned, for as long as the call may have more solutions.
struct Walk {
    explicit Walk(Memory& memory) : memory_(memory) {}
    ~Walk() { memory_.refund(Use::work, paid_); }
    Walk(const Walk&) = delete;
    Walk& operator=(const Walk&) = delete;

    /// Rules may keep any number open, so they pay for the copies.
    void pay(std::size_t bytes) {
        memory_.require(bytes);
        memory_.take(Use::work, paid_ = bytes);
    }

    Functor caller{};  ///< the predicate, for errors
    std::vector<Term> inputs;
    std::size_t outputs = 0;
    Solutions solutions;
    LaterSolutions later;
    std::shared_ptr<Deferred> deferred;

private:
    Memory& memory_;
    std::size_t paid_ = 0;
};

struct Walks final : Attachment {
    std::map<std::int64_t, std::shared_ptr<Walk>> by_serial;
};

auto& walks_of(Machine& m) {
    if (!m.fiber->ranges) m.fiber->ranges = std::make_unique<Walks>();
    return static_cast<Walks&>(*m.fiber->ranges).by_serial;
}

/// Fills in which predicate an error is from, unless the host has said so.
Cell with_culprit(Machine& m, Cell ball, Functor predicate) {
    if (!ball.is("error"_atom / 2)) return ball;
    const Cell context = ball[1].is_variable() ? m.compound("context"_atom, 2) : ball[1];
    if (!context.is("context"_atom / 2) || !context[0].is_variable()) return ball;
    return m.compound("error"_atom, {ball[0], m.compound("context"_atom, {m.indicator(predicate), context[1]})});
}

/// Runs the host's code. Its Prolog errors are raised in the rules, and any other exception goes past them.
template <class Work>
[[gnu::always_inline]] inline bool run_outside(Session& m, Functor predicate, Work work) {
    try {
        const Session::Outside outside(m);
        return work();
    } catch (const Error& error) {
        if (typeid(error) != typeid(Error) && typeid(error) != typeid(ConversionError)) m.abort_with_host_exception();
        m.fuel.check_in_builtin();  // if this query's own limit has ended one of the host's, it is raised only once
        const Cell ball = Importer(m)(error.term());
        if (ball.is_variable()) throw_now(instantiation_error(m));
        return m.raise(m.make_ball(with_culprit(m, ball, predicate)));
    } catch (const Fault&) {
        throw;
    } catch (...) {
        m.abort_with_host_exception();
    }
}

/// `values` has room for all the arguments.
[[gnu::always_inline]] inline bool call_with(Session& m, Predicate& local, std::span<Term> values) {
    Definition& definition = m.settings.definitions[local.target->host_index];
    const std::size_t inputs = definition.inputs;
    Exporter export_value(m);
    for (std::size_t i = 0; i < inputs; ++i) export_value(m.frame->slots()[i], values[i]);
    const auto call = [&] { return definition.call(m.lend(), values.first(inputs), values.subspan(inputs)); };
    if (!run_outside(m, local.functor, call)) return false;
    Importer import_value(m);
    for (std::size_t i = inputs; i < values.size(); ++i) {
        if (!m.unify(m.frame->slots()[i], import_value(values[i]))) return false;
    }
    return m.proceed();
}

template <std::size_t arity>
bool call_once(Machine& m, Predicate& local) {
    std::array<Term, arity> values;
    return call_with(session_of(m), local, values);
}

bool call_wide(Machine& m, Predicate& local) {
    std::vector<Term> values(local.functor.arity);
    return call_with(session_of(m), local, values);
}

bool call_many(Machine& machine, Predicate& local) {
    Session& m = session_of(machine);
    const std::uint32_t index = local.target->host_index;
    const std::span arguments(m.frame->slots(), local.functor.arity);
    const Definition& definition = m.settings.definitions[index];
    return m.jump(m.own_atom(definition.start ? "$host_result" : "$host_solutions"),
                  {m.compound("-"_atom, {m.integer(index), local.functor.name}),
                   m.list(arguments.first(definition.inputs)), m.list(arguments.subspan(definition.inputs))});
}

// '$host_open'(+Index-Name, +Inputs, -Walk)
bool open_walk(Machine& machine, Predicate& /*self*/) {
    Session& m = session_of(machine);
    const Cell called = argument(m, 0);
    const bool is_known = called.is("-"_atom / 2) && called[0].is_small_integer() && called[1].is_atom() &&
                          static_cast<std::size_t>(called[0].as_integer()) < m.settings.definitions.size();
    if (!is_known) throw_now(type_error(m, "host_predicate", called));
    Definition& definition = m.settings.definitions[static_cast<std::size_t>(called[0].as_integer())];
    const auto walk = std::make_shared<Walk>(m.memory);
    Exporter export_value(m);
    for (const Cell input : List(m, argument(m, 1))) walk->inputs.push_back(export_value(input));
    if (definition.call || walk->inputs.size() != definition.inputs) throw_now(type_error(m, "host_predicate", called));
    constexpr std::size_t bookkeeping = 512;
    walk->pay(bookkeeping + export_value.bytes());
    walk->outputs = definition.outputs;
    walk->caller =
        m.atoms.pin(called[1].as_atom()) / static_cast<std::uint32_t>(definition.inputs + definition.outputs);
    const auto begin = [&] {
        if (definition.enumerate) return (walk->solutions = definition.enumerate(m.lend(), walk->inputs)) != nullptr;
        if (definition.start) walk->deferred = definition.start(m.lend(), walk->inputs);
        if (definition.enumerate_later) walk->later = definition.enumerate_later(m.lend(), walk->inputs);
        return true;
    };
    if (!run_outside(m, walk->caller, begin)) return false;
    const auto serial = static_cast<std::int64_t>(++m.last_serial);
    walks_of(m).emplace(serial, walk);
    return m.unify(m.frame->slots()[2], m.integer(serial)) && m.proceed();
}

auto find_walk(Session& m) {
    const Cell serial = m.frame->slots()[0].deref();
    const auto found = walks_of(m).find(serial.as_integer());
    if (found == walks_of(m).end()) throw_now(existence_error(m, "host_range", serial));
    return found;
}

// '$host_await'(+Walk): pauses the query, as often as it is resumed, until any result that comes later is there.
bool await_result(Machine& machine, Predicate& self) {
    Session& m = session_of(machine);
    const std::shared_ptr<Walk> held = find_walk(m)->second;
    Walk& walk = *held;
    const auto start = [&] { return (walk.deferred = walk.later()) != nullptr; };
    if (walk.deferred == nullptr && walk.later && !run_outside(m, walk.caller, start)) return false;
    if (walk.deferred == nullptr) return m.proceed();
    m.fuel.check_in_builtin();  // a stop or a time limit may have come meanwhile
    if (walk.deferred->is_settled()) return m.proceed();
    if (m.worker_depth == 0 && m.pause_in(self)) {
        m.awaited = walk.deferred;
        return true;
    }
    return run_outside(m, walk.caller, [&]() -> bool {
        throw UsageError(std::string(m.atoms.name(walk.caller.name)) + "/" + std::to_string(walk.caller.arity) +
                         " has no result yet. A query can wait only under run_for, and not while it loads a file, "
                         "is being closed or runs in a worker");
    });
}

// '$host_next'(+Walk, -Outputs)
bool step_walk(Machine& machine, Predicate& /*self*/) {
    Session& m = session_of(machine);
    const std::shared_ptr<Walk> walk = find_walk(m)->second;
    std::vector<Term> values(walk->outputs);
    const auto next = [&] {
        if (walk->solutions) return walk->solutions(values);
        const std::shared_ptr<Deferred> result = std::exchange(walk->deferred, nullptr);
        return result != nullptr && result->deliver(values);
    };
    if (!run_outside(m, walk->caller, next)) return false;
    Importer import_value(m);
    ListBuilder row(m);
    for (const Term& value : values) row.add(import_value(value));
    return m.unify(m.frame->slots()[1], row.finish()) && m.proceed();
}

// '$host_close'(+Walk)
bool close_walk(Machine& machine, Predicate& /*self*/) {
    Session& m = session_of(machine);
    auto ended = walks_of(m).extract(find_walk(m));
    return run_outside(m, ended.mapped()->caller, [&] { return !std::exchange(ended, {}).empty(); }) && m.proceed();
}

/// The full stop is optional.
Checked<Reading> read_query(Machine& m, Cell text) {
    if (!text.is_string() && !text.is_atom()) return type_error(m, "text", text);
    const Text characters = text.is_string() ? string_of(text) : m.atoms.text(text.as_atom());
    const Operators& operators = m.database.user().operators;
    const auto read = [&](std::string_view part) { return read_source(m, part, operators); };
    return read_one_term(m, characters.view(), read);
}

Cell names_in(Machine& m, const Reading& reading) {
    ListBuilder entries(m);
    for (const VariableName& entry : reading.variables) entries.add(m.compound("="_atom, {entry.name, entry.variable}));
    return entries.finish();
}

// '$parse_query'(+Text, -Goal, -Names): Names is a list of Name = Variable.
bool parse_query(Machine& m, Cell text, Cell goal, Cell names) {
    return read_query(m, text).then(
        [&](const Reading& reading) { return m.unify(goal, reading.term) && m.unify(names, names_in(m, reading)); });
}

// '$host_parse'(+Text, -Goal-Names): only functional notation needs the library.
bool parse_for_host(Machine& m, Predicate& /*self*/) {
    return read_query(m, argument(m, 0)).then([&](const Reading& reading) {
        const Cell goal = reading.has_dots ? m.variable() : reading.term;
        if (!m.unify(argument(m, 1), m.compound("-"_atom, {goal, names_in(m, reading)}))) return false;
        return reading.has_dots ? m.jump(m.own_atom("$expand_dots_in_goal"), {"user"_atom, reading.term, goal})
                                : m.proceed();
    });
}

constexpr std::array builtins{builtin<parse_query>("$parse_query"), control("$host_parse", 2, parse_for_host)};

}  // namespace

void install_host_support(Session& session) {
    const auto add = [&](std::string_view name, std::uint32_t arity, Control control) {
        session.database.define(session.database.system(), session.own_atom(name) / arity, true).control = control;
    };
    add("$host_open", 3, open_walk);
    add("$host_await", 1, await_result);
    add("$host_next", 2, step_walk);
    add("$host_close", 1, close_walk);
    install(session, builtins);
}

void define_predicate(Session& session, std::string_view name, Definition definition) {
    const auto arity = static_cast<std::uint32_t>(std::min<std::size_t>(definition.inputs + definition.outputs, ~0U));
    Predicate& predicate = session.database.define(session.database.user(), session.atom(name) / arity, true);
    if (predicate.clauses.size() > 0) {
        throw UsageError("The rules define " + std::string(name) + "/" + std::to_string(arity) + " already");
    }
    session.settings.definitions.push_back(std::move(definition));
    predicate.host_index = static_cast<std::uint32_t>(session.settings.definitions.size() - 1);
    constexpr std::array narrow{call_once<0>, call_once<1>, call_once<2>, call_once<3>, call_once<4>};
    const Control once = arity < narrow.size() ? narrow[arity] : call_wide;
    predicate.control = session.settings.definitions.back().call ? once : call_many;
    predicate.dynamic = false;
    session.database.relink(predicate);
}

}  // namespace cornet::detail::host
