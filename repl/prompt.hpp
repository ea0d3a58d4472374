#pragma once

#include <cornet/cornet.hpp>

#include "screen.hpp"

namespace repl {

/// The files that were named, about which the banner may have something to say. Nothing for no banner.
using Banner = std::optional<std::vector<std::string>>;

/// Reads and answers queries until the input ends. Lets cornet::HaltError through.
void run_prompt(cornet::Engine& engine, const cornet::Budget& each_query, const Banner& banner, bool rules_may_read);

/// The answers to a query as the prompt shows them, each as the variable Text.
cornet::Query worded_answers(cornet::Engine& engine, const std::string& query, const cornet::Budget& budget,
                             std::optional<Window> size = {});

/// An answer's text with its full stop.
std::string with_full_stop(std::string_view text);

/// Ends the line of output that the rules have begun, if any.
void finish_line(cornet::Engine& engine);

void report(const cornet::Error& error);

/// Prints where in the rules a query's error came from, and any hint.
void advise(cornet::Engine& engine, const std::string& query, const cornet::Error& error);

}  // namespace repl
