// Variables and slots, and the code that builds and matches terms.
#include <algorithm>

#include "compiler/clause_compiler.hpp"
#include "term/walk.hpp"

namespace cornet::detail {
namespace {

bool fits(Cell term, int& budget) {
    if (--budget < 0) return false;
    return !term.is_compound() ||
           std::ranges::all_of(term.arguments(), [&](Cell argument) { return fits(argument.deref(), budget); });
}

}  // namespace

bool is_small(Cell term) {
    int budget = 128;
    return fits(term, budget);
}

ClauseCompiler::ClauseCompiler(Store& store, Database& database, Assembler& out, Predicate& predicate,
                               const Clause& clause)
    : store_(store),
      database_(database),
      out_(out),
      predicate_(predicate),
      module_(&predicate.module),
      makes_closures_(!predicate.dynamic && (!module_->is_built_in() || module_->name == "$closures"_atom)),
      head_(detail::restore(store, clause.image()) + clause.head_position(predicate.functor.arity),
            predicate.functor.arity),
      goals_(&store.account),
      variables_(&store.account),
      changes_(&store.account),
      free_(&store.account),
      busy_(&store.account) {
    const std::span parts(head_.data(), head_.size() + (clause.is_fact ? 0 : 1));
    if (!clause.is_fact) goals_ = flatten(parts.back());
    Revisits revisits(store);
    for (const Cell part : parts) {
        all_subterms(store, part, revisits, [&](Cell cell) {
            if (!cell.is_variable()) return true;
            Variable* known = variables_.find(cell.bits);
            ++(known != nullptr ? *known : variables_.add(cell.bits, {})).occurrences;
            return true;
        });
    }
    counts_are_exact_ = !revisits.any();
}

void ClauseCompiler::start(Slot first_free) {
    restore({0, first_free, Vector<Slot>(&store_.account)});
    frame_size_ = first_free;
    follows_trace_ = false;
}

void ClauseCompiler::restore(const State& state) {
    for (; changes_.size() > state.changes; changes_.pop_back())
        variable(changes_.back().first) = changes_.back().second;
    next_slot_ = state.next_slot;
    free_ = state.temporaries;
    busy_.clear();
}

Slot ClauseCompiler::new_slot() {
    next_slot_ += slot_size;
    frame_size_ = std::max(frame_size_, next_slot_);
    return next_slot_ - slot_size;
}

Slot ClauseCompiler::temporary() {
    if (free_.empty()) return busy_.emplace_back(new_slot());
    busy_.push_back(free_.back());
    free_.pop_back();
    return busy_.back();
}

void ClauseCompiler::release_temporaries() {
    free_.insert(free_.end(), busy_.begin(), busy_.end());
    busy_.clear();
}

void ClauseCompiler::change(Cell cell, Slot slot, bool defined) {
    Variable& entry = variable(cell);
    changes_.emplace_back(cell, entry);
    entry.slot = slot;
    entry.defined = defined;
}

/// The slot that the next instruction should write: an undefined variable's, or else a temporary.
Slot ClauseCompiler::define(Cell cell) {
    if (!cell || !is_undefined(cell)) return temporary();
    Variable& entry = variable(cell);
    if (entry.occurrences == 1 && counts_are_exact_) return temporary();
    change(cell, entry.slot != 0 ? entry.slot : new_slot(), true);
    return entry.slot;
}

bool ClauseCompiler::adopt(Slot slot, Cell pattern) {
    if (!is_undefined(pattern) || variable(pattern).slot != 0) return false;
    change(pattern, slot, true);
    return true;
}

std::optional<Operand> ClauseCompiler::simple(Cell term) {
    if (!term.is_pointer()) return Operand::of(term);
    if (term.is_variable() && variable(term).defined) return Operand::in(variable(term).slot);
    return std::nullopt;
}

/// A term that is simple or an undefined variable. The latter counts as defined from here on, so the instruction that
/// takes this operand must be the next.
Operand ClauseCompiler::source(Cell term) {
    const std::optional<Operand> known = simple(term);
    return known ? *known : Operand::fresh(define(term));
}

Operand ClauseCompiler::value(Cell term) {
    const std::optional<Operand> known = simple(term);
    return known ? *known : Operand::in(in_slot(term));
}

Slot ClauseCompiler::in_slot(Cell term) {
    if (term.is_compound() || term.is_box()) return build(term, Cell::none());
    if (term.is_variable() && variable(term).defined) return variable(term).slot;
    // No temporary: woken goals may run after a move, and must find the slot unchanged each time they succeed.
    const Slot slot = term.is_variable() && variable(term).slot != 0 ? variable(term).slot : new_slot();
    out_.emit(Op::move, term.is_variable() ? Operand::fresh(slot) : Operand::of(term), slot);
    if (term.is_variable()) change(term, slot, true);
    return slot;
}

Vector<Operand> ClauseCompiler::sources(std::span<const Cell> terms) {
    Vector<Operand> operands(terms.size(), &store_.account);
    const auto is_built = [](Cell term) { return term.is_compound() || term.is_box(); };
    for (std::size_t i = 0; i < terms.size(); ++i) {
        if (is_built(terms[i].deref())) operands[i] = value(terms[i].deref());
    }
    for (std::size_t i = 0; i < terms.size(); ++i) {
        if (!is_built(terms[i].deref())) operands[i] = source(terms[i].deref());
    }
    return operands;
}

/// Builds a box or compound term, in the slot of `destination` if that is still an undefined variable by then.
Slot ClauseCompiler::build(Cell term, Cell destination) {
    if (term.is_box() || !is_small(term)) return load(term);
    const Vector<Operand> arguments = sources(term.arguments());
    const Slot slot = define(destination);
    if (term.is_list()) {
        out_.emit(Op::build_list, arguments[0], arguments[1], slot);
    } else {
        out_.emit(unrolled(Op::build, arguments.size(), 1, 3), Cell(term.functor()), arguments, slot);
    }
    return slot;
}

/// Copies the term from an image. If it has variables, the image is '$term'(Variables..., Term), and matching
/// that wrapper ties them to the clause's own.
Slot ClauseCompiler::load(Cell term) {
    const Slot slot = new_slot();
    Vector<Cell> parts = variables_of(store_, term);
    if (parts.empty()) {
        out_.emit(Op::load, out_.keep(save(store_, term, Saving::plain)), slot);
        return slot;
    }
    Vector<Operand> operands = sources(parts);
    parts.push_back(term);
    operands.push_back(Operand::fresh(new_slot()));
    const Cell wrapper = store_.compound("$term"_atom, parts);
    out_.emit(Op::load, out_.keep(save(store_, wrapper, Saving::plain)), slot);
    out_.emit(Op::match, slot, Cell(wrapper.functor()), operands);
    return operands.back().slot;
}

void ClauseCompiler::match(Slot slot, Cell pattern) {
    if (is_undefined(pattern)) {
        out_.emit(Op::move, Operand::in(slot), define(pattern));
    } else if (pattern.is_compound() && is_small(pattern)) {
        match_small(slot, pattern);
    } else if (pattern.is_pointer()) {
        out_.emit(Op::unify, slot, in_slot(pattern));
    } else {
        out_.emit(Op::unify_constant, slot, pattern);
    }
}

void ClauseCompiler::match_small(Slot slot, Cell pattern) {
    Vector<Operand> arguments(&store_.account);
    for (const Cell argument : pattern.arguments()) {
        const Cell term = argument.deref();
        arguments.push_back(term.is_compound() || term.is_box() ? Operand::fresh(temporary()) : source(term));
    }
    if (!pattern.is_list()) {
        out_.emit(unrolled(Op::match, arguments.size(), 1, 3), slot, Cell(pattern.functor()), arguments);
    } else if (arguments[1].kind != Source::fresh || arguments[0].kind == Source::constant) {
        out_.emit(Op::match_list, slot, arguments[0], arguments[1]);
    } else {
        const Op op = arguments[0].kind == Source::fresh ? Op::match_list_new : Op::match_list_slot;
        out_.emit(op, slot, arguments[0], arguments[1]);
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (pattern[i].is_compound() || pattern[i].is_box()) match(arguments[i].slot, pattern[i]);
    }
}

/// Unifies a term with the result of an instruction, which was given the term's own slot if it could be.
void ClauseCompiler::deliver(Slot slot, Cell result) {
    const bool is_there = result.is_variable() && (is_undefined(result) || variable(result).slot == slot);
    if (is_there) return;
    if (const std::optional<Operand> known = simple(result); known && known->kind == Source::slot) {
        return out_.emit(Op::unify, known->slot, slot);  // which is quickest with the unbound side first
    }
    match(slot, result);
}

void ClauseCompiler::unify(Cell left, Cell right) {
    if (!left.is_variable() || is_undefined(right)) std::swap(left, right);
    if (!is_undefined(left)) return match(in_slot(left), right);

    // Nothing to unify: the variable just takes the value, unless it occurs in it.
    if (const std::optional<Operand> known = simple(right); known && known->kind == Source::constant) {
        return out_.emit(Op::move, *known, define(left));
    }
    const Slot slot = right.is_variable() ? in_slot(right) : build(right, left);
    const bool is_there = variable(left).defined && variable(left).slot == slot;
    if (!is_there && !(right.is_variable() && adopt(slot, left))) match(slot, left);
}

}  // namespace cornet::detail
