#include "support.hpp"

using cornet::Engine;

namespace {

bool is_refused(Engine& engine, std::string_view goal, cornet::Bindings bindings = {}) {
    return formal_of(engine, goal, bindings).starts_with("permission_error(access,sandbox,");
}

}  // namespace

TEST_CASE("rules get no files, environment or input until the host grants them") {
    const Folder folder;
    const std::string file = folder.write("data.pl", "datum(1).");
    Engine engine;
    for (const std::string_view goal : {"open(F, read, _)", "open(F, write, _)", "consult(F)", "delete_file(F)",
                                        "see(F)", "G =.. [open, F, read], call(G, _)", "exists_file(F)"}) {
        CAPTURE(goal);
        CHECK(is_refused(engine, goal, {{"F", file}}));
    }
    CHECK(is_refused(engine, "getenv('PATH', _)"));
    CHECK(is_refused(engine, "read(_)"));
    CHECK(engine.ask("use_module(library(assoc))"));

    engine.set_permissions({.readable_folders = {folder.path}});
    CHECK(engine.ask("consult(F), datum(1)", {{"F", file}}));
    CHECK(is_refused(engine, "open(F, append, _)", {{"F", file}}));
    CHECK(is_refused(engine, "working_directory(D, D)"));
    engine.set_permissions({.readable_folders = {std::filesystem::current_path()}});
    CHECK(engine.ask("working_directory(D, D)"));
    CHECK(is_refused(engine, "working_directory(_, '..')"));
    engine.set_permissions({.files = true, .environment = true});
    CHECK(engine.ask("getenv('PATH', _), delete_file(F)", {{"F", file}}));
}

TEST_CASE("while the host consults a file, its directives may load what is under its folder") {
    const Folder folder;
    const std::string part = folder.write("rules/parts/part.pl", "part.");
    folder.write("secret.pl", "secret.");
    std::error_code no_links;  // as on Windows, where the link is then just a missing file
    std::filesystem::create_symlink(folder.path / "secret.pl", folder.path / "rules/link.pl", no_links);
#ifndef _WIN32
    REQUIRE_FALSE(no_links);
#endif
    Engine engine;
    CHECK(engine.consult(folder.write("rules/main.pl", ":- consult(parts/part).")).empty());
    CHECK(engine.ask("part"));
    CHECK(is_refused(engine, "consult(F)", {{"F", part}}));
    CHECK_THROWS_AS(engine.consult(folder.write("rules/up.pl", ":- consult('../secret').")), cornet::LoadError);
    CHECK_THROWS_AS(engine.consult(folder.write("rules/via.pl", ":- consult('link.pl').")), cornet::LoadError);
    CHECK_FALSE(engine.ask("current_predicate(secret/0)"));
}
