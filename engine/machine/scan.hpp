// Running and inspecting clauses one at a time, as dynamic and large predicates are. A scan keeps its cursor in its
// frame and sees the generation that it began in. Facts are unified straight from their images and never compiled.
#pragma once

#include "machine/machine.hpp"

namespace cornet::detail {

/// Made when first asked for. Its `call` is the code that calls the predicate by scanning its clauses.
ScanState& scan_state(Machine& m, Predicate& definition);

// A scan is no Scope, since cutting one is far too common to leave the fast path for. Nobody is told that it has ended.
// Instead a predicate notes the choice points of its scans, and looks whether they still stand. These three take a
// fiber's notes away while it waits, leaving only its newest generation; put them back; and drop them when it ends.
void put_scans_aside(Machine& m) noexcept;
void take_scans_up(Fiber& fiber) noexcept;
void forget_scans(Machine& m, Fiber& fiber) noexcept;

enum class Inspection { look, refer, retract };

/// Goes on as a scan that unifies `head` and `body` with each clause of `definition`, and then unifies `reference`
/// with a reference to the clause, or erases it. To be called from a control.
bool inspect(Machine& m, Predicate& definition, Cell head, Cell body, Cell reference, Inspection inspection);

/// Unifies a head of the right functor and a body with a copy of a clause.
bool unify_clause(Machine& m, const Clause& clause, Cell head, Cell body);

/// Frees those of a predicate's erased clauses that no scan may still reach.
void purge_unseen(Machine& m, Predicate& definition);

/// Erases a clause, and frees it if it can.
void erase(Machine& m, Predicate& definition, Place place);

}  // namespace cornet::detail
