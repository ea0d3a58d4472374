// The life of a query: its budget, its errors and its closing.
#include "api/session.hpp"

#include <algorithm>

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
BudgetError out_of_memory(const Term& ball) {
    constexpr auto memory = BudgetError::Resource::memory;
    if (!has_shape(ball[1], "context", 2) || ball[1][1] != "while filling its table") return BudgetError(memory);
    return {memory, Error(ball, "Out of memory: the memory budget is spent, while filling a table of " +
                                    ball[1][0].to_string())};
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

void Session::refuse(Ticket ticket) const {
    require_idle();
    const auto level = std::ranges::find(levels_, ticket, &Level::ticket);
    if (level == levels_.end()) throw UsageError("The query was closed when its host predicate returned");
    throw UsageError(level->running ? "The query is running already" : "A newer query on this engine is still open");
}

Session::Ticket Session::open_query(const Budget& budget, bool exempt) {
    require_idle();
    static constexpr Budget none;
    const Budget& cap = exempt ? none : settings.budget;
    std::unique_ptr<Allowance> allowance;
    if (is_limited(budget) || is_limited(cap)) {
        allowance =
            std::make_unique<Allowance>(Allowance{{}, lower(budget.inferences, cap.inferences), account.limit()});
        if (const auto time = lower(budget.time, cap.time)) allowance->time = to_clock(*time);
        const auto memory = lower(budget.memory, cap.memory);
        if (memory && *memory < account.available()) allowance->memory_limit = account.used() + *memory;
    }
    if (levels_.empty()) fuel.stop_requested.store(false, std::memory_order_relaxed);
    levels_.push_back({new_ticket(), std::move(allowance)});
    const Account::Overdraft opening_takes_little(account);
    open(nil);
    return last_ticket_;
}

void Session::Meter::impose_limits() {
    Session& m = session_;
    state_ =
        std::make_unique<State>(State{{}, m.fuel.host, m.account.limit(), m.aborting, m.pause_at, m.host_exception_});
    m.aborting.reset();
    m.pause_at.reset();
    m.host_exception_ = nullptr;
    if (m.fuel.stop_requested) m.fuel.expire();
    const Allowance* const left = m.levels_.back().allowance.get();
    if (left == nullptr) return;
    Limit& own = state_->own;
    if (left->time) own.deadline = Clock::now() + *left->time;
    if (left->inferences) {
        own.inferences = m.fuel.inferences() + std::clamp<std::int64_t>(*left->inferences, 0, Limit::unlimited / 2);
        m.fuel.expire();
    }
    m.fuel.host = {std::min(m.fuel.host.deadline, own.deadline), std::min(m.fuel.host.inferences, own.inferences)};
    m.account.set_limit(std::min(m.account.limit(), left->memory_limit));
}

void Session::Meter::lift_limits() {
    Session& m = session_;
    const State state = state_ ? std::move(*state_) : State{.outer_memory = m.account.limit()};
    if (Allowance* const left = m.levels_.back().allowance.get()) {
        if (left->time) left->time = state.own.deadline - Clock::now();
        if (left->inferences) left->inferences = state.own.inferences - m.fuel.inferences();
    }
    if (m.aborting) m.fuel.expire();
    m.fuel.host = state.outer;
    m.account.set_limit(state.outer_memory);
    m.aborting = state.outer_aborting;
    m.pause_at = state.outer_pause;
    m.host_exception_ = state.outer_exception;
}

void Session::abort_with_host_exception() {
    if (!host_exception_) host_exception_ = std::current_exception();
    throw Exhausted{Exhausted::Cause::stop, true};
}

/// Also hands over what the rules have written.
void Session::throw_if_aborted() {
    if (streams.user_output().has_buffered()) streams.flush_all();
    if (host_exception_) std::rethrow_exception(host_exception_);
    if (!aborting) return;
    if (aborting->cause == Exhausted::Cause::stop && levels_.size() > 1) fuel.stop_requested = true;
    throw Exhausted(*aborting);
}

void Session::throw_ball() {
    const Account::Overdraft room_for_the_ball(account);
    throw Uncaught{Exporter(*this)(*restore(*this, unwinding->ball))};
}

void Session::fail(Ticket ticket) {
    if (host_depth_ == 0) pause_at.reset();
    abandon(ticket);
    try {
        rethrow_for_host(*this);
    } catch (const Uncaught& uncaught) {
        report(uncaught.ball);
    }
}

void Session::report(const Term& ball) {
    if (has_shape(ball, "unwind", 1) && has_shape(ball[0], "halt", 1) && ball[0][0].kind() == Kind::integer) {
        streams.flush_all();
        try {
            for (auto& [id, stream] : streams.all()) stream.flush();
        } catch (const TermError& lost) {
            const Term context = Term::compound("context", {Term::compound("/", {"halt", 1}), lost.message});
            report(Term::compound("error", {Exporter(*this)(lost.formal), context}));
        }
        throw HaltError(static_cast<int>(Terms::node(ball[0][0]).integer));
    }
    if (has_shape(ball, "error", 2) && has_shape(ball[0], "resource_error", 1) && ball[0][0] == "memory") {
        throw out_of_memory(ball);
    }
    std::string text = "Uncaught exception";
    if (!std::exchange(describing_, true)) {
        constexpr Budget for_message_hooks{.time = std::chrono::seconds(2)};
        try {
            text = call("$message_text", {ball}, for_message_hooks, true).value().as<std::string>();
        } catch (...) {
            text += ", which could not be put into words";
        }
        describing_ = false;
    }
    throw Error(ball, text, position_in(ball));
}

/// A request to stop is for the queries that go on, not for this one's cleanup handlers.
std::exception_ptr Session::close_newest() noexcept {
    std::exception_ptr failure;
    if (newest_guard > queries.back().base) {
        const bool stopping = fuel.stop_requested.exchange(false);
        try {
            const Meter meter(*this);
            close();
            throw_if_aborted();
        } catch (...) {
            failure = std::current_exception();
        }
        if (stopping) fuel.stop_requested = true;
    } else {
        close();
    }
    const Ticket ticket = levels_.back().ticket;
    levels_.pop_back();
    while (!walks.empty() && walks.rbegin()->first > ticket) walks.extract(std::prev(walks.end()));
    return failure;
}

void Session::close_abandoned() noexcept {
    while (!busy_ && !levels_.empty() && levels_.back().abandoned && !levels_.back().running) close_newest();
}

void Session::close_query(Ticket ticket) {
    require_newest(ticket);
    const std::exception_ptr failure = close_newest();
    close_abandoned();
    try {
        if (failure) std::rethrow_exception(failure);
    } catch (...) {
        rethrow_for_host(*this);
    }
}

void Session::abandon(Ticket ticket) noexcept {
    const auto level = std::ranges::lower_bound(levels_, ticket, {}, &Level::ticket);
    if (level != levels_.end() && level->ticket == ticket) level->abandoned = true;
    close_abandoned();
}

std::optional<Term> Session::call(std::string_view name, std::initializer_list<Term> inputs, const Budget& budget,
                                  bool exempt) {
    const Ticket ticket = open_query(budget, exempt);
    std::optional<Term> result = work_on(ticket, [&]() -> std::optional<Term> {
        const Cell called = compound(atom(name), inputs.size() + 1);
        Importer import_value(*this);
        std::ranges::transform(inputs, called.arguments().begin(), std::ref(import_value));
        goal() = called.arguments().back();
        if (checked(start(compound(":"_atom, {"system"_atom, called}))) != Outcome::answer) return std::nullopt;
        return Exporter(*this)(goal());
    });
    close_query(ticket);
    return result;
}

void Session::Outside::return_from_queries() {
    while (session_.levels_.back().ticket > last_ticket_) session_.close_newest();
    session_.p = session_.choice->alternative;
    session_.frame = session_.choice->frame;
    session_.callee = callee_;
}

}  // namespace cornet::detail::host
