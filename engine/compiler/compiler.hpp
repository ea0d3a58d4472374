// compiler/ turns clauses into bytecode.
//
// selection.cpp chooses among a predicate's clauses, and avoids choice points where it can. goals.cpp compiles one
// clause's body, terms.cpp its unifications and arguments, and tests.cpp its type tests and arithmetic. The compiler
// recurses only to a fixed depth: a larger term is copied from an image, and a deeper body is interpreted.
#pragma once

#include "database/database.hpp"

namespace cornet::detail {

/// Whether a predicate is compiled as a whole. Otherwise calls scan its clauses, and rules are compiled one by one.
bool is_compiled_whole(const Predicate& predicate);

/// `sample` is the arguments of a typical call. It hints at which are inputs, and changes no answers.
Owned<Code> compile_predicate(Store& store, Database& database, Predicate& predicate, std::span<const Cell> sample);

/// The slots that a scan keeps after the arguments. The first is the clause's cut barrier.
constexpr std::uint32_t scan_slots = 4;

Owned<Code> compile_rule(Store& store, Database& database, Predicate& predicate, const Clause& clause);

}  // namespace cornet::detail
