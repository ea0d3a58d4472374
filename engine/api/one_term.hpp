// A host's text, be it a query or a value, holds exactly one term.
#pragma once

#include "syntax/reader.hpp"
#include "term/error.hpp"

namespace cornet::detail::host {

/// `read` takes the first term of a text, as read_text does. No term, or a second one, is a syntax error.
template <class Read>
Reading read_one_term(Store& store, std::string_view text, Read read) {
    const auto is_blank = [&](const Reading& reading, std::string_view source) {
        return reading.term == "end_of_file"_atom && source.find("end_of_file") == std::string_view::npos;
    };
    const auto reject = [&](std::string_view why) {
        throw_now(refuse(store, store.compound("syntax_error", {store.atom(why)})));
    };
    Reading reading = read(text);
    if (is_blank(reading, text)) reject("term_expected");
    const std::string_view rest = text.substr(reading.end);
    if (!is_blank(read(rest), rest)) reject("end_of_text_expected");
    return reading;
}

}  // namespace cornet::detail::host
