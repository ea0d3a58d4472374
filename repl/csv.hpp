#pragma once

#include <cornet/cornet.hpp>

namespace repl {

/// The names of a query's variables as a line of CSV, without its end.
std::string csv_header(cornet::Engine& engine, const std::string& query);

/// An answer as such a line. Throws cornet::Error if it is undefined or has constraints, which a row cannot show.
std::string to_csv(const cornet::Answer& answer);

}  // namespace repl
