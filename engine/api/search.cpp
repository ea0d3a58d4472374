// From a parsed query and its bindings to answers.
#include "api/search.hpp"

#include <algorithm>

#include "term/walk.hpp"

namespace cornet::detail::host {

Plan::Plan(const Term& parsed) : goal(parsed[0]), variable_count(Terms::block(parsed)->variable_count()) {
    std::vector<Term> entries = parsed[1].elements();
    const auto is_shown = [](const Term& entry) { return !entry[0].name().starts_with('_'); };
    shown = entries.size() - std::ranges::stable_partition(entries, is_shown).size();
    for (const Term& entry : entries) {
        names.emplace_back(entry[0].name());
        numbers.push_back(Terms::node(entry[1]).count);
    }
}

std::size_t Plan::find(std::string_view name, std::size_t count) const {
    for (std::size_t place = 0; place < count; ++place) {
        if (names[place] == name) return place;
    }
    throw UsageError("There is no variable named " + std::string(name));
}

Search::Search(std::shared_ptr<Session> session, const Prepared& goal, Bindings bindings, const Budget& budget)
    : session_(std::move(session)), plan_(goal.plan_), budget_(budget) {
    if (plan_ == nullptr) throw UsageError("The prepared query has been moved from");
    for (const Binding& binding : bindings) {
        const std::size_t place = plan_->find(binding.name, plan_->names.size());
        if (std::ranges::count(given_, place, &Given::place) > 0) {
            throw UsageError("Two values are given for " + std::string(binding.name));
        }
        given_.push_back({place, binding.value});
    }
}

Search::~Search() {
    if (ticket_ != 0) session_->abandon(ticket_);
}

/// The machine keeps the list of the variables that answers show.
Cell Search::build_goal() {
    Session& m = *session_;
    const std::span variables(m.allocate(plan_->variable_count), plan_->variable_count);
    for (Cell& variable : variables) variable = Cell(Tag::reference, &variable);
    Importer import_value(m);
    for (Given& given : given_) {
        const std::size_t before = import_value.occurrences();
        variables[plan_->numbers[given.place]] = import_value(given.value);
        given.is_ground = import_value.occurrences() == before;
    }
    ListBuilder shown(m);
    for (const std::uint32_t number : std::span(plan_->numbers).first(plan_->shown)) shown.add(variables[number]);
    m.goal() = shown.finish();
    return Importer(m, variables)(plan_->goal);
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
            const Outcome outcome = m.checked(is_first ? m.start(build_goal()) : m.solve());
            m.pause_at.reset();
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
    const Outcome outcome = step(pause_at, [this] { read_answer(); });
    if (outcome == Outcome::no_more) close();
    return outcome != Outcome::paused;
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

void Search::read_answer() {
    Session& m = *session_;
    Answer& answer = answer_.emplace(Answer());
    answer.plan_ = plan_;
    answer.is_last_ = !m.has_alternatives();
    answer.values_.reserve(plan_->shown);
    Exporter export_value(m);
    for (Cell rest = m.goal(); rest != nil; rest = rest[1]) {
        const auto given = std::ranges::find(given_, answer.values_.size(), &Given::place);
        answer.values_.push_back(given != given_.end() && given->is_ground ? given->value : export_value(rest[0]));
    }
    if (export_value.met_attributes()) read_constraints();
}

/// Replaces the values by a copy without attributes, and adds the goals that the attributes stand for.
void Search::read_constraints() {
    Session& m = *session_;
    const Cell call = m.compound("copy_term", {m.goal(), m.variable(), m.variable()});
    m.open(call);
    try {
        if (m.checked(m.start(m.compound(":"_atom, {"system"_atom, call}))) == Outcome::answer) {
            Exporter export_value(m);
            answer_->values_ = export_value(m.goal()[1]).elements();
            answer_->constraints_ = export_value(m.goal()[2]).elements();
        }
    } catch (...) {
        m.close();
        throw;
    }
    m.close();
}

}  // namespace cornet::detail::host

namespace cornet {

std::span<const std::string> Answer::names() const noexcept {
    return plan_ != nullptr ? std::span(plan_->names).first(plan_->shown) : std::span<const std::string>();
}

const Term& Answer::operator[](std::string_view name) const {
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
