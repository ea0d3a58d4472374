// The engine's calls to Python: host predicates, the standard streams and progress reports.
#pragma once

#include "keeper.hpp"

namespace cornet::python {

/// `predicate` is a Predicate of _predicates.py.
detail::host::Definition definition_of(py::handle predicate);

/// Gives the result of a call that the event loop has made, or else its exception.
void settle(const Pending& pending, Keeper& keeper, py::handle result, py::handle exception);

/// Connects the standard output and the errors to the methods of the keeper's owner.
void connect_output(Engine& engine, const Weak& owner);
void connect_input(Engine& engine, const Weak& owner);

/// Lets Ctrl-C stop rules that run in the main thread, and calls the owner back if `reports`.
void connect_progress(Engine& engine, const Weak& owner, double interval, bool reports);

/// Is set by the package, when it is imported and after a fork.
inline std::atomic<unsigned long> main_thread;

}  // namespace cornet::python
