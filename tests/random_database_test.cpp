// Random changes to a family of clones, in and out of transactions, against plain vectors.
// Needs: TABLING
#include <deque>
#include <random>

#include "support.hpp"

using namespace std::chrono_literals;
using cornet::Engine;
using cornet::Term;

namespace {

using Row = std::pair<std::string, int>;  // the numbers are all different
using Rows = std::deque<Row>;

struct Member {
    Engine engine;
    Rows rows;
};

class Family {
public:
    explicit Family(unsigned seed) : random_(seed) {
        Engine& first = members_.emplace_back().engine;
        first.define("wait", [this] { return waits_.emplace_back(); });
        first.consult_text(R"(
            :- dynamic row/2 as incremental.
            :- table (size/2) as incremental.
            size(K, N) :- aggregate_all(count, row(K, _), N).
            add(From, To, Key) :- forall(between(From, To, N), assertz(row(Key, N))).
            thin(M) :- forall((row(K, N), N mod M =\= 0), retract(row(K, N))).
        )");
    }

    void step() {
        Member& chosen = members_[below(members_.size())];
        if (const std::size_t dice = below(20); dice == 0) {
            adopt(chosen);
        } else if (dice == 1) {
            interleave(chosen);
        } else if (dice == 2) {
            in_host_transaction(chosen);
        } else {
            REQUIRE(chosen.engine.ask(change(chosen.rows, 0)));
        }
        verify(members_[below(members_.size())]);
    }

private:
    std::size_t below(std::size_t bound) { return random_() % bound; }
    std::string key() { return "k" + std::to_string(below(below(2) == 0 ? 5 : 400)); }

    /// A goal that succeeds, and whose effect has been applied to `rows`.
    std::string change(Rows& rows, int depth) {
        const std::string name = key();
        const std::string number = std::to_string(++last_);
        switch (below(depth < 3 ? 12 : 8)) {
        case 0: rows.emplace_front(name, last_); return "asserta(row(" + name + ", " + number + "))";
        case 1:
        case 2: {
            rows.emplace_back(name, last_);
            for (std::size_t more = below(8) == 0 ? below(500) : 0; more > 0; --more) rows.emplace_back(name, ++last_);
            return "add(" + number + ", " + std::to_string(last_) + ", " + name + ")";
        }
        case 3:
            std::erase_if(rows, [&](const Row& row) { return row.first == name; });
            return "retractall(row(" + name + ", _))";
        case 4:
            if (!rows.empty()) rows.pop_front();
            return "ignore(retract(row(_, _)))";
        case 5: {
            if (rows.empty()) return "true";
            const auto gone = rows.begin() + static_cast<std::ptrdiff_t>(below(rows.size()));
            std::string goal = "\\+ \\+ (clause(row(_, " + std::to_string(gone->second) + "), true, R), erase(R))";
            rows.erase(gone);
            return goal;
        }
        case 6:
            if (below(8) > 0)
                return "size(" + name + ", " + std::to_string(std::ranges::count(rows, name, &Row::first)) + ")";
            std::erase_if(rows, [](const Row& row) { return row.second % 16 != 0; });
            return "thin(16)";
        case 7: return below(8) == 0 ? "garbage_collect_atoms" : "ignore(row(" + name + ", _))";
        case 8:
        case 9: return "transaction(" + changes(rows, depth) + ")";
        default: {
            Rows dropped = rows;
            const std::string inner = changes(dropped, depth);
            return below(2) == 0 ? "snapshot(" + inner + ")" : "catch(transaction((" + inner + ", throw(x))), x, true)";
        }
        }
    }

    std::string changes(Rows& rows, int depth) {
        std::string goals = "(true";
        for (std::size_t count = below(5); count > 0; --count) goals += ", " + change(rows, depth + 1);
        return goals + ")";
    }

    /// Makes a clone, which may take the place of any member, its original included.
    void adopt(const Member& original) {
        Member clone{original.engine.clone(), original.rows};
        if (members_.size() < 4) {
            members_.push_back(std::move(clone));
        } else {
            members_[below(members_.size())] = std::move(clone);
        }
    }

    void in_host_transaction(Member& member) {
        Rows inside = member.rows;
        const bool commits = below(2) == 0;
        try {
            member.engine.transaction([&] {
                REQUIRE(member.engine.ask(changes(inside, 0)));
                Member clone{member.engine.clone(), inside};
                verify(clone);
                if (!commits) throw std::range_error("undo");
            });
            member.rows = inside;
        } catch (const std::range_error&) {
            CHECK_FALSE(commits);
        }
    }

    /// A transaction waits twice, while others read, clone and make changes that they take back.
    void interleave(Member& member) {
        Rows inside = member.rows;
        std::string goal = "transaction((" + changes(inside, 0);
        goal += ", wait, " + changes(inside, 0) + ", wait))";
        cornet::Query query = member.engine.query(goal);
        for (int wait = 0; wait < 2; ++wait) {
            REQUIRE_FALSE(query.run_for(100s));
            Member clone{member.engine.clone(), member.rows};
            Rows dropped = member.rows;
            REQUIRE(member.engine.ask("snapshot(" + changes(dropped, 0) + ")"));
            verify(member);
            verify(clone);
            waits_.back().set();
            if (below(4) == 0) return;
        }
        REQUIRE(query.next());
        member.rows = inside;
    }

    void verify(Member& member) {
        const auto found = [&](const Term& name, const Term& number) {
            return member.engine.once(matching_, {{"K", name}, {"N", number}}).value().get<Rows>("Rows");
        };
        REQUIRE(found(Term::variable(), Term::variable()) == member.rows);
        if (member.rows.empty()) return;
        const Row row = member.rows[below(member.rows.size())];
        Rows with_key = member.rows;
        std::erase_if(with_key, [&](const Row& other) { return other.first != row.first; });
        if (below(2) == 0) REQUIRE(found(row.first, Term::variable()) == with_key);
        if (below(2) == 0) REQUIRE(found(Term::variable(), row.second) == Rows{row});
        REQUIRE(member.engine.ask("size(K, N)", {{"K", row.first}, {"N", with_key.size()}}));
    }

    std::mt19937 random_;
    int last_ = 0;
    std::vector<cornet::Later<>> waits_;
    std::deque<Member> members_;
    const cornet::Prepared matching_ = Engine().prepare("findall(K-N, row(K, N), Rows)");
};

}  // namespace

TEST_CASE("clones and transactions agree with plain copies") {
    for (int seed = 0; seed < size_from("CORNET_FAMILIES", 12); ++seed) {
        CAPTURE(seed);
        Family family(static_cast<unsigned>(seed));
        for (int step = 0; step < 300; ++step) family.step();
    }
}
