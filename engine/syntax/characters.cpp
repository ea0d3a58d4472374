#include "syntax/characters.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "syntax/unicode_table.hpp"

namespace cornet::detail {
namespace {

/// The last row that starts at or before a code. The first row of each table is in ASCII.
template <class Row>
const Row& row_for(std::span<const Row> table, std::int32_t code) {
    return *std::prev(
        std::ranges::upper_bound(table, code, {}, [](const Row& row) -> std::int32_t { return row.first; }));
}

unicode::Kind unicode_kind(std::int32_t code) {
    return code < 0 ? unicode::Kind::other : row_for<unicode::Run>(unicode::runs, code).kind;
}

std::int32_t shifted(std::span<const unicode::Shift> table, std::int32_t code) {
    const unicode::Shift& shift = row_for(table, code);
    return code <= shift.last && (code - shift.first) % shift.step == 0 ? code + shift.distance : code;
}

}  // namespace

CharClass classify_unicode(std::int32_t code) {
    using enum CharClass;
    static constexpr std::array of_kind{lower, lower, upper, mark, symbol, solo, layout, other};
    return of_kind[static_cast<std::size_t>(unicode_kind(code))];
}

bool is_small_letter(std::int32_t code) {
    return code < 0x80 ? code >= 'a' && code <= 'z' : unicode_kind(code) == unicode::Kind::small;
}

std::int32_t to_upper_unicode(std::int32_t code) { return shifted(unicode::to_capital, code); }
std::int32_t to_lower_unicode(std::int32_t code) { return shifted(unicode::to_small, code); }

CharClass classify_first(std::string_view text) { return classify(take_utf8(text)); }

}  // namespace cornet::detail
