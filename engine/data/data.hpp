// data/ reads and writes JSON, and reads tables such as CSV.
//
// Only what runs for each character or cell is here. Options, and all that is decided about a file that is loaded as
// facts, are in the library: json.pl and system/data_files.pl.
#pragma once

#include "builtins/builtin.hpp"

namespace cornet::detail {

Builtins json_builtins();
Builtins csv_builtins();

}  // namespace cornet::detail
