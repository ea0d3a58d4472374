#include "syntax/characters.hpp"

#include <utf8proc.h>

#include "base/text.hpp"

namespace cornet::detail {

CharClass classify_unicode(std::int32_t code) {
    if (code < 0) return CharClass::other;
    const utf8proc_category_t category = utf8proc_category(code);
    switch (category) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LT: return CharClass::upper;
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_NL: return CharClass::lower;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ND:
    case UTF8PROC_CATEGORY_PC: return CharClass::mark;
    case UTF8PROC_CATEGORY_ME:
    case UTF8PROC_CATEGORY_NO: return CharClass::solo;
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP: return CharClass::layout;
    default:
        const bool is_sign = category >= UTF8PROC_CATEGORY_PD && category <= UTF8PROC_CATEGORY_SO;
        return is_sign ? CharClass::symbol : CharClass::other;
    }
}

std::int32_t to_upper_unicode(std::int32_t code) {
    constexpr std::int32_t sharp_s = 0xDF;  // whose capital is SS, though utf8proc has one character for it
    return code == sharp_s ? code : utf8proc_toupper(code);
}

std::int32_t to_lower_unicode(std::int32_t code) { return utf8proc_tolower(code); }

CharClass classify_first(std::string_view text) { return classify(take_utf8(text)); }

}  // namespace cornet::detail
