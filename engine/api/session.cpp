// The life of a query: its budget, its errors and its closing.
#include "api/session.hpp"

#include <algorithm>

#include "base/fault.hpp"

namespace cornet::detail::host {
namespace {

template <class T>
std::optional<T> lower(const std::optional<T>& a, const std::optional<T>& b) {
    return a && b ? std::min(a, b) : a ? a : b;
}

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

void Session::require_idle() const {
    if (busy_) throw UsageError("The engine is running, and only a host predicate may use it meanwhile");
}

void Session::require_newest(Ticket ticket) const {
    require_idle();
    if (!levels_.empty() && levels_.back().ticket == ticket && !levels_.back().running) return;
    const auto level = std::ranges::find(levels_, ticket, &Level::ticket);
    if (level == levels_.end()) throw UsageError("The query was closed when its host predicate returned");
    throw UsageError(level->running ? "The query is running already" : "A newer query on this engine is still open");
}

Session::Ticket Session::open_query(const Budget& budget, bool exempt) {
    require_idle();
    static constexpr Budget none;
    const Budget& cap = exempt ? none : settings.budget;
    Level level{new_ticket(), {}, lower(budget.inferences, cap.inferences), account.limit()};
    if (const auto time = lower(budget.time, cap.time)) level.time = to_clock(*time);
    if (const auto memory = lower(budget.memory, cap.memory); memory && *memory < account.available()) {
        level.memory_limit = account.used() + *memory;
    }
    if (levels_.empty()) fuel.stop_requested.store(false, std::memory_order_relaxed);
    levels_.push_back(level);
    const Account::Overdraft opening_takes_little(account);
    open(nil);
    return level.ticket;
}

Session::Meter::Meter(Session& session)
    : session_(session),
      level_(session.levels_.size() - 1),
      outer_(session.fuel.host),
      outer_memory_(session.account.limit()),
      outer_aborting_(std::exchange(session.aborting, std::nullopt)),
      outer_pause_(std::exchange(session.pause_at, std::nullopt)),
      outer_exception_(std::move(session.host_exception_)) {
    Level& level = session.levels_.back();
    Fuel& fuel = session.fuel;
    if (level.time) own_.deadline = Clock::now() + *level.time;
    if (level.inferences) {
        own_.inferences = fuel.inferences() + std::clamp<std::int64_t>(*level.inferences, 0, Limit::unlimited / 2);
    }
    if (level.inferences || fuel.stop_requested.load(std::memory_order_relaxed)) fuel.expire();
    fuel.host = {std::min(outer_.deadline, own_.deadline), std::min(outer_.inferences, own_.inferences)};
    session.account.set_limit(std::min(outer_memory_, level.memory_limit));
    session.busy_ = level.running = true;
}

Session::Meter::~Meter() {
    Level& level = session_.levels_[level_];
    if (level.time) level.time = own_.deadline - Clock::now();
    if (level.inferences) level.inferences = own_.inferences - session_.fuel.inferences();
    if (session_.aborting) session_.fuel.expire();
    session_.fuel.host = outer_;
    session_.account.set_limit(outer_memory_);
    session_.aborting = outer_aborting_;
    session_.pause_at = outer_pause_;
    session_.host_exception_ = std::move(outer_exception_);
    session_.busy_ = level.running = false;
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

Outcome Session::checked(Outcome outcome) {
    throw_if_aborted();
    if (outcome != Outcome::exception) return outcome;
    const Account::Overdraft room_for_the_ball(account);
    throw Uncaught{Exporter(*this)(*restore(*this, unwinding->ball))};
}

void Session::fail(Ticket ticket) {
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
        throw HaltError(static_cast<int>(Terms::node(ball[0][0]).integer));
    }
    if (has_shape(ball, "error", 2) && has_shape(ball[0], "resource_error", 1) && ball[0][0] == "memory") {
        throw BudgetError(BudgetError::Resource::memory);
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
        std::ranges::transform(inputs, called.arguments().begin(), Importer(*this));
        goal() = called.arguments().back();
        if (checked(start(compound(":"_atom, {"system"_atom, called}))) != Outcome::answer) return std::nullopt;
        return Exporter(*this)(goal());
    });
    close_query(ticket);
    return result;
}

Session::Outside::Outside(Session& session, std::uint32_t arity)
    : session_(session), callee_(session.callee), depth_(session.levels_.size()) {
    if (session.host_depth_ == max_host_depth) resource_error("nested_queries");
    if (session.streams.user_output().has_buffered()) session.streams.user_output().flush();
    ++session.host_depth_;
    session.push_choice(session.p, session.frame, slot_at(arity), session.top);
    session.busy_ = false;
}

Session::Outside::~Outside() {
    while (session_.levels_.size() > depth_) session_.close_newest();
    session_.p = session_.choice->alternative;
    session_.frame = session_.choice->frame;
    session_.callee = callee_;
    session_.drop_choices(session_.choice - 1);
    session_.busy_ = true;
    --session_.host_depth_;
}

}  // namespace cornet::detail::host
