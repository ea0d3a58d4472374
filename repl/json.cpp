// The library spells the scalars. It would nest by recursion, so the nesting is done here, with a stack.
#include "json.hpp"

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

namespace repl {
namespace {

using cornet::Term;
using Json = nlohmann::json;

class Printer {
public:
    Printer(std::ostream& out, std::size_t most_bytes) : out_(out), most_bytes_(most_bytes) {}

    void print(const Term& whole) {
        begin(whole, false);
        while (!open_.empty()) {
            if (std::cmp_greater(std::streamoff(out_.tellp()), most_bytes_)) {
                throw cornet::BudgetError(cornet::BudgetError::Resource::memory);
            }
            Sequence& top = open_.back();
            if (top.next == top.items.size()) {
                out_ << top.closing;
                open_.pop_back();
                continue;
            }
            if (top.next > 0) out_ << ',';
            if (!top.keys.empty()) out_ << Json(top.keys[top.next]) << ':';
            const bool is_odd_tail = top.is_pair && top.next == 1;
            begin(Term(top.items[top.next++]), is_odd_tail);
        }
    }

private:
    struct Sequence {
        std::vector<Term> items;
        const char* closing;
        bool is_in_dict;
        std::vector<std::string> keys = {};
        bool is_pair = false;  ///< of a list that does not end in []
        std::size_t next = 0;
    };

    void begin(const Term& term, bool known_not_a_list) {
        const bool is_in_dict = !open_.empty() && open_.back().is_in_dict;
        if (!known_not_a_list && term.is_list()) {
            out_ << '[';
            open_.push_back({term.elements(), "]", is_in_dict});
        } else if (term.is_dict()) {
            out_ << '{';
            open_.push_back({{}, "}", true});
            for (const auto& [key, value] : term.entries()) {
                open_.back().keys.push_back(key.kind() == Term::Kind::atom ? key.as<std::string>() : key.to_string());
                open_.back().items.push_back(value);
            }
        } else if (term.kind() == Term::Kind::compound) {
            out_ << R"({"functor":)" << Json(term.name()) << R"(,"args":[)";
            open_.push_back({{}, "]}", is_in_dict, {}, term.name() == "." && term.arity() == 2});
            for (std::size_t i = 0; i < term.arity(); ++i) open_.back().items.push_back(term[i]);
        } else {
            out_ << (is_in_dict && term == "null" ? Json() : scalar(term));
        }
    }

    Json scalar(const Term& term) {
        constexpr std::int64_t highest = std::numeric_limits<std::int64_t>::max();
        switch (term.kind()) {
        case Term::Kind::variable:
            return {{"variable", variables_.try_emplace(term, variables_.size() + 1).first->second}};
        case Term::Kind::integer:
            if (term >= -highest - 1 && term <= highest) return term.as<std::int64_t>();
            return {{"integer", term.to_string()}};
        case Term::Kind::rational: return {{"rational", term.to_string()}};
        case Term::Kind::floating:
            if (std::isfinite(term.as<double>())) return term.as<double>();
            return {{"float", term.to_string()}};
        default:
            if (term.kind() == Term::Kind::atom && (term == true || term == false)) return term.as<bool>();
            return term.as<std::string_view>();
        }
    }

    std::ostream& out_;
    std::size_t most_bytes_;
    std::vector<Sequence> open_;
    std::map<Term, std::size_t> variables_;
};

}  // namespace

std::string to_json(const cornet::Answer& answer, std::size_t most_bytes) {
    std::vector<std::pair<std::string, Term>> members;
    for (const std::string& name : answer.names()) members.emplace_back(name, answer[name]);
    if (!answer.constraints().empty()) members.emplace_back("_constraints", answer.constraints());
    if (answer.is_undefined()) members.emplace_back("_undefined", true);
    for (const auto& [name, value] : members) {
        if (value.is_cyclic()) throw cornet::Error(value, name + " is a cyclic term, which JSON cannot hold");
    }
    std::ostringstream out;
    out.exceptions(std::ios::badbit);
    Printer printer(out, most_bytes);
    out << '{';
    for (const char* separator = ""; const auto& [name, value] : members) {
        out << std::exchange(separator, ",") << Json(name) << ':';
        printer.print(value);
    }
    out << '}';
    return std::move(out).str();
}

}  // namespace repl
