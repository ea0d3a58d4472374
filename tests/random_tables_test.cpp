// Random programs with negation, against their well-founded model by the alternating fixpoint, while their facts and
// rules change. The model is worked out here, from nothing each time, and owes nothing to the engine.
// Needs: TABLING
#include <bitset>
#include <map>
#include <random>
#include <set>

#include "support.hpp"

namespace {

// Predicates have two arguments. The first few are tabled, and the others are facts.
constexpr int tabled = 4;
constexpr int predicates = tabled + 2;
constexpr int most_constants = 4;
constexpr int variables = 3;
constexpr int anything = -1 - variables;  // `_`. Other negative arguments are variables

using Atoms = std::bitset<std::size_t{predicates} * most_constants * most_constants>;

struct Call {
    int predicate;
    std::array<int, 2> arguments;

    [[nodiscard]] std::string text() const {
        const auto spell = [](int argument) {
            if (argument >= 0) return std::to_string(argument);
            return argument == anything ? std::string("_") : "V" + std::to_string(-argument);
        };
        return "p" + std::to_string(predicate) + "(" + spell(arguments[0]) + ", " + spell(arguments[1]) + ")";
    }
};

struct Literal {
    enum Kind { positive, indirect, negative, undefined } kind;
    Call call;
};

struct Rule {
    Call head;
    std::vector<Literal> body;

    /// Variables that nothing else would bind in time range over the constants.
    [[nodiscard]] std::string text() const {
        std::set<int> bound;
        std::string goals = "true";
        const auto bind = [&](const Call& call, bool by_range) {
            for (const int each : call.arguments) {
                const bool is_new = each < 0 && each != anything && bound.insert(each).second;
                if (is_new && by_range) goals += ", constant(V" + std::to_string(-each) + ")";
            }
        };
        for (const auto& [kind, call] : body) {
            if (kind != Literal::undefined) bind(call, kind == Literal::negative);
            const bool is_open = call.arguments[1] == anything;
            const char* const negation = is_open ? "not_exists" : call.predicate < tabled ? "tnot" : "\\+";
            const std::array spellings{call.text(), "via(" + call.text() + ")", negation + ("(" + call.text() + ")"),
                                       std::string("undefined")};
            goals += ", " + spellings.at(kind);
        }
        bind(head, true);
        return "(" + head.text() + " :- " + goals + ")";
    }
};

struct GroundRule {
    Atoms head, needed, excluded;
    bool is_doubtful = false;
};

/// nudge/1 takes a step in a query on the side, which waits at each answer and indirect call while all else goes on.
constexpr const char* helpers = R"(
:- style_check(-singleton), style_check(-discontiguous).
:- dynamic (p4/2, p5/2) as incremental.
via(Goal) :- ( engine_self(aside) -> engine_yield(waiting) ; true ), call(Goal).
nudge(Goal) :- is_engine(aside) -> ( engine_next(aside, _) -> true ; engine_destroy(aside) ) ; engine_create(x, Goal, aside).
)";

class World {
public:
    World(const cornet::Engine& base, unsigned seed, bool is_incremental)
        : engine_(base.clone()), random_(seed), constants_(1 + below(most_constants)), negation_(below(6)) {
        const std::string options = !is_incremental ? "variant"
                                    : seed % 2 == 0 ? "incremental"
                                                    : "incremental, dynamic";
        rules_are_dynamic_ = options.ends_with("dynamic");
        std::string text = ":- table (p0/2, p1/2, p2/2, p3/2) as (" + options + ").\n";
        for (int count = 2 + below(12); count > 0; --count) {
            rules_.push_back(random_rule());
            text += rules_.back().text() + ".\n";
        }
        script_ = helpers + ("constant(X) :- between(0, " + std::to_string(constants_ - 1) + ", X).\n") + text;
        engine_.consult_text(script_);
        for (int count = below(3 * constants_); count > 0; --count) change_fact();
        if (below(4) == 0) tell("set_prolog_flag(table_space, " + std::to_string(below(8000)) + ")");
    }

    int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

