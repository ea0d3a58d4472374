// Any format gives text or an error term. The input's first line is the format, and each byte after it picks an
// argument.
#include "fuzz.hpp"

namespace {

cornet::Engine formatter() {
    cornet::Engine engine = quiet_engine();
    engine.consult_text(R"(
        arguments(arguments(
            0, 1, -1, 7, 36, 0'x, 0xD800, 0x10FFFF, 0x110000, 1152921504606846975, -9223372036854775808,
            123456789012345678901234567890, 1r3, -22r7, 0.0, -0.0, 2.5, 1.0e308, 5.0e-324, inf, nan, 1 + 2, a, '', 'é\n',
            "", "a\tb", [], [0'a, 0'b], [a, b], [a|_], _, f(_, 'A', "s"), - 1, '$VAR'(1), write(x), nl, fail,
            [quoted(true), max_depth(2)], [portray(true), spacing(next_argument)])).

        pick(Arguments, Byte, Argument) :-
            functor(Arguments, _, Count),
            Place is Byte mod Count + 1,
            arg(Place, Arguments, Argument).

        formats(Bytes, Text) :-
            read_line_to_codes(user_input, Format),
            arguments(Arguments),
            maplist(pick(Arguments), Bytes, Picked),
            catch(format(string(Text), Format, Picked), error(_, _), Text = "").
    )");
    return engine;
}

}  // namespace

void try_input(std::string_view input) {
    static cornet::Engine engine = formatter();
    static const cornet::Prepared goal = engine.prepare("formats(Bytes, Text)");
    const std::size_t line = std::min(input.find('\n'), input.size());
    const std::string_view picks = input.substr(std::min(line + 1, input.size()));
    feed(engine, input.substr(0, line));
    try {
        const auto answer = engine.once(goal, {{"Bytes", std::vector<unsigned>(picks.begin(), picks.end())}},
                                        {.time = std::chrono::milliseconds(200), .memory = 1 << 20});
        require(answer.has_value(), "format/3 succeeds or throws");
        (void)cornet::Term::string(answer->get<std::string_view>("Text"));  // throws unless it is UTF-8
    } catch (const cornet::BudgetError&) {
        return;
    }
}
