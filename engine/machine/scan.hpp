// Running and inspecting clauses one at a time, as dynamic and large predicates are. A scan keeps its cursor in its
// frame and sees the generation that it began in. Facts are unified straight from their images and never compiled.
#pragma once

#include "machine/machine.hpp"

namespace cornet::detail {

/// The code that calls a predicate by scanning its clauses.
const Word* scanning_code(Machine& m, Predicate& definition);

enum class Inspection { look, refer, retract };

/// Goes on as a scan that unifies `head` and `body` with each clause of `definition`, and then unifies `reference`
/// with a reference to the clause, or erases it. To be called from a control.
bool inspect(Machine& m, Predicate& definition, Cell head, Cell body, Cell reference, Inspection inspection);

/// Unifies a head of the right functor and a body with a copy of a clause.
bool unify_clause(Machine& m, const Clause& clause, Cell head, Cell body);

/// Frees a predicate's erased clauses, unless a scan may still reach them.
void purge_if_idle(Machine& m, Predicate& definition);

/// Erases a clause, and frees it if it can.
void erase(Machine& m, Predicate& definition, Clause& clause);

}  // namespace cornet::detail