    void change() {
        const int choice = below(10);
        if (choice == 0) {
            tell("abolish_table_subgoals(" + random_call(below(tabled)).text() + ")");
        } else if (choice == 1 && rules_are_dynamic_) {
            Rule& replaced = rules_[below(static_cast<int>(rules_.size()))];
            const Rule added = random_rule();
            tell("Old = " + replaced.text() +
                 ", Old = (H :- _), functor(H, N, 2), functor(G, N, 2), "
                 "clause(G, B, R), (G :- B) =@= Old, erase(R)");
            tell("assertz(" + added.text() + ")");
            replaced = added;
        } else {
            change_fact();
        }
    }

    /// Does what should change no answer.
    void disturb() {
        const std::string goal = random_call(below(tabled)).text();
        const std::array goals{
            "nudge(" + goal + ")", "ignore(not_exists(" + goal + "))",
            "call_with_inference_limit(ignore(" + goal + "), " + std::to_string(below(200)) + ", _)"};
        tell("call_delays(" + goals.at(std::max(0, below(6) - 3)) + ", _)");
    }

    /// Asks a random question. Each answer must come once, with its truth.
    void check() {
        const Call call = random_call(below(tabled));
        Atoms certain;
        Atoms possible;
        std::tie(certain, possible) = model();
        std::map<std::size_t, std::string> expected;
        for_each_assignment([&](const Assignment& values) {
            const std::size_t atom = atom_of(call, values);
            if (possible[atom]) expected[atom] = certain[atom] ? "true" : "undefined";
        });
        script_ += ":- forall(" + call.text() + ", true).\n";
        std::map<std::size_t, std::string> found;
        for (const cornet::Answer& answer : engine_.query("G = " + call.text() + ", G")) {
            const cornet::Term& goal = answer["G"];
            const Call proved{call.predicate, {goal[0].as<int>(), goal[1].as<int>()}};
            found[atom_of(proved, {})] += answer.is_undefined() ? "undefined" : "true";
        }
        const bool any_is_true = std::ranges::any_of(expected, [](const auto& each) { return each.second == "true"; });
        if (found == expected && engine_.ask(call.text()) == any_is_true) return;
        FAIL("the last question has wrong answers:\n", script_);
    }

    /// How many of the tabled atoms are undefined.
    [[nodiscard]] std::size_t doubts() const {
        const auto [certain, possible] = model();
        return (possible & ~certain).count();
    }

private:
    using Assignment = std::array<int, variables>;

    void tell(const std::string& goal) {
        script_ += ":- " + goal + ".\n";
        REQUIRE(engine_.ask(goal));
    }

    Call random_call(int predicate) {
        const auto argument = [&] { return below(3) == 0 ? below(constants_) : -1 - below(variables); };
        return {predicate, {argument(), argument()}};
    }

    Rule random_rule() {
        Rule rule{random_call(below(tabled)), {}};
        for (int count = below(8) == 0 ? 0 : 1 + below(3); count > 0; --count) {
            Literal literal{below(5) == 0 ? Literal::indirect : Literal::positive, random_call(below(predicates))};
            if (below(8) < negation_) literal.kind = below(20) == 0 ? Literal::undefined : Literal::negative;
            if (literal.kind == Literal::negative && below(5) == 0) literal.call.arguments[1] = anything;
            rule.body.push_back(literal);
        }
        return rule;
    }

    void change_fact() {
        const Call fact{tabled + below(predicates - tabled), {below(constants_), below(constants_)}};
        const bool is_added = facts_.flip(atom_of(fact, {}))[atom_of(fact, {})];
        const std::string name = "p" + std::to_string(fact.predicate);
        const std::array rows{std::pair(fact.arguments[0], fact.arguments[1])};
        const bool is_by_rules = below(2) == 0;
        const char* const change = is_added ? "assertz(" : is_by_rules && below(2) == 0 ? "retract(" : "retractall(";
        if (is_by_rules) return tell(change + fact.text() + ")");
        script_ += ":- " + (change + fact.text()) + ").  % by the host\n";
        if (is_added) {
            engine_.add_facts(name, rows);
        } else {
            REQUIRE(engine_.remove_facts(name, rows) == 1);
        }
    }

