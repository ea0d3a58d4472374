// A clause's body: calls and control constructs.
#include <algorithm>

#include "compiler/clause_compiler.hpp"
#include "term/error.hpp"
#include "term/walk.hpp"

namespace cornet::detail {
namespace {

bool is_if_then(Cell goal) { return goal.is("->"_atom / 2) || goal.is("*->"_atom / 2); }

}  // namespace

Vector<Cell> ClauseCompiler::flatten(Cell body) {
    Vector<Cell> goals(&store_.account);
    Vector<Cell> rest({body.deref()}, &store_.account);
    while (!rest.empty()) {
        store_.fuel.burn();
        const Cell goal = rest.back();
        rest.pop_back();
        if (goal.is(","_atom / 2)) {
            rest.insert(rest.end(), {goal[1], goal[0]});
        } else if (goal != "true"_atom || !goals.empty()) {  // a final `true` is there to keep the frame
            goals.push_back(goal);
        }
    }
    return goals;
}

void ClauseCompiler::body(std::span<const Cell> goals, Slot barrier) {
    release_temporaries();
    sequence(goals, {barrier, true, 0});
}

void ClauseCompiler::sequence(std::span<const Cell> goals, Place place) {
    for (const Cell& each : goals) {
        if (each == "$"_atom && is_standard("$"_atom / 0)) {
            determinate({&each + 1, goals.data() + goals.size()}, place);
            break;
        }
        goal(each, {place.barrier, place.last && &each == &goals.back(), place.depth});
        release_temporaries();
    }
    if (place.last) out_.emit(Op::proceed);
}

/// `$` cuts, and the goals after it must then have exactly one solution.
void ClauseCompiler::determinate(std::span<const Cell> goals, Place place) {
    out_.emit(Op::cut, place.barrier);
    Cell rest = goals.empty() ? Cell("true"_atom) : goals.back();
    for (std::size_t i = goals.size(); i > 1; --i) rest = store_.compound(","_atom, {goals[i - 2], rest});
    if (const Cell compiled = compiled_goal(rest)) rest = compiled;
    goal(store_.compound("$determinate"_atom, {rest, database_.indicator(predicate_)}), place);
    release_temporaries();
}

void ClauseCompiler::goal(Cell goal, Place place) {
    if (goal == "true"_atom) return;
    if (goal == "!"_atom) return out_.emit(Op::cut, place.barrier);
    if (goal == "fail"_atom || goal == "false"_atom) return out_.emit(Op::fail);
    if (traced(goal, place)) return;
    if (goal.is("="_atom / 2)) return unify(goal[0], goal[1]);
    if (goal.is("is"_atom / 2)) return deliver(compute(goal[1], goal[0]), goal[0]);
    if (is_simple_test(goal) || is_test(goal)) {
        if (!goal.is(";"_atom / 2) && !goal.is(","_atom / 2)) return test(goal, Assembler::failure());
    }
    if (module_->is_system && intrinsic(goal, place)) return;
    if (inspection(goal) || constraint(goal, place)) return;

    const bool qualified = goal.is(":"_atom / 2) && goal[0].is_atom();
    if (place.depth > max_depth && (qualified || is_control_pair(goal))) {
        const Slot barrier = place.barrier != 0 && has_cut(store_, goal) ? place.barrier : in_slot(nil);
        const Vector<Operand> arguments({value(goal), Operand::of(module_->name), Operand::in(barrier)},
                                        &store_.account);
        return call(database_.predicate(database_.system(), "$meta"_atom / 3), arguments, place.last);
    }
    if (const Cell inner = qualified ? as_body(goal[1]) : Cell::none()) {
        Module* const outer = std::exchange(module_, &database_.module(goal[0].as_atom()));
        nested(inner, place);
        module_ = outer;
    } else if (is_control_pair(goal)) {
        branches(goal, place);
    } else if (const Cell expansion = place.depth <= max_depth ? expand(goal) : Cell::none()) {
        nested(expansion, place);
    } else {
        const bool is_opaque = goal.is(":"_atom / 2) || goal.functor().arity > Predicate::max_arity;
        if (is_opaque) goal = store_.compound("call"_atom, {goal});
        Predicate& predicate = database_.predicate(*module_, goal.functor());
        call(predicate, sources(goal.arguments_if_any()), place.last);
    }
}

/// The tracer sees nothing that is compiled inline, so the goals that follow trace/0 are handed to it as terms. The
/// control constructs around them stay compiled, which keeps the meaning of their cuts.
bool ClauseCompiler::traced(Cell goal, Place place) {
    if (!follows_trace_) {
        follows_trace_ = goal == "trace"_atom && !module_->is_built_in() && is_from_library("trace"_atom / 0);
        return false;
    }
    if (is_control_pair(goal) || goal.is(":"_atom / 2) || store_.atoms.is_internal(goal.functor().name)) return false;
    const Cell qualified = store_.compound(":"_atom, {module_->name, goal});
    call(database_.predicate(database_.system(), "$traced"_atom / 1), sources({&qualified, 1}), place.last);
    return true;
}

/// Goals that only the system's own Prolog code may use, since they give it what no predicate can.
bool ClauseCompiler::intrinsic(Cell goal, Place place) {
    const Place inside{place.barrier, false, place.depth};
    if (goal.is("$choice"_atom / 1)) {
        out_.emit(Op::mark, define(goal[0]));
    } else if (goal.is("$delimiting"_atom / 4)) {
        // '$delimiting'(Goal, Kind, Ball, Continuation), where Goal must compile to one call
        const Slot ball = in_slot(goal[2]);
        const Slot continuation = in_slot(goal[3]);
        this->goal(goal[0], inside);
        out_.emit(Op::delimiting, static_cast<CodeWord>(goal[1].as_integer()), ball, continuation);
    } else {
        return false;
    }
    return true;
}

/// A goal argument as a body. None if it is not one, which is left for run time to report.
Cell ClauseCompiler::as_body(Cell goal) {
    try {
        return to_body(store_, goal);
    } catch (const Fault& fault) {
        fault.rethrow_unless(Fault::Kind::term);
        return Cell::none();
    }
}

/// Whether a goal argument is a control construct with a variable for a goal. By the time of the call, that may be a
/// cut or an if-then which belongs to the construct, so the construct cannot be compiled before.
bool ClauseCompiler::has_open_part(Cell goal) {
    for (Vector<Cell> rest({goal}, &store_.account); !rest.empty();) {
        store_.fuel.burn();
        const Cell next = rest.back();
        rest.pop_back();
        if (next.is("\\+"_atom / 1)) rest.push_back(next[0]);
        if (!is_control_pair(next)) continue;
        if (next[0].is_variable() || next[1].is_variable()) return true;
        rest.insert(rest.end(), {next[0], next[1]});
    }
    return false;
}

/// Whether a name means here what it means in `system`. The code is discarded if that changes.
bool ClauseCompiler::is_standard(Functor functor) {
    const Predicate* definition = module_->resolve(functor);
    if (definition == nullptr || &definition->module != &database_.system()) return false;
    database_.rely_on(*module_, functor);
    return true;
}

/// Rewrites a call that is no more than a control construct as that construct, or gives none.
Cell ClauseCompiler::expand(Cell goal) {
    const auto pair = [&](Atom name, Cell left, Cell right) { return store_.compound(name, {left, right}); };
    const auto if_then_else = [&](Cell condition, Cell then, Cell otherwise) {
        const Cell body = as_body(condition);
        return body ? pair(";"_atom, pair("->"_atom, body, then), otherwise) : body;
    };
    const auto negation = [&](Cell inner) { return if_then_else(inner, "fail"_atom, "true"_atom); };
    const auto is = [&](Functor functor) { return goal.is(functor) && is_standard(functor); };

    if (is("\\+"_atom / 1)) return negation(goal[0]);
    constexpr std::array constructs{"not"_atom / 1,    "once"_atom / 1,    "ignore"_atom / 1,
                                    "forall"_atom / 2, "findall"_atom / 3, "catch"_atom / 3};
    const bool is_construct = std::ranges::any_of(constructs, [&](Functor functor) { return goal.is(functor); });
    const auto is_open = [&](Cell argument) { return has_open_part(argument.deref()); };
    if (is_construct && !module_->is_built_in() && std::ranges::any_of(goal.arguments(), is_open)) return Cell::none();
    if (is("not"_atom / 1)) return negation(goal[0]);
    if (is("\\="_atom / 2)) return negation(pair("="_atom, goal[0], goal[1]));
    if (is("once"_atom / 1)) return if_then_else(goal[0], "true"_atom, "fail"_atom);
    if (is("ignore"_atom / 1)) return if_then_else(goal[0], "true"_atom, "true"_atom);
    if (is("forall"_atom / 2)) return negation(pair(","_atom, goal[0], store_.compound("\\+"_atom, {goal[1]})));
    if (const Cell body = is("findall"_atom / 3) ? as_body(goal[1]) : Cell::none(); body && !has_cut(store_, body)) {
        const Cell bag = store_.variable();
        variables_.add(bag.bits, {.occurrences = 3});
        const Cell keep = pair(","_atom, pair("$bag_add"_atom, bag, goal[0]), "fail"_atom);
        const Cell collect = pair(";"_atom, pair(","_atom, body, keep), "true"_atom);
        const Cell close = store_.compound("$bag_close"_atom, {bag, goal[2], nil});
        return pair(","_atom, store_.compound("$bag_open"_atom, {bag}), pair(","_atom, collect, close));
    }
    if (is("catch"_atom / 3)) {
        Cell recovery = as_body(goal[2]);
        if (!recovery || has_cut(store_, recovery)) recovery = store_.compound("call"_atom, {goal[2]});
        return pair(";"_atom, store_.compound("$catching"_atom, {goal[0]}),
                    pair(","_atom, store_.compound("$caught"_atom, {goal[1]}), recovery));
    }
    return with_compiled_argument(goal);
}

void ClauseCompiler::call(Predicate& predicate, const Vector<Operand>& arguments, bool last) {
    const Predicate* definition = predicate.module.resolve(predicate.functor);
    if (definition != nullptr && definition->builtin != nullptr) {
        database_.rely_on(predicate.module, predicate.functor);
        out_.emit(unrolled(Op::builtin, arguments.size(), 1, 3), definition->builtin->run, &predicate, arguments);
    } else {
        const Op op = last ? unrolled(Op::execute, arguments.size(), 0, 8) : unrolled(Op::call, arguments.size(), 0, 6);
        out_.emit(op, &predicate, FrameSize(), arguments);
    }
}

/// The goal of catch/3. It is always a true call, so that the frames show whether it is still running.
void ClauseCompiler::guarded_call(Cell goal, Label recovery) {
    Module* module = module_;
    if (const Cell compiled = compiled_goal(goal)) goal = database_.strip_module(compiled, module);
    if (!goal.is_callable() || goal.functor().arity > Predicate::max_arity) goal = store_.compound("call"_atom, {goal});
    const Slot barrier = new_slot();
    out_.emit(Op::try_else, barrier, FrameSize(), recovery);
    const Vector<Operand> arguments = sources(goal.arguments_if_any());
    out_.emit(unrolled(Op::call, arguments.size(), 0, 6), &database_.predicate(*module, goal.functor()), FrameSize(),
              arguments);
    out_.emit(Op::catching, barrier, FrameSize(), recovery);
    release_temporaries();
}

/// The undefined variables of a construct that also occur outside it.
Vector<Cell> ClauseCompiler::escaping(Cell construct) {
    Vector<Cell> found(&store_.account);
    all_subterms(store_, construct, [&](Cell cell) {
        if (is_undefined(cell) && variable(cell).counted++ == 0) found.push_back(cell);
        return true;
    });
    std::erase_if(found, [&](Cell cell) {
        return std::exchange(variable(cell).counted, 0) == variable(cell).occurrences && counts_are_exact_;
    });
    return found;
}

/// A chain of alternatives, each perhaps with a condition. A variable that outlives the chain has the same slot in all
/// of them, and each leaves it defined.
void ClauseCompiler::branches(Cell construct, Place place) {
    const Vector<Cell> survivors = place.last ? Vector<Cell>(&store_.account) : escaping(construct);
    for (const Cell cell : survivors) {
        if (variable(cell).slot == 0) change(cell, new_slot(), false);
    }
    const State before = state();
    const Label join = out_.label();
    Slot first_free = next_slot_;
    for (Cell rest = construct; rest;) {
        const bool is_final = !rest.is(";"_atom / 2);
        const Cell alternative = is_final ? rest : rest[0];
        rest = is_final ? Cell::none() : rest[1];
        const Label next = is_final ? Assembler::failure() : out_.label();
        branch(alternative, place, next);
        for (const Cell cell : survivors) in_slot(cell);
        if (!is_final) {
            out_.emit(Op::jump, join);
            out_.place(next);
        }
        first_free = std::max(first_free, next_slot_);
        restore(before);
    }
    out_.place(join);
    next_slot_ = first_free;
    for (const Cell cell : survivors) change(cell, variable(cell).slot, true);
}

void ClauseCompiler::branch(Cell body, Place place, Label next) {
    if (body.is("$catching"_atom / 1)) {
        guarded_call(body[0], next);
        return sequence({}, place);
    }
    if (!is_if_then(body)) {
        // Leading tests need no choice point: if they fail, nothing has been bound.
        const Vector<Cell> goals = flatten(body);
        auto rest = goals.begin();
        for (; rest != goals.end() && is_simple_test(*rest) && is_test(*rest); ++rest) test(*rest, next);
        if (next.id != Assembler::failure().id) out_.emit(Op::try_else, temporary(), FrameSize(), next);
        release_temporaries();
        return sequence({rest, goals.end()}, {place.barrier, place.last, place.depth + 1});
    }
    condition(body, place, next);
    nested(body[1], place);
}

void ClauseCompiler::condition(Cell goal, Place place, Label otherwise) {
    const bool commits = goal.is("->"_atom / 2);
    const Vector<Cell> goals = flatten(goal[0]);
    auto rest = goals.begin();
    for (; rest != goals.end() && is_test(*rest) && (commits || is_simple_test(*rest)); ++rest) test(*rest, otherwise);
    if (rest == goals.end()) return;

    const Label then = out_.label();
    if (const Cell only = *rest; rest + 1 == goals.end() && (only.is("="_atom / 2) || only.is("\\="_atom / 2))) {
        const std::optional<Operand> left = simple(only[0]);
        const std::optional<Operand> right = simple(only[1]);
        const bool positive = only.is("="_atom / 2);
        if (left && right)
            out_.emit(Op::if_decided, *left, *right, positive ? then : otherwise, positive ? otherwise : then);
    }
    const Slot barrier = new_slot();
    out_.emit(Op::try_else, barrier, FrameSize(), otherwise);
    const Slot local_barrier = has_cut(store_, goal[0]) ? new_slot() : 0;
    if (local_barrier != 0) out_.emit(Op::mark, local_barrier);
    sequence({rest, goals.end()}, {local_barrier, false, place.depth + 1});
    out_.emit(commits ? Op::cut : Op::soft_cut, barrier);
    out_.place(then);
}

}  // namespace cornet::detail
