// What the engine knows of Unicode, in 18 KB: the rows of unicode_table.hpp, which are in order of their codes.
#pragma once

#include <cstdint>

namespace cornet::detail::unicode {

enum class Kind : std::uint32_t { lower, small, upper, mark, symbol, solo, layout, other };

/// The characters from one code up to the next run's.
struct Run {
    std::uint32_t first : 24;
    Kind kind : 8;
};

/// Every `step`th character from `first` to `last` is `distance` from its other case.
struct Shift {
    std::int32_t first;
    std::int32_t last : 24;
    std::int32_t step : 8;
    std::int32_t distance;
};

}  // namespace cornet::detail::unicode