    template <class Visit>
    void for_each_assignment(Visit visit) const {
        for (int n = 0; n < constants_ * constants_ * constants_; ++n) {
            visit(Assignment{n % constants_, n / constants_ % constants_, n / constants_ / constants_});
        }
    }

    static std::size_t atom_of(const Call& call, const Assignment& values) {
        int atom = call.predicate;
        for (const int each : call.arguments) atom = atom * most_constants + (each >= 0 ? each : values.at(-1 - each));
        return atom;
    }

    [[nodiscard]] GroundRule instance(const Rule& rule, const Assignment& values) const {
        GroundRule ground;
        ground.head.set(atom_of(rule.head, values));
        for (auto [kind, call] : rule.body) {
            if (kind == Literal::undefined) {
                ground.is_doubtful = true;
            } else if (call.arguments[1] == anything) {
                for (int& n = call.arguments[1] = 0; n < constants_; ++n) ground.excluded.set(atom_of(call, values));
            } else {
                (kind == Literal::negative ? ground.excluded : ground.needed).set(atom_of(call, values));
            }
        }
        return ground;
    }

    /// What is true, and what is not false. Each is what follows if the other decides the negations.
    [[nodiscard]] std::pair<Atoms, Atoms> model() const {
        std::vector<GroundRule> program;
        for (const Rule& rule : rules_) {
            for_each_assignment([&](const Assignment& values) { program.push_back(instance(rule, values)); });
        }
        const auto consequences = [&](const Atoms& assumed, bool is_hopeful) {
            Atoms derived = facts_;
            for (Atoms before = ~derived; std::exchange(before, derived) != derived;) {
                for (const auto& [head, needed, excluded, is_doubtful] : program) {
                    if ((needed & ~derived).none() && (excluded & assumed).none() && (is_hopeful || !is_doubtful))
                        derived |= head;
                }
            }
            return derived;
        };
        for (Atoms certain;;) {
            const Atoms possible = consequences(certain, true);
            if (const Atoms more = consequences(possible, false); std::exchange(certain, more) == more)
                return {certain, possible};
        }
    }

    cornet::Engine engine_;
    std::mt19937 random_;
    int constants_;
    int negation_;  ///< in eighths of the literals
    bool rules_are_dynamic_ = false;
    std::vector<Rule> rules_;
    Atoms facts_;
    std::string script_;  ///< all that has been done, as a file that does it again
};

/// The library is loaded once, for all the clones.
cornet::Engine engine_with_tabling() {
    cornet::Engine engine;
    engine.consult_text(":- table loaded/0.  loaded.  :- loaded, style_check(+singleton).");
    return engine;
}

unsigned seeds(int usual) { return size_from("CORNET_SEEDS", is_sanitized || is_emulated ? usual / 10 : usual); }

}  // namespace

TEST_CASE("random tables: answers are those of the well-founded model") {
    const cornet::Engine base = engine_with_tabling();
    unsigned with_doubts = 0;
    for (unsigned seed = 1; seed <= seeds(4000); ++seed) {
        CAPTURE(seed);
        World world(base, seed, false);
        for (int question = 0; question < 4; ++question) {
            if (seed % 2 == 0) world.disturb();
            world.check();
        }
        with_doubts += world.doubts() > 0 ? 1 : 0;
    }
    CHECK(with_doubts > seeds(4000) / 6);
}

TEST_CASE("random tables: incremental ones follow any changes") {
    const cornet::Engine base = engine_with_tabling();
    for (unsigned seed = 1; seed <= seeds(2000); ++seed) {
        CAPTURE(seed);
        World world(base, seed, true);
        for (int round = 0; round < 12; ++round) {
            for (int count = 1 + world.below(3); count > 0; --count) world.check();
            for (int count = 1 + world.below(2); count > 0; --count) world.change();
            for (int count = seed % 3 == 0 ? 0 : world.below(6); count > 0; --count) world.disturb();
        }
    }
}
