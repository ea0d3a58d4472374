// Any bytes are read as JSON exactly if the parser accepts them by itself, and what was read can be written so that it
// reads back.
#include <nlohmann/json.hpp>

#include "fuzz.hpp"

void try_input(std::string_view input) {
    static cornet::Engine engine = [] {
        cornet::Engine made = quiet_engine();
        made.consult_text(R"(
            verdict(Verdict) :-
                catch(( json_read(user_input, Term, [string(string)]), read_string(user_input, _, Rest) ),
                      error(syntax_error(json(_)), _), Rest = "?"),
                (   \+ split_string(Rest, "", " \t\r\n", [""]) -> Verdict = refused
                ;   forall(member(Width, [0, 20]), reads_back(Term, Width)), Verdict = read
                ).

            reads_back(Term, Width) :-
                atom_json_term(Text, Term, [as(string), width(Width)]),
                atom_json_term(Text, Copy, [string(string)]),
                Term == Copy.
        )");
        return made;
    }();
    static const cornet::Prepared goal = engine.prepare("verdict(Verdict)");
    feed(engine, input);
    const auto answer = engine.once(goal);
    require(answer.has_value(), "what is written reads back");

    // The parser alone stops at a zero byte, and at an integer that is too large for a float.
    const bool is_read = answer.value()["Verdict"] == "read";
    const bool is_accepted = nlohmann::json::accept(input) && input.find('\0') == std::string_view::npos;
    require(is_read == is_accepted || (is_read && input.size() > 300), "JSON is read, and nothing else");
}
