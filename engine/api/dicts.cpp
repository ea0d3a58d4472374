// The host's dicts and JSON. A dict is the same compound term as in the engine: see term/dict.hpp.
#include <algorithm>

#include "api/scratch_store.hpp"
#include "cornet/convert.hpp"

#ifdef CORNET_DATA
#include "data/json.hpp"
#endif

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

#ifdef CORNET_DATA

Term Term::from_json(detail::host::Chars text) {
    using namespace detail;
    return host::with_store([&](Store& store, const Operators& /*operators*/) {
        Stream stream(store, 0, std::make_unique<MemoryDevice>(store.account, text), Mode::read);
        if (const Cell value = read_json(store, stream, JsonForm(store), true)) return host::Exporter(store)(value);
        const Fault fault = store.take_refusal();
        const Term formal = host::Exporter(store)(Cell(fault.formal));
        const auto place = [&](std::size_t i) { return static_cast<std::size_t>(Cell(fault.context)[i].as_integer()); };
        const std::string cause = formal.name() == "duplicate_key" ? "the key " + formal[0].to_string() + " comes twice"
                                                                   : formal[0][0].as<std::string>();
        const std::string where = " (line " + std::to_string(place(1)) + ", column " + std::to_string(place(2)) + ")";
        throw Error(compound("error", {formal, variable()}), "Bad JSON: " + cause + where, {{}, place(1), place(2)});
    });
}

std::string Term::to_json() const {
    using namespace detail;
    return host::with_store([&](Store& store, const Operators& /*operators*/) {
        detail::String text(&store.account);
        if (write_json(store, text, host::Importer(store)(*this), JsonForm(store), {})) return std::string(text);
        const Term formal = host::Exporter(store)(Cell(store.take_refusal().formal));
        throw formal.arity() == 2 ? ConversionError(formal[0].name(), formal[1])
                                  : ConversionError("json_term", variable());
    });
}

#else

Term Term::from_json(detail::host::Chars /*text*/) { throw UsageError("This build of Cornet has no JSON"); }
std::string Term::to_json() const { throw UsageError("This build of Cornet has no JSON"); }

#endif

}  // namespace cornet
