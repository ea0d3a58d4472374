// From a parsed query and its bindings to answers.
#include "api/search.hpp"

#include <algorithm>

#include "term/walk.hpp"

namespace cornet::detail::host {

Plan::Plan(const Term& parsed) : goal(parsed[0]), variable_count(Terms::block(parsed)->variable_count()) {
    std::vector<Term> entries = parsed[1].elements();
    const auto is_shown = [](const Term& entry) { return !entry[0].name().starts_with('_'); };
    shown = static_cast<std::size_t>(std::stable_partition(entries.begin(), entries.end(), is_shown) - entries.begin());
    for (const Term& entry : entries) {
        names.emplace_back(entry[0].name());
        numbers.push_back(Terms::node(entry[1]).count);
    }
}

void Plan::refuse(std::string_view name) { throw UsageError("There is no variable named " + std::string(name)); }

Search::Search(std::shared_ptr<Session> session, const Prepared& goal, std::span<const Binding> bindings, const Budget& budget)
    : session_(std::move(session)), plan_(goal.plan_), budget_(budget) {
    if (plan_ == nullptr) throw UsageError("The prepared query has been moved from");
    for (const Binding& binding : bindings) {
        const std::size_t place = plan_->find(binding.name, plan_->names.size());
        if (std::ranges::count(given_, place, &Given::place) > 0) {
            throw UsageError("Two values are given for " + std::string(binding.name));
        }
        given_.push_back({place, &binding.value});
    }
}

Search::~Search() {
    if (ticket_ != 0) session_->abandon(ticket_);
}

void Search::keep_values() {
    kept_values_.reserve(given_.size());
    for (Given& given : given_) given.value = &kept_values_.emplace_back(*given.value);
}

/// The machine keeps the variables, as the arguments of one term. The goal's own arguments go straight to its frame.
Outcome Search::start() {
    Session& m = *session_;
    Cell* const cells = m.allocate(1 + plan_->variable_count);
    *cells = Cell("$term"_atom / static_cast<std::uint32_t>(plan_->variable_count));
    const std::span variables(cells + 1, plan_->variable_count);
    for (Cell& variable : variables) variable = Cell(Tag::reference, &variable);
    m.goal() = Cell(Tag::structure, cells);
    Importer import_value(m);
    for (Given& given : given_) {
        const std::size_t before = import_value.occurrences();
        variables[plan_->numbers[given.place]] = import_value(*given.value);
        given.is_ground = import_value.occurrences() == before;
    }
    Importer import_part(m, variables);
    const Node& goal = Terms::node(plan_->goal);
    if (goal.kind != Kind::compound) return m.start(import_part(goal));
    const Predicate& predicate = m.predicate_of(plan_, plan_->goal);
    Cell* const arguments = m.first_arguments();
    for (std::size_t i = 0; i < goal.count; ++i) arguments[i] = import_part(goal.arguments[i]);
    return m.start(predicate);
}

template <class Read>
Outcome Search::step(std::optional<Clock::time_point> pause_at, Read read) {
    Session& m = *session_;
    const bool is_first = ticket_ == 0;
    if (is_first) ticket_ = m.open_query(budget_);
    bool has_begun = false;
    try {
        return m.work_on(ticket_, [&] {
            has_begun = true;
            m.pause_at = pause_at;
            const Outcome outcome = m.checked(is_first ? start() : m.solve());
            if (outcome == Outcome::answer) read();
            return outcome;
        });
    } catch (...) {
        if (!has_begun) throw;
        ticket_ = 0;
        answer_.reset();
        finished_ = true;
        throw;
    }
}

bool Search::advance(std::optional<Clock::time_point> pause_at) {
    if (answer_ || finished_) return true;
    const Outcome outcome = step(pause_at, [this] { read_answer(answer_.emplace(Answer())); });
    if (outcome == Outcome::no_more) close();
    return outcome != Outcome::paused;
}

std::optional<Answer> Search::first() {
    std::optional<Answer> answer;
    step({}, [&] { read_answer(answer.emplace(Answer())); });
    close();
    return answer;
}

bool Search::succeeds() {
    const Outcome outcome = step({}, [] {});
    close();
    return outcome == Outcome::answer;
}

void Search::close() {
    if (ticket_ != 0) {
        session_->require_newest(ticket_);
        finished_ = true;
        session_->close_query(std::exchange(ticket_, 0));
    }
    finished_ = true;
}

void Search::read_answer(Answer& answer) {
    Session& m = *session_;
    answer.plan_ = plan_;
    answer.is_last_ = !m.has_alternatives();
    answer.values_.reserve(plan_->shown);
    const Cell variables = m.goal();
    Exporter export_value(m);
    for (std::size_t place = 0; place < plan_->shown; ++place) {
        const Cell value = variables[plan_->numbers[place]];
        const auto given = value.is_pointer() ? std::ranges::find(given_, place, &Given::place) : given_.end();
        answer.values_.push_back(given != given_.end() && given->is_ground ? *given->value : export_value(value));
    }
    if (export_value.met_attributes()) read_constraints(answer);
}

/// Replaces the values by a copy without attributes, and adds the goals that the attributes stand for.
void Search::read_constraints(Answer& answer) {
    Session& m = *session_;
    ListBuilder values(m);
    for (const std::uint32_t number : std::span(plan_->numbers).first(plan_->shown)) values.add(m.goal()[number]);
    const Cell call = m.compound("copy_term", {values.finish(), m.variable(), m.variable()});
    m.open(call);
    try {
        if (m.checked(m.start(m.compound(":"_atom, {"system"_atom, call}))) == Outcome::answer) {
            Exporter export_value(m);
            answer.values_ = export_value(m.goal()[1]).elements();
            answer.constraints_ = export_value(m.goal()[2]).elements();
        }
    } catch (...) {
        m.close();
        throw;
    }
    m.close();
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

Query::Query(std::unique_ptr<detail::host::Search> search) : search_(std::move(search)) {}
Query::Query(Query&& other) noexcept = default;
Query& Query::operator=(Query&& other) noexcept = default;
Query::~Query() = default;

detail::host::Search& Query::search() {
    if (search_ == nullptr) throw UsageError("The query has been moved from");
    return *search_;
}

std::optional<Answer> Query::next() {
    search().advance();
    return search().take();
}

bool Query::run_for(std::chrono::duration<double> slice) {
    return search().advance(detail::Clock::now() + detail::host::to_clock(slice));
}

void Query::close() {
    search().close();
    search().take();
}

}  // namespace cornet
