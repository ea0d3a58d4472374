// Any bytes load as a table and as JSON rows, or give a doubt. So they do with each remedy that is offered, and the
// facts that load have no variables.
#include <unistd.h>

#include <fstream>

#include "fuzz.hpp"

namespace {

cornet::Engine loader() {
    cornet::Engine engine = quiet_engine();
    engine.set_permissions({.readable_folders = {std::filesystem::temp_directory_path()}});
    engine.consult_text(R"(
        settles(File, Options, Tries) :-
            catch(load_data(File, [name(row)|Options]), error(data_error(_, Remedies), _), true),
            (   var(Remedies)
            ->  findall(N, current_predicate(row/N), [Arity]),
                functor(Fact, row, Arity),
                forall(Fact, ground(Fact))
            ;   Fewer is Tries - 1,
                forall(( Fewer > 0, member(More, Remedies), append(More, Options, All) ), settles(File, All, Fewer))
            ).
    )");
    return engine;
}

}  // namespace

void try_input(std::string_view input) {
    static cornet::Engine engine = loader();
    static const cornet::Prepared goal = engine.prepare("settles(File, [format(Format)], 3)");
    const auto file = std::filesystem::temp_directory_path() / ("cornet-fuzz-" + std::to_string(getpid()));
    std::ofstream(file) << input;
    for (const char* format : {"csv", "json"}) {
        require(engine.ask(goal, {{"File", file}, {"Format", format}}), "a file loads or gives a doubt");
    }
    std::filesystem::remove(file);
}
