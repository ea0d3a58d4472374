// From a parsed query and its bindings to answers.
#include "api/search.hpp"

#include <algorithm>

#include "machine/globals.hpp"
#include "term/error.hpp"
#include "term/walk.hpp"

namespace cornet::detail::host {

Plan::Plan(const Term& parsed, std::span<const std::string> inputs)
    : goal(parsed[0]), variable_count(Terms::block(parsed)->variable_count()) {
    std::vector<Term> entries = parsed[1].elements();
    const auto is_shown = [](const Term& entry) { return !entry[0].name().starts_with('_'); };
    shown = static_cast<std::size_t>(std::stable_partition(entries.begin(), entries.end(), is_shown) - entries.begin());
    for (const Term& entry : entries) {
        names.emplace_back(entry[0].name());
        numbers.push_back(Terms::node(entry[1]).count);
    }
    for (const std::string& name : inputs) required.push_back(find(name, names.size()));
}

void Plan::refuse(std::string_view name) { throw UsageError("There is no variable named " + std::string(name)); }

Search::Search(std::shared_ptr<Session> session, const Prepared& goal, std::span<const Binding> bindings,
               const Budget& budget)
    : session_(std::move(session)), plan_(goal.plan_), budget_(budget) {
    if (plan_ == nullptr) throw UsageError("The prepared query has been moved from");
    for (const Binding& binding : bindings) {
        const std::size_t place = plan_->find(binding.name, plan_->names.size());
        if (std::ranges::find(given_, place, &Given::place) != given_.end()) {
            throw UsageError("Two values are given for " + std::string(binding.name));
        }
        given_.push_back({place, &binding.value});
    }
    for (const std::size_t place : plan_->required) {
        const auto given = std::ranges::find(given_, place, &Given::place);
        if (given == given_.end() || given->value->kind() == Kind::variable)
            throw UsageError("The query needs a value for " + plan_->names[place]);
    }
}

Search::~Search() {
    if (run_.fiber != nullptr) session_->abandon(run_);
}

void Search::keep_values() {
    kept_values_.reserve(given_.size());
    for (Given& given : given_) given.value = &kept_values_.emplace_back(*given.value);
}

/// The machine keeps the variables, as the arguments of one term. The goal's own arguments go straight to its frame.
void Search::begin() {
    Session& m = *session_;
    const Plan& plan = *plan_;
    Cell* const cells = m.allocate(1 + plan.variable_count);
    *cells = Cell("$term"_atom / static_cast<std::uint32_t>(plan.variable_count));
    const std::span variables(cells + 1, plan.variable_count);
    for (Cell& variable : variables) variable = Cell(Tag::reference, &variable);
    m.goal() = Cell(Tag::structure, cells);
    Importer import_value(m);
    for (Given& given : given_) {
        const std::size_t before = import_value.occurrences();
        variables[plan.numbers[given.place]] = import_value(*given.value);
        given.is_ground = import_value.occurrences() == before;
    }
    Importer import_part(m, variables);
    const Node& goal = Terms::node(plan.goal);
    if (goal.kind != Kind::compound) {
        *m.begin(m.database.predicate(m.database.user(), "call"_atom / 1)) = import_part(goal);
        return;
    }
    Cell* const arguments = m.begin(m.predicate_of(plan_, plan.goal));
    for (std::size_t i = 0; i < goal.count; ++i) arguments[i] = import_part(goal.arguments[i]);
}

template <class Read>
Outcome Search::step(std::optional<Clock::time_point> pause_at, Wanted wanted, Read read) {
    Session& m = *session_;
    m.require_ready(run_);
    const bool is_first = run_.fiber == nullptr;
    try {
        const Clock::time_point called = pause_at && m.database.transactions.any() ? Clock::now() : Clock::time_point();
        if (is_first) m.open_query(run_, budget_);
        const Outcome outcome = m.work_on(run_, [&] {
            m.pause_at = pause_at;
            // Showing a large transaction again may have taken the whole slice. It gets as long again, to make
            // progress.
            if (called != Clock::time_point()) m.pause_at = std::max(*pause_at, Clock::now() + (Clock::now() - called));
            if (is_first) begin();
            Outcome reached = m.checked(m.run());
            while (reached == Outcome::answer && wanted == Wanted::true_answer && delays(m) != nil)
                reached = m.checked(m.run());
            if (reached == Outcome::answer) read();
            return reached;
        });
        if (outcome == Outcome::paused) awaited_ = std::move(m.awaited);
        m.close_abandoned();
        return outcome;
    } catch (...) {
        m.awaited = nullptr;
        wake_ = nullptr;
        answer_.reset();
        finished_ = true;
        throw;
    }
}

bool Search::advance(std::optional<Clock::time_point> pause_at) {
    if (run_.is_running) session_->require_ready(run_);
    if (answer_ || finished_) return true;
    if (!pause_at && is_waiting()) throw UsageError("The query is waiting for a host predicate's result");
    awaited_ = nullptr;
    const Outcome outcome = step(pause_at, Wanted::any_answer, [this] { read_answer(answer_.emplace(Answer())); });
    if (answer_) answer_->plan_ = plan_;
    if (outcome == Outcome::no_more) close();
    return outcome != Outcome::paused;
}

std::optional<Answer> Search::first() {
    std::optional<Answer> answer;
    step({}, Wanted::true_answer, [&] { read_answer(answer.emplace(Answer())); });
    close();
    if (answer) answer->plan_ = std::move(plan_);
    return answer;
}

bool Search::succeeds() {
    const Outcome outcome = step({}, Wanted::true_answer, [] {});
    close();
    return outcome == Outcome::answer;
}

void Search::close() {
    if (run_.fiber != nullptr) session_->require_ready(run_);
    finished_ = true;
    awaited_ = nullptr;
    wake_ = nullptr;
    if (run_.fiber != nullptr) session_->close_query(run_);
}

void Search::on_ready(Deferred::Wake wake) {
    if (!wake) throw UsageError("An empty function was given for waking a query");
    const auto kept = wake_ = std::make_shared<Deferred::Wake>(std::move(wake));  // the call may destroy the query
    if (!is_waiting()) return (*kept)();
    std::shared_ptr(awaited_)->then(kept);
}

void Search::read_answer(Answer& answer) {
    Session& m = *session_;
    answer.is_last_ = !m.has_alternatives();
    answer.is_undefined_ = delays(m) != nil;
    answer.values_ = std::vector<Term>(plan_->shown);
    const Cell* const variables = m.goal().address(Tag::structure) + 1;
    Exporter export_value(m);
    for (std::size_t place = 0; place < plan_->shown; ++place) {
        const Cell value = variables[plan_->numbers[place]].deref();
        const auto given = value.is_small_integer() ? given_.end() : std::ranges::find(given_, place, &Given::place);
        if (given != given_.end() && given->is_ground) {
            answer.values_[place] = *given->value;
        } else {
            export_value(value, answer.values_[place]);
        }
    }
    if (export_value.met_attributes()) read_constraints(answer);
}

/// Replaces the values by a copy without attributes, and adds the goals that the attributes stand for.
void Search::read_constraints(Answer& answer) {
    Session& m = *session_;
    ListBuilder values(m);
    for (const std::uint32_t number : std::span(plan_->numbers).first(plan_->shown)) values.add(m.goal()[number]);
    const Cell call = m.compound("copy_term", {values.finish(), m.variable(), m.variable()});
    *m.begin_above(m.database.predicate(m.database.system(), "once"_atom / 1), call) = call;
    if (m.checked(m.run()) != Outcome::answer) throw_now(refuse(m, m.atom("system_error")));
    const Cell copied = m.frame->slots()[0];
    Exporter export_value(m);
    answer.values_ = export_value(copied[1]).elements();
    answer.constraints_ = export_value(copied[2]).elements();
}

}  // namespace cornet::detail::host

