// native/ turns the bytecode that runs most into machine code. The interpreter stays the definition of every
// instruction: whatever is unusual, native code leaves to it.
//
// The translator walks along a path through the code with a Situation, which says what is in which register and what
// is known of it. Where the path forks, each branch goes on with its own copy, richer by what the test found. Where
// paths meet, the later one jumps into the code of the earlier if it knows at least as much, and otherwise gets a copy
// of its own. This is basic block versioning. A predicate that calls itself is such a meeting too, so a loop has a
// version in which the types of its arguments are known.
//
// A path that has never been taken ends in a trap: it stores the registers, and the interpreter goes on from the start
// of the same instruction. Fuel, the collector, wake-ups and errors are all reached that way or through a step, which
// calls the interpreter's function for one instruction. None of them can tell that native code has run.
#pragma once

#include <deque>
#include <functional>
#include <map>

#include "native/routines.hpp"
#include "native/values.hpp"

namespace cornet::detail::native {

class Translator : Fragments {
public:
    /// Throws an std::exception if the code has too many slots.
    Translator(Machine& m, Emitter& emitter, const std::byte* arena, const Routines& routines, Unit& unit);

    /// Gives the instructions at which control can come in, with their offsets.
    std::map<const CodeWord*, std::uint32_t> run();

private:
    /// Each function for an instruction returns the one that its path goes on with, or null.
    using Next = const CodeWord*;

    /// A value, and the kinds that it is expected to have.
    struct Term {
        Note& note;
        Kinds likely;
        Kinds usual = 0;
    };

    struct Version {
        Situation situation;
        Label label;
    };

    struct Branch {
        Label label;
        Situation situation;
        const CodeWord* p;
        std::function<Next()> rest;
    };

    // paths.cpp
    void find_live_slots();
    [[nodiscard]] Slots live_at(const CodeWord* p) const;
    void write_entry(const CodeWord* p, Door door);
    void follow(Next p);
    bool join(const CodeWord* p);
    Next instruction();
    Label later(std::function<Next()> rest);
    Label rarely(std::function<Next()> rest);
    Label edge(const CodeWord* target);
    Next branch(If condition, const CodeWord* target, const CodeWord* otherwise);
    Label trap();
    Label trouble();
    Next leave();
    Next step();
    Label routine(std::uint32_t offset) { return out.existing(offset); }
    [[nodiscard]] std::size_t hits(const CodeWord* p) const { return unit_.seen(p).hits; }
    [[nodiscard]] const CodeWord* target(std::size_t operand) const { return label_target(p_ + operand); }
    [[nodiscard]] std::size_t slot(std::size_t operand) const { return index_of(p_[operand]); }

    // kinds.cpp
    Term term(std::size_t operand);
    Term known(Cell cell, std::size_t operand);
    Reg resolve(Term term);
    void jump_unless(Reg word, Kinds wanted, Kinds possible, Label otherwise);
    void assume(Term term, Kinds wanted, const std::function<Label()>& otherwise);
    Kinds classify(std::size_t operand, std::initializer_list<Kinds> classes);

    // control.cpp
    void settle();
    void spend_step();
    Label failure();
    Next fail();
    Next mark();
    Next try_else();
    Next cut();
    Next catching();
    Next call(bool is_last);
    Next builtin();
    Reg make_frame(bool is_last);
    Next recur();
    Next proceed();

    // terms.cpp
    void new_variable(std::size_t operand, std::int32_t cell);
    void new_variables(std::size_t first, std::size_t count);
    void bind(Note& variable, Location value);
    void unify(Term left, Term right);
    void unify_any(Term left, Term right);
    void write(std::size_t first, std::size_t count, Cell functor);
    void unpack(std::size_t slot, Note& compound, std::size_t argument);
    Next match();
    Next build();
    Next move();
    Next load();
    Next argument();

    // tests.cpp
    Next select();
    Next select_list();
    Next enter_case(const CodeWord* entry);
    void search(Reg key, std::span<const CodeWord* const> cases, Label otherwise);
    Next unless_type();
    Next unless_constant();
    Next unless_ordered();
    Next if_decided();
    Next differ_at_once();
    Next order();

    // arithmetic.cpp
    Next compare_numbers();
    Next binary();
    Next on_integers(Note& left, Note& right);
    void shift(Reg word, Location count);
    void divide(Reg dividend, Location divisor);
    void divide_by_constant(Reg dividend, std::int64_t divisor);
    Next unary(Atom name, std::size_t operand);
    Real as_real(Note& number, Real spare);
    Next give_integer(std::int32_t tag);
    Next give_real();

    const Routines& routines_;
    Unit& unit_;
    Values values_;
    Situation& now_ = values_.now;
    const CodeWord* p_ = nullptr;  ///< the instruction that is being translated
    const CodeWord* next_ = nullptr;

    std::vector<Slots> live_;    ///< by the offset of an instruction
    std::vector<bool> is_join_;  ///< likewise
    std::map<std::pair<const CodeWord*, std::uint32_t>, std::vector<Version>> versions_;
    std::vector<Version> starts_;
    std::deque<Branch> branches_;
    std::deque<Branch> rare_branches_;  ///< these come last, to keep the others close together
    std::map<const CodeWord*, Door> wanted_entries_;
    std::map<const CodeWord*, std::uint32_t> entries_;
};

}  // namespace cornet::detail::native
