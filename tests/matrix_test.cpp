// Every hazard in every context, and in every pair of contexts: straight through, and paused while others run.
#include <random>

#include "matrix/nestings.hpp"
#include "support.hpp"

using namespace std::chrono_literals;
using cornet::Term;

namespace {

using Names = std::vector<std::string>;

class Matrix : public Nestings {
public:
    Matrix() {
        for (int i = 0; i < 3; ++i) {
            bystanders_.push_back(engine.query("numlist(1, 50, L), between(1, inf, N), fact(1), sum_list(L, Sum)"));
        }
    }

    void check(const Names& nested, const std::string& hazard, bool pauses) {
        const Term where = Term::list({nested, hazard, pauses});
        CAPTURE(where);
        const cornet::Answer made = engine.once(nesting_, {{"Contexts", nested}, {"Hazard", hazard}}).value();
        CHECK(outcome_of(made["Goal"], pauses) == made.get<std::string>("Outcome"));
        REQUIRE(engine.ask("reached"));
        REQUIRE(engine.ask("is_tidy"));
    }

    const Names contexts = engine.once("findall(C, context(C, _, _), Names)").value().get<Names>("Names");
    const Names hazards = engine.once("findall(H, hazard(H, _, _), Names)").value().get<Names>("Names");

private:
    std::string outcome_of(const Term& goal, bool pauses) {
        try {
            cornet::Query query = engine.query(call, {{"Goal", goal}}, {.inferences = 60'000, .memory = 1 << 20});
            while (pauses && !query.run_for(0s)) disturb();
            const bool has_answer = query.next().has_value();
            if (pauses) disturb();
            query.close();
            return has_answer ? "true" : "false";
        } catch (const cornet::BudgetError& spent) {
            return spent.resource() == cornet::BudgetError::Resource::memory ? "memory" : "budget";
        } catch (const cornet::HaltError&) {
            return "halt";
        } catch (const cornet::Error&) {
            return "error";
        }
    }

    /// Makes the paused query give up its stacks, and now and then sweeps while it has none.
    void disturb() {
        for (cornet::Query& bystander : bystanders_) REQUIRE(bystander.next().value().get<int>("Sum") == 1275);
        if (++disturbances_ % 16 == 0) REQUIRE(engine.ask(sweep_));
    }

    const cornet::Prepared nesting_ = engine.prepare("start_afresh, nesting(Contexts, Hazard, Goal, Outcome)");
    const cornet::Prepared sweep_ = engine.prepare("abolish_all_tables, garbage_collect_atoms");
    std::vector<cornet::Query> bystanders_;
    int disturbances_ = 0;
};

}  // namespace

TEST_CASE("each hazard in each context, and in each pair of them") {
    Matrix matrix;
    Names outermost = matrix.contexts;
    outermost.emplace_back("cleanup_at_close");
    for (const bool pauses : {false, true}) {
        for (const std::string& hazard : matrix.hazards) {
            for (const std::string& outer : outermost) {
                matrix.check({outer}, hazard, pauses);
                for (const std::string& inner : matrix.contexts) matrix.check({inner, outer}, hazard, pauses);
            }
        }
    }
}

TEST_CASE("hazards in deeper nestings, chosen at random") {
    Matrix matrix;
    std::mt19937 random(12);
    const auto one_of = [&](const Names& names) { return names[random() % names.size()]; };
    for (int round = 0; round < 600; ++round) {
        Names nested(3 + random() % 3);
        std::ranges::generate(nested, [&] { return one_of(matrix.contexts); });
        matrix.check(nested, one_of(matrix.hazards), round % 2 == 0);
    }
}