namespace cornet {

Bindings::Bindings(std::initializer_list<Binding> bindings) {
    struct Copy {
        std::vector<Binding> bindings;
        std::vector<std::string> names = {};
    };
    const auto copy = std::make_shared<Copy>(Copy{bindings});
    copy->names.reserve(bindings.size());
    for (Binding& binding : copy->bindings) binding.name = copy->names.emplace_back(binding.name);
    static_cast<span&>(*this) = copy->bindings;
    copy_ = copy;
}

std::span<const std::string> Answer::names() const noexcept {
    return plan_ != nullptr ? std::span(plan_->names).first(plan_->shown) : std::span<const std::string>();
}

const Term& Answer::operator[](detail::host::Chars name) const {
    if (plan_ == nullptr) throw UsageError("The answer has been moved from");
    return values_[plan_->find(name, plan_->shown)];
}

Query::Query(std::shared_ptr<detail::host::Search> search) : search_(std::move(search)) {}
Query::Query(Query&& other) noexcept = default;

Query& Query::operator=(Query&& other) noexcept {
    Query replaced(std::move(other));
    search_.swap(replaced.search_);
    return *this;
}

/// If one of its own host predicates is doing this, the search lives on until that has returned.
Query::~Query() { stop(); }

template <class Step>
auto Query::with_search(Step step) {
    const std::shared_ptr<detail::host::Search> search = search_;
    if (search == nullptr) throw UsageError("The query has been moved from");
    auto result = step(*search);
    if (search.use_count() == 1) throw UsageError("The query was destroyed while it was running");
    return result;
}

std::optional<Answer> Query::next() {
    return with_search([](detail::host::Search& search) {
        search.advance();
        return search.take();
    });
}

bool Query::run_for(std::chrono::duration<double> slice) {
    const auto end = detail::Clock::now() + detail::host::to_clock(slice);
    return with_search([&](detail::host::Search& search) { return search.advance(end); });
}

bool Query::is_waiting() const { return search_ != nullptr && search_->is_waiting(); }

void Query::on_ready(std::function<void()> wake) {
    if (search_ == nullptr) throw UsageError("The query has been moved from");
    search_->on_ready(std::move(wake));
}

void Query::stop() noexcept {
    if (search_ != nullptr) search_->stop();
}

void Query::close() {
    with_search([](detail::host::Search& search) {
        search.close();
        return search.take();
    });
}

}  // namespace cornet
