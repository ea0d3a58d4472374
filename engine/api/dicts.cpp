// The host's dicts. A dict is the same compound term as in the engine: see term/dict.hpp.
#include <algorithm>

#include "api/terms.hpp"
#include "cornet/convert.hpp"

namespace cornet {
namespace {

const Term& checked_dict(const Term& term) {
    if (!term.is_dict()) throw ConversionError("dict", term);
    return term;
}

}  // namespace

Term Term::dict(const Term& tag, std::vector<std::pair<Term, Term>> entries) {
    for (const auto& [key, value] : entries) {
        const bool is_atom = key.kind() == Kind::atom && !detail::host::is_handle(key.node_);
        const bool is_small_integer = key.is_int64() && detail::Cell::fits(key.node_.integer);
        if (!is_atom && !is_small_integer) throw ConversionError("dict-key", key);
    }
    const auto key_of = &std::pair<Term, Term>::first;
    std::ranges::sort(entries, {}, key_of);
    if (const auto twice = std::ranges::adjacent_find(entries, {}, key_of); twice != entries.end()) {
        const Term error = compound("error", {compound("duplicate_key", {twice->first}), variable()});
        throw ConversionError(Error(error, "A dict cannot have the key " + twice->first.to_string() + " twice"));
    }
    std::vector<Term> parts{tag};
    for (const auto& [key, value] : entries) parts.insert(parts.end(), {key, value});
    return compound("$dict", parts);
}

bool Term::is_dict() const noexcept { return arity() % 2 == 1 && node_.text == "$dict"; }

Term Term::tag() const { return checked_dict(*this)[0]; }

std::vector<std::pair<Term, Term>> Term::entries() const {
    std::vector<std::pair<Term, Term>> entries;
    for (std::size_t i = 1; i < checked_dict(*this).arity(); i += 2) entries.emplace_back((*this)[i], (*this)[i + 1]);
    return entries;
}

std::optional<Term> Term::find(const Term& key) const {
    for (std::size_t low = 0, high = checked_dict(*this).arity() / 2; low < high;) {
        const std::size_t middle = (low + high) / 2;
        const int order = key.compare((*this)[2 * middle + 1]);
        if (order == 0) return (*this)[2 * middle + 2];
        if (order < 0) high = middle;
        if (order > 0) low = middle + 1;
    }
    return std::nullopt;
}

}  // namespace cornet
