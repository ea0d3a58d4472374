// The Prolog flags that C++ code reads. All others live in the Prolog library.
#pragma once

#include <cstddef>
#include <limits>

namespace cornet::detail {

/// What a quoted literal reads as.
enum class Quoted { codes, chars, atom, string };

/// What a call to an undefined predicate does.
enum class Unknown { error, warning, fail };

/// What unification does about a variable that occurs in its own value.
enum class OccursCheck { none, fail, error };

struct Flags {
    bool iso = false;
    bool prefer_rationals = false;
    bool char_conversion = false;
    bool character_escapes = true;
    bool var_prefix = false;      ///< only `_` starts a variable
    bool internal_names = false;  ///< the text is the embedded library's: see term/known_atoms.hpp
    Quoted double_quotes = Quoted::string;
    Quoted back_quotes = Quoted::codes;
    Unknown unknown = Unknown::error;
    OccursCheck occurs_check = OccursCheck::none;
    std::size_t table_space = std::numeric_limits<std::size_t>::max();  ///< the most that complete tables may take
};

}  // namespace cornet::detail
