#pragma once

#include "builtins/builtin.hpp"

namespace cornet::detail {

/// What library(clpfd) is built on.
Builtins fd_builtins();

}  // namespace cornet::detail
