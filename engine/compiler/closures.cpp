// Lambdas and control constructs that a clause passes to the library. Calling one as a term means copying or
// interpreting it every time, so the compiler makes it a predicate of the module '$closures' and passes that instead.
// The clause itself is stored as it was written.
#include <algorithm>

#include "compiler/clause_compiler.hpp"
#include "term/walk.hpp"

namespace cornet::detail {
namespace {

/// A library predicate that does nothing with one of its arguments but call it.
struct Caller {
    std::string_view name;
    std::uint32_t arity;
    std::uint32_t position;
    std::uint32_t parameters;  ///< the arguments that it adds
};

// clang-format off
constexpr auto callers = std::to_array<Caller>({
    {"maplist", 2, 0, 1}, {"maplist", 3, 0, 2}, {"maplist", 4, 0, 3}, {"maplist", 5, 0, 4},
    {"foldl", 4, 0, 3}, {"foldl", 5, 0, 4}, {"foldl", 6, 0, 5},
    {"include", 3, 0, 1}, {"exclude", 3, 0, 1}, {"partition", 4, 0, 1}, {"convlist", 3, 0, 2}, {"predsort", 3, 0, 3},
    {"aggregate_all", 3, 1, 0}, {"findall", 4, 1, 0}, {"bagof", 3, 1, 0}, {"setof", 3, 1, 0},
    {"limit", 2, 1, 0}, {"time", 1, 0, 0}, {"call_with_time_limit", 2, 1, 0},
});
// clang-format on

Cell with_argument(Store& store, Cell term, std::size_t position, Cell argument) {
    const Cell changed = store.compound(term.functor().name, term.arguments());
    changed.arguments()[position] = argument;
    return changed;
}

bool contains(std::span<const Cell> cells, Cell cell) { return std::ranges::find(cells, cell) != cells.end(); }

}  // namespace

/// Whether a name means here what the library defines, or will once that is autoloaded. The code is discarded if not.
bool ClauseCompiler::is_from_library(Functor functor) {
    const Predicate* definition = module_->resolve(functor);
    if (definition != nullptr && !definition->module.is_built_in()) return false;
    database_.rely_on(*module_, functor);
    return true;
}

/// '$closures':Name(Shared...), whose one clause is `Name(Shared..., Parameters...) :- Body`. None if it cannot be.
Cell ClauseCompiler::closure(std::span<const Cell> shared, std::span<const Cell> parameters, Cell body) {
    body = has_open_part(body) ? Cell::none() : as_body(body);
    Module& home = database_.module("$closures"_atom, &database_.system());
    if (!body) return Cell::none();
    Vector<Cell> parts(shared.begin(), shared.end(), &store_.account);
    parts.insert(parts.end(), parameters.begin(), parameters.end());
    parts.push_back(store_.compound(":"_atom, {module_->name, body}));
    const std::span arguments = std::span(parts).first(parts.size() - 1);

    // The name is a hash of the clause, so that compiling it again finds the same predicate.
    const std::span briefly = save_briefly(store_, parts, Saving::clause);
    const Image image(briefly.begin(), briefly.end(), &store_.account);
    const Atom name = store_.own_atom("$closure_" + std::to_string(hash_cells(image)));
    const auto term = [&](std::span<const Cell> cells) { return cells.empty() ? name : store_.compound(name, cells); };
    Predicate& predicate =
        database_.define(home, name / static_cast<std::uint32_t>(arguments.size()), false, Memory::Line::work);
    if (!predicate.has_clauses()) database_.add(predicate, term(arguments), parts.back(), false, {});
    bool is_the_same = false;
    predicate.clauses.for_each([&](const Clause& clause) { is_the_same = std::ranges::equal(clause.image(), image); });
    return is_the_same ? store_.compound(":"_atom, {home.name, term(shared)}) : Cell::none();
}

/// A goal that means the same and runs as compiled code, or none if there is nothing to gain.
Cell ClauseCompiler::compiled_goal(Cell goal) {
    const bool is_inline = is_control_pair(goal) || goal.is("\\+"_atom / 1) || goal.is("is"_atom / 2);
    if (!makes_closures_ || !is_inline || !is_small(goal)) return Cell::none();
    return closure(variables_of(store_, goal), {}, goal);
}

/// The goal with a closure for its lambda or control construct, or none.
Cell ClauseCompiler::with_compiled_argument(Cell goal) {
    if (!makes_closures_ || !goal.is_structure()) return Cell::none();
    const auto caller = std::ranges::find_if(callers, [&](const Caller& row) {
        return row.arity == goal.arity() && row.name == store_.atoms.name(goal.functor().name);
    });
    if (caller == callers.end() || !is_small(goal[caller->position])) return Cell::none();
    if (caller->parameters > 0) return with_compiled_lambda(goal, caller->position, caller->parameters);

    Cell argument = goal[caller->position];
    Vector<Cell> quantified(&store_.account);
    for (; argument.is("^"_atom / 2); argument = argument[1]) quantified.push_back(argument[0]);
    argument = compiled_goal(argument);
    if (!argument || !is_from_library(goal.functor())) return Cell::none();
    if (!quantified.empty()) argument = store_.compound("^"_atom, {store_.list(quantified), argument});
    return with_argument(store_, goal, caller->position, argument);
}

/// A lambda is copied for each call, but for its free variables. For a variable that is still unbound, that is what a
/// clause does anyway. For one that has a value, it changes nothing if the value is ground, which is tested once.
Cell ClauseCompiler::with_compiled_lambda(Cell goal, std::size_t position, std::uint32_t count) {
    const Cell lambda = goal[position];
    if (!lambda.is(">>"_atom / 2)) return Cell::none();
    const bool has_free = lambda[0].is("/"_atom / 2) && lambda[0][0].is("{}"_atom / 1);
    const Cell parameter_list = has_free ? lambda[0][1] : lambda[0];
    const ListEnd end = skip_list(store_, parameter_list);
    if (end.tail != nil || end.length != count) return Cell::none();
    if (!is_from_library(goal.functor()) || !is_from_library(">>"_atom / (2 + count))) return Cell::none();

    Vector<Cell> shared = variables_of(store_, has_free ? lambda[0][0] : nil);
    const std::size_t free_count = shared.size();
    const Vector<Cell> elsewhere = variables_of(store_, with_argument(store_, goal, position, nil));
    for (const Cell cell : variables_of(store_, lambda)) {
        if (!contains(shared, cell) && (!is_undefined(cell) || contains(elsewhere, cell))) shared.push_back(cell);
    }
    Vector<Cell> parameters(&store_.account);
    for (const Cell parameter : List(store_, parameter_list)) parameters.push_back(parameter);
    const Cell direct = closure(shared, parameters, lambda[1]);
    if (!direct) return direct;
    Cell fast = with_argument(store_, goal, position, direct);
    if (shared.size() == free_count) return fast;

    const Cell copying_call = store_.compound("call"_atom, 1 + count);
    copying_call.arguments()[0] = lambda;
    const Cell copying = closure(shared, copying_call.arguments().subspan(1), copying_call);
    if (!copying) return copying;
    counts_are_exact_ = false;  // the other arguments now occur twice
    const Cell test = store_.compound("ground"_atom, {store_.list(std::span(shared).subspan(free_count))});
    fast = store_.compound("->"_atom, {test, fast});
    return store_.compound(";"_atom, {fast, with_argument(store_, goal, position, copying)});
}

}  // namespace cornet::detail
