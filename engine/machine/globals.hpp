// Global variables.
//
// What b_setval/2 sets is local to its fiber, and so is all that one of the rules' engines sets. What nb_setval/2 sets
// in a query belongs to the program. But nb_getval/2 gives the term itself and not a copy, in constant time, and rules
// change it in place with nb_setarg/3. So its value must lie on the heap of the fiber that uses it.
//
// Each fiber therefore has copies, and each variable a version. The value goes from one fiber to another through an
// image, which is made only when the other asks for it. Queries that follow one another share a fiber, and never copy.
// Where nb_setarg/3 may have changed a copy, it is compared with the image, and if they differ it is the new version.
#pragma once

#include "machine/machine.hpp"

namespace cornet::detail {

/// None if it has no value.
Cell global_value(Machine& m, Atom name);

void set_global_until_backtracking(Machine& m, Atom name, Cell value);
void set_global(Machine& m, Atom name, Cell value);
void delete_global(Machine& m, Atom name);

/// What the running fiber's proof so far rests on that is neither true nor false: a list, which tabling keeps.
inline Cell delays(Machine& m) {
    const Cell* const holder = m.fiber->locals.find(Cell("$delays"_atom).bits);
    return holder != nullptr && (*holder)[0].is_list() ? (*holder)[0] : nil;
}

inline void set_delays(Machine& m, Cell list) {
    if (list != delays(m)) set_global_until_backtracking(m, "$delays"_atom, list);
}

/// A list with the names that may have a value, some perhaps twice.
Cell global_names(Machine& m);

/// Makes images of the values that only this resident fiber may have.
void save_globals(Machine& m, Fiber& resident);
bool are_globals_saved(Machine& m, Fiber& resident);

/// Lets the collector have the running fiber's copies that are out of date.
void drop_stale_globals(Machine& m);

}  // namespace cornet::detail
