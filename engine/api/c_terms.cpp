// The C API's terms.
#include "api/c_handles.hpp"
#include "api/terms.hpp"

using namespace cornet::detail::host;
using cornet::Term;

namespace {

template <class Make>
cornet_term* made(Make make, Report* report = nullptr) noexcept {
    cornet_term* term = nullptr;
    guarded(report, [&] { term = reinterpret_cast<cornet_term*>(std::make_unique<Term>(make()).release()); });
    return term;
}

template <class Make>
cornet_term* made_or_error(cornet_term** error, Make make) {
    Report report;
    cornet_term* const term = made(make, &report);
    if (error != nullptr) *error = term == nullptr ? cornet_string(text_of(report.error_text)) : nullptr;
    return term;
}

}  // namespace

int cornet_api_version() { return CORNET_API_VERSION; }

cornet_text cornet_text_of(const char* text) { return text_of(text != nullptr ? text : ""); }

cornet_term* cornet_variable() { return made(Term::variable); }

cornet_term* cornet_integer(int64_t value) {
    return made([&] { return value; });
}

cornet_term* cornet_floating(double value) {
    return made([&] { return value; });
}

cornet_term* cornet_atom(cornet_text text) {
    return made([&] { return Term::atom(view_of(text)); });
}

cornet_term* cornet_string(cornet_text text) {
    return made([&] { return Term::string(view_of(text)); });
}

cornet_term* cornet_compound(cornet_text name, cornet_term* const* arguments, size_t arity) {
    const Taken taken(arguments, arity);
    return made([&] { return Term::compound(view_of(name), taken.values()); });
}

cornet_term* cornet_list(cornet_term* const* elements, size_t count) {
    const Taken taken(elements, count);
    return made([&] { return Term::list(taken.values()); });
}

cornet_term* cornet_dict(cornet_term* tag, cornet_term* const* keys, cornet_term* const* values, size_t count) {
    const Taken taken_tag(&tag, 1);
    const Taken taken_keys(keys, count);
    const Taken taken_values(values, count);
    return made([&] {
        const std::vector<Term> all_keys = taken_keys.values();
        std::vector<std::pair<Term, Term>> entries;
        for (const Term& value : taken_values.values()) entries.emplace_back(all_keys[entries.size()], value);
        return Term::dict(borrow(tag), std::move(entries));
    });
}

cornet_term* cornet_parse(cornet_text text) {
    return made([&] { return Term::parse(view_of(text)); });
}

cornet_term* cornet_parse_or_error(cornet_text text, cornet_term** error) {
    return made_or_error(error, [&] { return Term::parse(view_of(text)); });
}

cornet_term* cornet_from_json(cornet_text text, cornet_term** error) {
    return made_or_error(error, [&] { return Term::from_json(view_of(text)); });
}

cornet_term* cornet_handle(cornet_text type, void* object, void (*release)(void* object)) {
    return made([&] {
        const bool is_owned = release != nullptr && object != nullptr;
        std::shared_ptr<void> owner =
            is_owned ? std::shared_ptr<void>(object, release) : std::shared_ptr<void>(std::shared_ptr<void>(), object);
        return Term::handle(view_of(type), std::move(owner));
    });
}

cornet_term* cornet_term_copy(const cornet_term* term) {
    return made([&] { return borrow(term); });
}

void cornet_term_free(cornet_term* term) { delete reinterpret_cast<Term*>(term); }

cornet_kind cornet_term_kind(const cornet_term* term) {
    static_assert(static_cast<int>(Term::Kind::handle) == CORNET_HANDLE);
    return term != nullptr ? static_cast<cornet_kind>(borrow(term).kind()) : CORNET_NO_TERM;
}

cornet_status cornet_term_integer(const cornet_term* term, int64_t* value) {
    return guarded(nullptr, [&] { required(value) = borrow(term).as<int64_t>(); });
}

cornet_status cornet_term_floating(const cornet_term* term, double* value) {
    return guarded(nullptr, [&] { required(value) = borrow(term).as<double>(); });
}

cornet_term* cornet_term_numerator(const cornet_term* term) {
    return made([&] { return borrow(term).numerator(); });
}

cornet_term* cornet_term_denominator(const cornet_term* term) {
    return made([&] { return borrow(term).denominator(); });
}

cornet_status cornet_term_text(const cornet_term* term, cornet_text* text) {
    return guarded(nullptr, [&] {
        const Term& value = borrow(term);
        required(text) = text_of(value.kind() >= Term::Kind::compound ? value.name() : value.as<std::string_view>());
    });
}

size_t cornet_term_arity(const cornet_term* term) { return term != nullptr ? borrow(term).arity() : 0; }

cornet_term* cornet_term_argument(const cornet_term* term, size_t index) {
    return made([&] { return borrow(term)[index]; });
}

bool cornet_term_is_list(const cornet_term* term) { return term != nullptr && borrow(term).is_list(); }

cornet_status cornet_term_elements(const cornet_term* term, cornet_term** elements, size_t room, size_t* count) {
    return guarded(nullptr, [&] {
        std::vector<Term> all = borrow(term).elements();
        required(count) = all.size();
        std::vector<std::unique_ptr<Term>> copies;  // so that the caller gets all of them or none
        for (Term& each : std::span(all).first(std::min(room, all.size())))
            copies.push_back(std::make_unique<Term>(std::move(each)));
        if (!copies.empty()) required(elements);
        for (std::unique_ptr<Term>& each : copies) *elements++ = reinterpret_cast<cornet_term*>(each.release());
    });
}

bool cornet_term_is_dict(const cornet_term* term) { return term != nullptr && borrow(term).is_dict(); }

cornet_term* cornet_term_tag(const cornet_term* term) {
    return made([&] { return borrow(term).tag(); });
}

cornet_term* cornet_term_entries(const cornet_term* term) {
    return made([&] { return borrow(term).entries(); });
}

cornet_term* cornet_term_find(const cornet_term* term, const cornet_term* key) {
    std::optional<Term> found;
    guarded(nullptr, [&] { found = borrow(term).find(borrow(key)); });
    return found ? cornet_term_copy(lend(*found)) : nullptr;
}

cornet_status cornet_term_object(const cornet_term* term, cornet_text type, void** object) {
    return guarded(nullptr, [&] { required(object) = borrow(term).object(view_of(type)).get(); });
}

bool cornet_term_is_cyclic(const cornet_term* term) {
    return guarded(nullptr, [&] { return borrow(term).is_cyclic() ? CORNET_OK : CORNET_NO_ANSWER; }) == CORNET_OK;
}

const void* cornet_term_identity(const cornet_term* term) {
    if (term == nullptr) return nullptr;
    const Node& node = Terms::node(borrow(term));
    return node.kind == Kind::variable || (node.kind == Kind::compound && node.shared && node.count > 0)
               ? node.arguments
               : nullptr;
}

cornet_status cornet_term_compare(const cornet_term* a, const cornet_term* b, int* order) {
    return guarded(nullptr, [&] {
        const auto found = borrow(a) <=> borrow(b);
        required(order) = std::is_lt(found) ? -1 : static_cast<int>(std::is_gt(found));
    });
}

cornet_term* cornet_term_to_string(const cornet_term* term) {
    return made([&] { return Term::string(borrow(term).to_string()); });
}

cornet_term* cornet_term_to_json(const cornet_term* term, cornet_term** error) {
    return made_or_error(error, [&] { return Term::string(borrow(term).to_json()); });
}
