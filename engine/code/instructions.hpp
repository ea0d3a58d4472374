// code/ defines the bytecode. This table is the instruction set and its manual.
//
// The machine has no argument registers. A call copies its arguments into the first slots of a new frame, and every
// operand is a slot of the current frame. Along any path through a predicate a variable's slot is written once, so a
// choice point need save no values, and all jumps go forward.
//
// An instruction is a 32-bit opcode followed by its operands:
//
//   u  a slot that is read           d  a slot that is written        b  a slot that holds a cut barrier
//   s  a source: a slot, a constant, or a new variable that is also written to a slot
//   *  a count, then that many sources
//   l  a label                       n  a number                      z  the size of the frame
//   a  how many slots, from the first, are read                       w  a slot and a count of slots written
//   c  a cell                        p  a predicate                   x  the address of C++ code or data
//   t  a count, then that many pairs of a key and a label
//
// Operands c, p and x take two words. An instruction that ends in a number is the general one unrolled for that count.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace cornet::detail {

// clang-format off
// Each row gives the name, the function in machine/ that carries it out, the operands, and how control goes on.
#define CORNET_INSTRUCTIONS(X) \
    /* Unify a slot with another, or with a constant that fits a cell. */ \
    X(unify,            unify,                                   "uu",    unifies) \
    X(unify_constant,   unify_constant,                          "uc",    unifies) \
    /* Unify a slot with a structure whose arguments are the sources; if the slot is unbound, build it. */ \
    X(match,            match<any_count>,                        "uc*",   unifies) \
    X(match_1,          match<1>,                                "uc*",   unifies) \
    X(match_2,          match<2>,                                "uc*",   unifies) \
    X(match_3,          match<3>,                                "uc*",   unifies) \
    /* The same for a list cell: in general, as [New|New], and as [Slot|New]. */ \
    X(match_list,       match_list,                              "uss",   unifies) \
    X(match_list_new,   match_list_onto_new<Source::fresh>,      "uss",   unifies) \
    X(match_list_slot,  match_list_onto_new<Source::slot>,       "uss",   unifies) \
    /* Put a term in a slot: a source, a copy of an image, a structure, a list cell. */ \
    X(move,             move,                                    "sd",    unifies) \
    X(load,             load,                                    "xd",    unifies) \
    X(build,            build<any_count>,                        "c*d",   continues) \
    X(build_1,          build<1>,                                "c*d",   continues) \
    X(build_2,          build<2>,                                "c*d",   continues) \
    X(build_3,          build<3>,                                "c*d",   continues) \
    X(build_list,       build_list,                              "ssd",   continues) \
    /* Put in a slot what arg/3 or compare/3 would give. */ \
    X(argument,         argument,                                "ssd",   continues) \
    X(order,            order,                                   "ssd",   continues) \
    \
    /* Jump on a slot's constant or functor, and unpack its arguments. The labels are for unbound and no match. */ \
    X(select,           select,                                  "uwllt", leaves) \
    /* The same when the only keys are [] and a list cell, which comes next: the third label is for []. */ \
    X(select_list,      select_list,                             "uwlll", continues) \
    \
    /* Jump to the first label unless a test holds. If there is a second, go there when an operand is unready. */ \
    X(unless_type,      unless_type,                             "unll",  continues) \
    X(unless_less,      unless<std::less<>>,                     "ssll",  continues) \
    X(unless_at_most,   unless<std::less_equal<>>,               "ssll",  continues) \
    X(unless_equal,     unless<std::equal_to<>>,                 "ssll",  continues) \
    X(unless_unequal,   unless<std::not_equal_to<>>,             "ssll",  continues) \
    /* Jump unless a slot already holds a constant that fits a cell. */ \
    X(unless_constant,  unless_constant,                         "ucl",   continues) \
    /* Jump unless the standard order of two terms is among the given Order bits. */ \
    X(unless_ordered,   unless_ordered,                          "ssnl",  continues) \
    /* Where it takes no binding to tell, jump on whether two terms unify: first label if so, second if not. */ \
    X(if_decided,       if_decided,                              "ssll",  continues) \
    /* Jump if a slot is an unbound variable without attributes. */ \
    X(if_unbound,       if_unbound,                              "ul",    continues) \
    X(jump,             jump,                                    "l",     leaves) \
    \
    /* Arithmetic, with inline paths for small numbers. */ \
    X(add,              binary<Add>,                             "ssd",   continues) \
    X(subtract,         binary<Subtract>,                        "ssd",   continues) \
    X(multiply,         binary<Multiply>,                        "ssd",   continues) \
    X(divide,           binary<Divide>,                          "ssd",   continues) \
    X(ratio,            binary<Ratio>,                           "ssd",   continues) \
    X(quotient,         binary<Quotient>,                        "ssd",   continues) \
    X(floor_quotient,   binary<FloorQuotient>,                   "ssd",   continues) \
    X(modulo,           binary<Modulo>,                          "ssd",   continues) \
    X(shift_left,       binary<ShiftLeft>,                       "ssd",   continues) \
    X(shift_right,      binary<ShiftRight>,                      "ssd",   continues) \
    X(bit_and,          binary<BitAnd>,                          "ssd",   continues) \
    X(bit_or,           binary<BitOr>,                           "ssd",   continues) \
    X(bit_xor,          binary<BitXor>,                          "ssd",   continues) \
    X(minimum,          binary<Minimum>,                         "ssd",   continues) \
    X(maximum,          binary<Maximum>,                         "ssd",   continues) \
    X(negate,           unary<Negate>,                           "sd",    continues) \
    X(absolute,         unary<Absolute>,                         "sd",    continues) \
    X(function,         function,                                "c*d",   continues) \
    X(evaluate,         evaluate,                                "sd",    continues) \
    \
    /* Note the newest choice point as a barrier; and, for try, make another that resumes at the label. */ \
    X(mark,             mark,                                    "d",     unifies) \
    X(try_else,         try_else,                                "dzl",   continues) \
    /* Remove the choice points above a barrier; or only the one just above it. */ \
    X(cut,              cut,                                     "b",     continues) \
    X(soft_cut,         soft_cut,                                "b",     continues) \
    X(fail,             fail,                                    "",      fails) \
    \
    /* Call a predicate in a new frame. */ \
    X(call,             call<any_count>,                         "pz*",   continues) \
    X(call_0,           call<0>,                                 "pz*",   continues) \
    X(call_1,           call<1>,                                 "pz*",   continues) \
    X(call_2,           call<2>,                                 "pz*",   continues) \
    X(call_3,           call<3>,                                 "pz*",   continues) \
    X(call_4,           call<4>,                                 "pz*",   continues) \
    X(call_5,           call<5>,                                 "pz*",   continues) \
    X(call_6,           call<6>,                                 "pz*",   continues) \
    /* Call a predicate last: in this frame, unless a choice point still needs it. */ \
    X(execute,          execute<any_count>,                      "pz*",   returns) \
    X(execute_0,        execute<0>,                              "pz*",   returns) \
    X(execute_1,        execute<1>,                              "pz*",   returns) \
    X(execute_2,        execute<2>,                              "pz*",   returns) \
    X(execute_3,        execute<3>,                              "pz*",   returns) \
    X(execute_4,        execute<4>,                              "pz*",   returns) \
    X(execute_5,        execute<5>,                              "pz*",   returns) \
    X(execute_6,        execute<6>,                              "pz*",   returns) \
    X(execute_7,        execute<7>,                              "pz*",   returns) \
    X(execute_8,        execute<8>,                              "pz*",   returns) \
    X(proceed,          proceed,                                 "",      returns) \
    /* Run a deterministic builtin in place. */ \
    X(builtin,          builtin<any_count>,                      "xp*",   continues) \
    X(builtin_1,        builtin<1>,                              "xp*",   continues) \
    X(builtin_2,        builtin<2>,                              "xp*",   continues) \
    X(builtin_3,        builtin<3>,                              "xp*",   continues) \
    /* Hand the registers to a C++ function; or to the one that finds a predicate's code. */ \
    X(control,          control,                                 "xpa",   returns) \
    X(link,             link,                                    "xpa",   returns) \
    \
    /* A call that returns here is inside catch/3, whose recovery is at the label; or inside a delimiter. */ \
    X(catching,         catching,                                "bzl",   continues) \
    X(delimiting,       delimiting,                              "nuu",   continues) \
    /* End a stretch of code. Make room for the frame, and for so many more cells on each stack. */ \
    X(reserve,          reserve,                                 "zn",    unifies) \
    /* Return to the host, keeping the query's term. The number is an Outcome. */ \
    X(stop,             stop,                                    "nu",    returns)
// clang-format on

enum class Op : std::uint32_t {
#define CORNET_NAME(name, function, operands, flow) name,
    CORNET_INSTRUCTIONS(CORNET_NAME)
#undef CORNET_NAME
};

/// Goals that were woken by a binding run before the next instruction that neither unifies nor fails.
enum class Flow { unifies, continues, leaves, returns, fails };

struct Instruction {
    std::string_view name;
    std::string_view operands;
    Flow flow;
};

inline constexpr std::array instructions{
#define CORNET_ROW(name, function, operands, flow) Instruction{#name, operands, Flow::flow},
    CORNET_INSTRUCTIONS(CORNET_ROW)
#undef CORNET_ROW
};

}  // namespace cornet::detail
