// Any bytes are read as terms or refused with syntax errors, in both dialects, and what was read can be written so that
// it reads back.
#include "fuzz.hpp"

namespace {

cornet::Engine reader(bool iso) {
    cornet::Engine engine = quiet_engine(iso);
    engine.consult_text(R"(
        all_read_back :-
            repeat,
            catch(read_term(Term, []), error(Error, _), ( expected(Error) -> fail ; throw(Error) )),
            (   Term == end_of_file -> !
            ;   reads_back(Term, [quoted(true)]), reads_back(Term, [quoted(true), ignore_ops(true)]) -> fail
            ;   !, fail
            ).

        expected(syntax_error(_)).
        expected(representation_error(_)).

        reads_back(Term, Options) :-
            with_output_to(string(Text), ( write_term(Term, Options), write(' .') )),
            setup_call_cleanup(open_string(Text, Stream), read_term(Stream, Copy, []), close(Stream)),
            '=@='(Term, Copy).

        :- op(200, xf, !), op(200, yf, ++), op(700, fx, ~), op(200, fy, @), op(700, xfx, ~).
    )");
    return engine;
}

}  // namespace

void try_input(std::string_view input) {
    static std::array engines{reader(false), reader(true)};
    static const cornet::Prepared goal = engines[0].prepare("all_read_back");
    for (cornet::Engine& engine : engines) {
        feed(engine, input);
        require(engine.ask(goal), "what is written reads back");
    }
}
