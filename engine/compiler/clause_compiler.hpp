// Compiles the parts of one clause, and keeps track of where its variables are.
#pragma once

#include "compiler/assembler.hpp"
#include "database/database.hpp"

namespace cornet::detail {

/// An arithmetic comparison, split up.
struct Comparison {
    CodeWord orders;  ///< the outcomes for which it holds
    Cell left;
    Cell right;
};

std::optional<Comparison> as_comparison(Cell goal);

/// The Type bits that a type test accepts, or none if the goal is not one.
CodeWord accepted_types(Cell goal);

/// Whether a term has few enough subterms to be compiled piece by piece.
bool is_small(Cell term);

/// The opcode for a count of operands: `general`, or one of those that follow it, unrolled for `least` to `most`.
constexpr Op unrolled(Op general, std::size_t count, std::size_t least, std::size_t most) {
    if (count < least || count > most) return general;
    return static_cast<Op>(static_cast<std::size_t>(general) + 1 + count - least);
}

class ClauseCompiler {
public:
    /// Puts a copy of the clause on the heap.
    ClauseCompiler(Store& store, Database& database, Assembler& out, Predicate& predicate, const Clause& clause);

    [[nodiscard]] std::span<const Cell> head() const { return head_; }
    /// The body's goals, with its conjunctions flattened.
    [[nodiscard]] std::span<const Cell> goals() const { return goals_; }

    // A clause is compiled once for each place where it can be chosen.

    /// Forgets all variables. The slots from `first_free` up are the clause's own.
    void start(Slot first_free);
    /// Gives the clause's instructions their frame size.
    void finish() { out_.set_frame_size(frame_size_); }

    /// A slot for the rest of the clause.
    Slot new_slot();

    /// What is known at a point of the clause, so that another branch can start from it.
    struct State {
        std::size_t changes;
        Slot next_slot;
        Vector<Slot> temporaries;
    };
    [[nodiscard]] State state() const { return {changes_.size(), next_slot_, {free_, free_.get_allocator()}}; }
    void restore(const State& state);

    // terms.cpp

    /// If `pattern` is a variable that has no value yet, lets `slot` be it, at no cost.
    bool adopt(Slot slot, Cell pattern);
    /// Unifies a slot with a term.
    void match(Slot slot, Cell pattern);
    /// The slot or constant that a term stands for, if that takes no code.
    std::optional<Operand> simple(Cell term);

    // tests.cpp

    /// Whether a goal only looks at values that exist, so that it can be compiled as jumps.
    bool is_test(Cell goal, int depth = 0);
    /// If `unready` is given, the goal is one comparison or type test, and an unbound operand leads there.
    void test(Cell goal, Label otherwise, Label unready = {});

    // goals.cpp

    /// Compiles the rest of the clause.
    void body(std::span<const Cell> goals, Slot barrier);

private:
    struct Variable {
        Slot slot = 0;  ///< may be set before it is defined, so that all branches use the same
        bool defined = false;
        std::uint32_t occurrences = 0;
        std::uint32_t counted = 0;
    };

    /// Where a goal stands.
    struct Place {
        Slot barrier;  ///< for a cut
        bool last;     ///< nothing follows it
        int depth;
    };
    static constexpr int max_depth = 24;

    Variable& variable(Cell cell) { return *variables_.find(cell.bits); }
    bool is_undefined(Cell term) { return term.is_variable() && !variable(term).defined; }
    void change(Cell cell, Slot slot, bool defined);
    Slot define(Cell cell);
    Slot temporary();
    void release_temporaries();

    // terms.cpp
    Operand source(Cell term);
    Operand value(Cell term);
    Slot in_slot(Cell term);
    Vector<Operand> sources(std::span<const Cell> terms);
    Slot build(Cell term, Cell destination);
    Slot load(Cell term);
    void match_small(Slot slot, Cell pattern);
    void deliver(Slot slot, Cell result);
    void unify(Cell left, Cell right);

    // tests.cpp
    Operand operand(Cell expression);
    Slot compute(Cell expression, Cell destination);
    bool inspection(Cell goal);
    bool is_simple_test(Cell goal);

    // goals.cpp
    Vector<Cell> flatten(Cell body);
    void sequence(std::span<const Cell> goals, Place place);
    void nested(Cell body, Place place) { sequence(flatten(body), {place.barrier, place.last, place.depth + 1}); }
    void determinate(std::span<const Cell> goals, Place place);
    void goal(Cell goal, Place place);
    bool intrinsic(Cell goal, Place place);
    bool traced(Cell goal, Place place);
    Cell expand(Cell goal);
    Cell as_body(Cell goal);
    bool has_open_part(Cell goal);
    bool is_standard(Functor functor);
    void call(Predicate& predicate, const Vector<Operand>& arguments, bool last);
    void guarded_call(Cell goal, Label recovery);
    void branches(Cell construct, Place place);
    void branch(Cell body, Place place, Label next);
    void condition(Cell goal, Place place, Label otherwise);
    Vector<Cell> escaping(Cell construct);

    // closures.cpp
    Cell with_compiled_argument(Cell goal);
    Cell with_compiled_lambda(Cell goal, std::size_t position, std::uint32_t parameters);
    Cell compiled_goal(Cell goal);
    Cell closure(std::span<const Cell> shared, std::span<const Cell> parameters, Cell body);
    bool is_from_library(Functor functor);

    // constraints.cpp
    bool constraint(Cell goal, Place place);
    Cell evaluation_guard(Cell expression, Cell later);

    Store& store_;
    Database& database_;
    Assembler& out_;
    const Predicate& predicate_;
    Module* module_;
    bool makes_closures_;
    std::span<const Cell> head_;
    Vector<Cell> goals_;
    WordMap<Variable> variables_;
    bool counts_are_exact_ = true;               ///< false if the clause shares subterms
    bool follows_trace_ = false;                 ///< the clause has called trace/0 by now
    Vector<std::pair<Cell, Variable>> changes_;  ///< each with what it was before
    Cell current_constraint_ = Cell::none();     ///< is being compiled as arithmetic, with itself as the fallback
    Slot next_slot_ = 0;
    Slot frame_size_ = 0;
    Vector<Slot> free_;  ///< temporaries, which hold a value within one goal only
    Vector<Slot> busy_;
};

}  // namespace cornet::detail
