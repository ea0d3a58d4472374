// Type tests, comparisons and arithmetic: the goals that run inline and build no terms.
#include <algorithm>

#include "compiler/clause_compiler.hpp"
#include "term/evaluate.hpp"
#include "term/walk.hpp"

namespace cornet::detail {
namespace {

template <class Value>
struct Row {
    Atom name;
    Value value;
};

constexpr CodeWord number_types = integer_type | fraction_type | float_type;
constexpr CodeWord atomic_types = number_types | atom_type | string_type | handle_type;

constexpr auto type_tests = std::to_array<Row<CodeWord>>({
    {"var"_atom, variable_type},
    {"nonvar"_atom, atomic_types | compound_type},
    {"atom"_atom, atom_type},
    {"number"_atom, number_types},
    {"integer"_atom, integer_type},
    {"float"_atom, float_type},
    {"atomic"_atom, atomic_types},
    {"compound"_atom, compound_type},
    {"callable"_atom, atom_type | compound_type},
});

constexpr auto number_orders = std::to_array<Row<CodeWord>>({
    {"<"_atom, less},
    {"=<"_atom, less | equal},
    {"=:="_atom, equal},
    {"=\\="_atom, less | greater | unordered},
    {">="_atom, greater | equal},
    {">"_atom, greater},
});

constexpr auto term_orders = std::to_array<Row<CodeWord>>({
    {"@<"_atom, less},
    {"@=<"_atom, less | equal},
    {"=="_atom, equal},
    {"\\=="_atom, less | greater},
    {"@>="_atom, greater | equal},
    {"@>"_atom, greater},
});

constexpr auto inline_operations = std::to_array<Row<std::optional<Op>>>({
    {"+"_atom, Op::add},
    {"-"_atom, Op::subtract},
    {"*"_atom, Op::multiply},
    {"/"_atom, Op::divide},
    {"rdiv"_atom, Op::ratio},
    {"//"_atom, Op::quotient},
    {"div"_atom, Op::floor_quotient},
    {"mod"_atom, Op::modulo},
    {"<<"_atom, Op::shift_left},
    {">>"_atom, Op::shift_right},
    {"/\\"_atom, Op::bit_and},
    {"\\/"_atom, Op::bit_or},
    {"xor"_atom, Op::bit_xor},
    {"min"_atom, Op::minimum},
    {"max"_atom, Op::maximum},
});

constexpr auto inline_unary_operations = std::to_array<Row<std::optional<Op>>>({
    {"-"_atom, Op::negate},
    {"abs"_atom, Op::absolute},
});

/// The value in the row for a term's name, if the term has that arity.
template <class Value, std::size_t size>
Value look_up(const std::array<Row<Value>, size>& table, Cell term, std::uint32_t arity) {
    if (!term.is_structure() || term.arity() != arity) return {};
    const auto row = std::ranges::find(table, term.functor().name, &Row<Value>::name);
    return row != table.end() ? row->value : Value{};
}

}  // namespace

CodeWord accepted_types(Cell goal) { return look_up(type_tests, goal, 1); }

std::optional<Comparison> as_comparison(Cell goal) {
    const CodeWord orders = look_up(number_orders, goal, 2);
    if (orders == 0) return std::nullopt;
    return Comparison{orders, goal[0], goal[1]};
}

bool ClauseCompiler::is_simple_test(Cell goal) {
    return accepted_types(goal) != 0 || as_comparison(goal) || look_up(term_orders, goal, 2) != 0;
}

bool ClauseCompiler::is_test(Cell goal, int depth) {
    if (depth > max_depth || follows_trace_) return false;
    store_.fuel.burn();
    if (goal.is(","_atom / 2) || goal.is(";"_atom / 2))
        return is_test(goal[0], depth + 1) && is_test(goal[1], depth + 1);
    if (goal.is("\\+"_atom / 1)) return is_test(goal[0], depth + 1);
    return is_simple_test(goal) && all_subterms(store_, goal, [&](Cell cell) { return !is_undefined(cell); });
}

void ClauseCompiler::test(Cell goal, Label otherwise, Label unready) {
    if (goal.is(","_atom / 2)) {
        test(goal[0], otherwise);
        test(goal[1], otherwise);
    } else if (goal.is(";"_atom / 2)) {
        const Label second = out_.label();
        const Label passed = out_.label();
        test(goal[0], second);
        out_.emit(Op::jump, passed);
        out_.place(second);
        test(goal[1], otherwise);
        out_.place(passed);
    } else if (goal.is("\\+"_atom / 1)) {
        const Label passed = out_.label();
        test(goal[0], passed);
        out_.emit(Op::jump, otherwise);
        out_.place(passed);
    } else if (const CodeWord types = accepted_types(goal); types != 0) {
        out_.emit(Op::unless_type, in_slot(goal[0]), types, otherwise, unready);
    } else if (const std::optional<Comparison> comparison = as_comparison(goal)) {
        Operand left = operand(comparison->left);
        Operand right = operand(comparison->right);
        const CodeWord orders = comparison->orders;
        if ((orders & (less | greater)) == greater) std::swap(left, right);
        const Op strict_or_not = (orders & equal) != 0 ? Op::unless_at_most : Op::unless_less;
        const Op op = orders == equal             ? Op::unless_equal
                      : (orders & unordered) != 0 ? Op::unless_unequal
                                                  : strict_or_not;
        out_.emit(op, left, right, otherwise, unready);
    } else if (goal.is("=="_atom / 2) && goal[0].is_variable() && !goal[1].is_pointer()) {
        out_.emit(Op::unless_constant, in_slot(goal[0]), goal[1], otherwise);
    } else {
        const Operand left = value(goal[0]);
        out_.emit(Op::unless_ordered, left, value(goal[1]), look_up(term_orders, goal, 2), otherwise);
    }
    release_temporaries();
}

/// Instructions evaluate any term that they are given, so what cannot be compiled is simply passed to them.
Operand ClauseCompiler::operand(Cell expression) {
    return expression.is_callable() ? Operand::in(compute(expression, Cell::none())) : value(expression);
}

/// Computes a value, in the slot of `destination` if that is still an undefined variable by then.
Slot ClauseCompiler::compute(Cell expression, Cell destination) {
    const Function* function =
        expression.is_callable() && is_small(expression) ? function_for(store_, expression.functor()) : nullptr;
    Vector<Operand> operands(&store_.account);
    if (function == nullptr) operands.push_back(value(expression));
    for (std::uint32_t i = 0; function != nullptr && i < function->arity; ++i)
        operands.push_back(operand(expression[i]));

    const Slot slot = define(destination);
    if (function == nullptr) {
        out_.emit(Op::evaluate, operands[0], slot);
    } else if (const std::optional<Op> op = look_up(inline_operations, expression, 2)) {
        out_.emit(*op, operands[0], operands[1], slot);
    } else if (const std::optional<Op> unary = look_up(inline_unary_operations, expression, 1)) {
        out_.emit(*unary, operands[0], slot);
    } else {
        out_.emit(Op::function, Cell(expression.functor()), operands, slot);
    }
    return slot;
}

/// arg/3 and compare/3, where their inputs take no code. False, with nothing emitted, for any other goal.
bool ClauseCompiler::inspection(Cell goal) {
    const bool is_arg = goal.is("arg"_atom / 3);
    if (!is_arg && !(goal.is("compare"_atom / 3) && is_undefined(goal[0]))) return false;
    const Cell result = goal[is_arg ? 2 : 0];
    const std::optional<Operand> first = simple(goal[is_arg ? 0 : 1]);
    const std::optional<Operand> second = simple(goal[is_arg ? 1 : 2]);
    if (!first || !second) return false;
    const Slot slot = define(result);
    out_.emit(is_arg ? Op::argument : Op::order, *first, *second, slot);
    deliver(slot, result);
    return true;
}

}  // namespace cornet::detail
