// The one thing that the rest of the engine knows of native/. translator.hpp has the idea.
#pragma once

#include "machine/machine.hpp"

namespace cornet::detail::native {

/// Gives a new machine its accelerator.
void install(Machine& m);

}  // namespace cornet::detail::native
