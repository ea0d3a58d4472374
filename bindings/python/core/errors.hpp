// The engine's errors and messages, for _errors.py to put in its classes.
#pragma once

#include "cornet/error.hpp"
#include "interpreter.hpp"

namespace cornet::python {

py::list list_of(const std::vector<Message>& messages);

/// Sets Python's error to one of the engine's, or to what a callback has raised. Throws any other exception again.
void translate(std::exception_ptr thrown);

}  // namespace cornet::python
