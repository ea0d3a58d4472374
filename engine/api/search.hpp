#pragma once

#include <boost/container/small_vector.hpp>

#include "api/deferred.hpp"
#include "api/session.hpp"

namespace cornet::detail::host {

/// A parsed query. The goal is one block, whose variables are known by their numbers.
struct Plan {
    /// `parsed` is Goal-[Name = Variable, ...].
    Plan(const Term& parsed, std::span<const std::string> inputs);

    /// The place of a name in `names`, among the first `count`.
    [[nodiscard]] std::size_t find(std::string_view name, std::size_t count) const {
        for (std::size_t place = 0; place < count; ++place) {
            if (std::ranges::equal(names[place], name, [](char a, char b) { return a == b; })) return place;
        }
        refuse(name);
    }
    [[noreturn]] static void refuse(std::string_view name);

    Term goal;
    std::size_t variable_count;
    std::vector<std::string> names;      ///< those that answers show come first
    std::vector<std::uint32_t> numbers;  ///< of the variable that each names
    std::vector<std::size_t> required;   ///< the places of the names that must be given values
    std::size_t shown = 0;
};

/// One run of a plan: what stands behind a Query.
class Search {
public:
    /// Borrows the bindings' values until `keep_values`.
    Search(std::shared_ptr<Session> session, const Prepared& goal, std::span<const Binding> bindings,
           const Budget& budget);
    ~Search();
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;

    void keep_values();

    /// Goes on until there is an answer to take or there are no more, unless the time to pause comes first.
    bool advance(std::optional<Clock::time_point> pause_at = {});
    std::optional<Answer> take() {
        std::optional<Answer> taken = std::move(answer_);
        answer_.reset();
        return taken;
    }

    /// The first answer that is true, and then closes.
    std::optional<Answer> first();

    /// Whether there is such an answer, whose values are not copied.
    bool succeeds();

    void close();
    void stop() noexcept { run_.brake.is_pulled = true; }

    [[nodiscard]] bool is_waiting() const {
        return awaited_ != nullptr && !awaited_->is_settled() && !run_.brake.is_pulled &&
               run_.brake.earlier_stops == session_->fuel.stops;
    }
    void on_ready(Deferred::Wake wake);

private:
    struct Given {
        std::size_t place;  ///< in the plan's names
        const Term* value;
        bool is_ground = false;
    };

    enum class Wanted { any_answer, true_answer };

    template <class Read>
    Outcome step(std::optional<Clock::time_point> pause_at, Wanted wanted, Read read);
    void begin();
    void read_answer(Answer& answer);
    void read_constraints(Answer& answer);

    std::shared_ptr<Session> session_;
    std::shared_ptr<const Plan> plan_;
    boost::container::small_vector<Given, 4> given_;
    std::vector<Term> kept_values_;
    Budget budget_;
    Run run_;
    bool finished_ = false;
    std::optional<Answer> answer_;
    std::shared_ptr<Deferred> awaited_;
    std::shared_ptr<Deferred::Wake> wake_;
};

}  // namespace cornet::detail::host
