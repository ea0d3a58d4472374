// The life of a query: its budget, its errors and its closing.
#include "api/session.hpp"

#include <algorithm>

#include "machine/collector.hpp"
#include "term/error.hpp"

namespace cornet::detail::host {
namespace {

template <class T>
std::optional<T> lower(const std::optional<T>& a, const std::optional<T>& b) {
    return a && b ? std::min(a, b) : a ? a : b;
}

bool is_limited(const Budget& budget) { return budget.time || budget.inferences || budget.memory; }

/// The position in the context of a syntax error.
SourcePosition position_in(const Term& ball) {
    if (!has_shape(ball, "error", 2)) return {};
    const Term context = ball[1];
    try {
        if (has_shape(context, "file", 4)) {
            return {context[0].as<std::string>(), context[1].as<std::size_t>(), context[2].as<std::size_t>()};
        }
        if (!has_shape(context, "string", 2)) return {};
        Position place;
        std::string_view text = context[0].as<std::string_view>();
        while (!text.empty() && place.characters < context[1].as<std::size_t>()) {
            const char* start = text.data();
            take_utf8(text);
            place.advance({start, text.data()});
        }
        return {{}, place.line, place.column + 1};
    } catch (const ConversionError&) {
        return {};
    }
}

/// Worded without the engine, which may have no memory to do so.
BudgetError shortage_error(const Term& ball) {
    constexpr auto memory = BudgetError::Resource::memory;
    if (!has_shape(ball[1], "context", 2) || ball[1][1].kind() != Kind::atom) return BudgetError(memory);
    const std::string place = has_shape(ball[1][0], "/", 2) ? ", in " + ball[1][0].to_string() : "";
    return {memory, Error(ball, std::string(spent_memory) + std::string(ball[1][1].name()) + place)};
}

/// A builtin counts as one inference however long it takes. So that such a budget still ends every query, work inside
/// builtins has a bound too, which only a runaway comes near.
std::int64_t work_for(std::int64_t inferences) {
    constexpr std::int64_t least = 100'000'000;
    constexpr std::int64_t per_inference = 256;
    return least + per_inference * std::min(inferences, Limit::unlimited / 4 / per_inference);
}

/// What is in use but for the running fiber's stacks, which may be packed and collected between two turns of a query.
std::int64_t used_beside_stacks(const Machine& m) {
    return static_cast<std::int64_t>(m.memory.used() - m.stacks->paid());
}

}  // namespace

Clock::duration to_clock(std::chrono::duration<double> time) {
    constexpr std::chrono::duration<double> longest(1e9);
    return time.count() > 0 ? duration_cast<Clock::duration>(std::min(time, longest)) : Clock::duration::zero();
}

Session::Session(Settings initial) : Machine(initial.options.max_memory), settings(std::move(initial)) {
    connect_output(1);
    connect_output(2);
    connect_input();
    connect_progress();
}

/// A host's range may refer to its callable, and so must go first.
Session::~Session() {
    busy_ = true;
    for (const Owned<Fiber>& each : fibers()) each->ranges.reset();
}

void Session::open_query(Run& query, const Budget& budget, bool exempt) {
    require_idle();
    static constexpr Budget none;
    const Budget& cap = exempt ? none : settings.budget;
    if (is_limited(budget) || is_limited(cap)) query.allowance = std::make_unique<Allowance>();
    try {
        if (fiber->state != Fiber::State::idle) memory.open_reserve_if_short();
        query.fiber = &open(host_caller_);
    } catch (...) {
        rethrow_for_host(*this);
    }
    query.brake.earlier_stops = fuel.stops.load(std::memory_order_relaxed);
    if (!query.allowance) return;
    Allowance& left = *query.allowance;
    if (const auto time = lower(budget.time, cap.time)) left.time = to_clock(*time);
    if (const auto inferences = lower(budget.inferences, cap.inferences)) {
        left.inferences = std::clamp<std::int64_t>(*inferences, 0, Limit::unlimited / 2);
        left.work = work_for(*left.inferences);
    }
    if (const auto bytes = lower(budget.memory, cap.memory); bytes && *bytes < memory.limit()) {
        left.memory = static_cast<std::int64_t>(*bytes + stacks->paid());
        left.memory_reserve = Memory::reserve_of(*bytes);
        left.spent_before = memory.spending();
    }
}

void Session::Meter::impose_limits() {
    Session& m = session_;
    state_ =
        std::make_unique<State>(State{{}, 0, m.fuel.host, m.memory.quota(), m.aborting, m.pause_at, m.host_exception_});
    m.aborting.reset();
    m.pause_at.reset();
    m.host_exception_ = nullptr;
    const Allowance* const left = query_.allowance.get();
    if (left == nullptr) return;
    Limit& own = state_->own;
    if (left->time) own.deadline = Clock::now() + *left->time;
    if (left->inferences) {
        own.inferences = m.fuel.inferences() + *left->inferences;
        own.work = m.fuel.work() + left->work;
    }
    if (left->inferences || (left->time && *left->time <= Clock::duration::zero())) m.fuel.expire();
    m.fuel.host = m.fuel.host & own;
    if (!left->memory) return;
    state_->own_memory = used_beside_stacks(m) + *left->memory;
    const auto limit = std::max(size_from(std::max<std::int64_t>(state_->own_memory, 0)), left->memory_reserve);
    if (limit < m.memory.limit()) m.memory.set_quota({limit, left->memory_reserve, &left->spent_before});
}

void Session::Meter::lift_limits() {
    Session& m = session_;
    const State state = state_ ? std::move(*state_) : State();
    if (Allowance* const left = query_.allowance.get()) {
        if (left->time) left->time = state.own.deadline - Clock::now();
        if (left->inferences) {
            left->inferences = std::max<std::int64_t>(state.own.inferences - m.fuel.inferences(), 0);
            left->work = state.own.work - m.fuel.work();
        }
        if (left->memory) left->memory = state.own_memory - used_beside_stacks(m);
    }
    if (m.aborting) m.fuel.expire();
    m.fuel.host = state.outer;
    m.memory.set_quota(state.outer_quota);
    m.aborting = state.outer_aborting;
    m.pause_at = state.outer_pause;
    m.host_exception_ = state.outer_exception;
}

void Session::abort_with_host_exception() {
    if (!host_exception_) host_exception_ = std::current_exception();
    throw_fault(Fault::Kind::stop, "");
}

/// Also hands over what the rules have written.
void Session::throw_if_aborted() {
    if (streams.user_output().has_buffered()) streams.flush_all();
    if (host_exception_) std::rethrow_exception(host_exception_);
    if (aborting) throw_fault(aborting->cause, "");
}

void Session::throw_ball() {
    const Memory::Overdraft room_for_the_ball(memory);
    throw Uncaught{Exporter(*this)(term_of(unwinding->ball))};
}

void Session::fail(Run& query) {
    if (host_depth_ == 0) pause_at.reset();
    constexpr Clock::duration endless = Clock::duration::max();
    const Clock::duration time_left = query.allowance ? query.allowance->time.value_or(endless) : endless;
    std::optional<Term> ball;
    try {
        rethrow_for_host(*this);  // first, since the fault may hold cells
    } catch (const Uncaught& uncaught) {
        ball = uncaught.ball;
    } catch (...) {
        abandon(query);
        throw;
    }
    abandon(query);
    report(*ball, time_left);
}

void Session::report(const Term& ball, Clock::duration time_left) {
    if (has_shape(ball, "unwind", 1) && has_shape(ball[0], "halt", 1) && ball[0][0].kind() == Kind::integer) {
        streams.flush_all();  // all that can be, before the first failure is reported
        try {
            for (auto& [id, stream] : streams.all()) stream.flush();
        } catch (const Fault& lost) {
            if (lost.kind != Fault::Kind::term) rethrow_for_host(*this);
            const Term context = Term::compound("context", {Term::compound("/", {"halt", 1}), lost.message});
            report(Term::compound("error", {Exporter(*this)(Cell(lost.formal)), context}), time_left);
        }
        throw HaltError(static_cast<int>(Terms::node(ball[0][0]).integer));
    }
    if (has_shape(ball, "error", 2) && has_shape(ball[0], "resource_error", 1) && ball[0][0] == "memory") {
        throw shortage_error(ball);
    }
    std::string text = "Uncaught exception";
    if (!std::exchange(describing_, true)) {
        using namespace std::chrono_literals;
        const Budget for_message_hooks{.time = std::clamp<Clock::duration>(time_left, 500ms, 2s),
                                       .inferences = 1 << 20};
        try {
            text = call("$message_text", {ball}, for_message_hooks, true).value().as<std::string>();
        } catch (...) {
            text += ", which could not be put into words";
        }
        describing_ = false;
    }
    throw Error(ball, text, position_in(ball));
}

/// An earlier request to stop was for the query, and not for its cleanup handlers.
std::exception_ptr Session::close(Run& query) noexcept {
    std::exception_ptr failure;
    Fiber& own = *query.fiber;
    if (own.paused_in != nullptr) leave_engines(own);
    if (!own.scopes.empty() && own.has_scope(Scope::Kind::cleanup)) {
        try {
            resume(own, host_caller_);
            query.brake.is_pulled = false;
            query.brake.earlier_stops = fuel.stops;
            const Meter meter(*this, query);
            query.brake.caller = nullptr;
            begin_closing();
            run();
            throw_if_aborted();
        } catch (...) {
            failure = std::current_exception();
        }
    }
    own.caller = host_caller_;
    busy_ = true;  // a range or an object that it lets go of must not use the engine meanwhile
    end(*std::exchange(query.fiber, nullptr));
    if (!atoms.visitors().empty()) release_visitors(*this);
    busy_ = false;
    return failure;
}

void Session::close_all_abandoned() noexcept {
    while (!busy_ && !abandoned_.empty()) {
        const std::unique_ptr<Run> query = std::move(abandoned_.back());
        abandoned_.pop_back();
        close(*query);
    }
}

void Session::close_query(Run& query) {
    const std::exception_ptr failure = close(query);
    close_abandoned();
    try {
        if (failure) std::rethrow_exception(failure);
    } catch (...) {
        rethrow_for_host(*this);
    }
}

void Session::abandon(Run& query) noexcept {
    if (busy_) {
        Run& kept = *abandoned_.emplace_back(std::make_unique<Run>());
        kept.fiber = std::exchange(query.fiber, nullptr);
        kept.allowance = std::move(query.allowance);
        return;
    }
    close(query);
    close_abandoned();
}

template <class Step>
auto Session::for_host(Step step) {
    try {
        focus_on(*this, host_caller_);
        memory.open_reserve_if_short();
        return step();
    } catch (...) {
        rethrow_for_host(*this);
    }
}

Session::Work Session::begin_work() {
    return for_host([&] {
        return Work{&database.transactions.begin(Transaction::Reach::everything, nullptr),
                    tables ? tables->count_ever() : 0};
    });
}

void Session::commit(const Work& work) {
    for_host([&] { database.transactions.commit(*work.changes); });
}

/// A table that was filled meanwhile may rest on anything that is taken back.
void Session::roll_back(const Work& work) noexcept {
    database.transactions.roll_back(*work.changes);
    if (tables && tables->count_ever() != work.tables_before) tables->abolish_all();
}

void Session::transact(const std::function<void()>& work) {
    const Work own = begin_work();
    try {
        work();
        commit(own);
    } catch (...) {
        roll_back(own);
        throw;
    }
}

std::optional<Term> Session::call(std::string_view name, std::initializer_list<Term> inputs, const Budget& budget,
                                  bool exempt) {
    Run query;
    open_query(query, budget, exempt);
    std::optional<Term> result = work_on(query, [&]() -> std::optional<Term> {
        const auto arity = static_cast<std::uint32_t>(inputs.size() + 1);
        const Predicate& predicate = database.predicate(database.system(), own_atom(name) / arity);
        goal() = variable();
        Importer import_value(*this);
        *std::ranges::transform(inputs, begin(predicate), std::ref(import_value)).out = goal();
        if (checked(run()) != Outcome::answer) return std::nullopt;
        return Exporter(*this)(goal());
    });
    close_query(query);
    return result;
}

}  // namespace cornet::detail::host
