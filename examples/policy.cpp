// An access policy in rules, checked against the host's own data under a budget.
#include <cornet/cornet.hpp>
#include <iostream>
#include <map>

struct Document {
    std::string owner;
    int level = 0;
};

template <>
struct cornet::Convert<Document> : cornet::AsCompound<Document, "document", &Document::owner, &Document::level> {};

constexpr std::string_view policy = R"(
    may_read(User, document(User, _)).
    may_read(User, document(Owner, Level)) :- clearance(User, Clearance), Clearance >= Level, above(User, Owner).

    above(Boss, User) :- manages(Boss, User).
    above(Boss, User) :- manages(Boss, Middle), above(Middle, User).
)";

int main() {
    const std::map<std::string, int> clearances{{"ann", 3}, {"bob", 1}, {"eve", 3}};
    const std::multimap<std::string, std::string> reports{{"ann", "bob"}, {"bob", "cy"}, {"eve", "eve"}};

    cornet::Engine engine;
    engine.consult_text(policy);
    engine.add_facts("manages", reports);
    engine.define("clearance", [&](const std::string& user) -> std::optional<int> {
        const auto found = clearances.find(user);
        return found != clearances.end() ? std::optional(found->second) : std::nullopt;
    });
    engine.set_budget({.inferences = 10'000});

    const cornet::Prepared may_read = engine.prepare("may_read(User, Document)");
    for (const char* user : {"ann", "bob", "cy", "eve"}) {
        try {
            const bool allowed = engine.ask(may_read, {{"User", user}, {"Document", Document{"cy", 2}}});
            std::cout << user << (allowed ? ": allowed\n" : ": denied\n");
        } catch (const cornet::BudgetError& error) {
            std::cout << user << ": denied. " << error.what() << '\n';
        }
    }
}
