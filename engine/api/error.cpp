#include "cornet/error.hpp"

#include "cornet/convert.hpp"

namespace cornet {
namespace {

Term error_term(const Term& formal) { return Term::compound("error", {formal, Term::variable()}); }

/// A few words for a term of any size.
std::string sketch(const Term& term) {
    constexpr std::size_t longest = 80;
    if (term.kind() == Term::Kind::variable) return "an unbound variable";
    if (term.kind() == Term::Kind::handle) return "a handle of type " + std::string(term.name());
    if (term.kind() != Term::Kind::compound) {
        std::string text = term.to_string();
        return text.size() <= longest ? text : "a constant of " + std::to_string(text.size()) + " bytes";
    }
    return term.is_list() ? "a list" : "a term " + std::string(term.name()) + "/" + std::to_string(term.arity());
}

std::string name_of(BudgetError::Resource resource) {
    constexpr std::array names{"time", "inference", "memory"};
    return names.at(static_cast<std::size_t>(resource));
}

}  // namespace

Error::Error(const Term& term) : Error(term, term.to_string()) {}

Error::Error(Term term, const std::string& text, SourcePosition position)
    : std::runtime_error(text), term_(std::move(term)), position_(std::move(position)) {}

ConversionError::ConversionError(std::string_view expected, const Term& found)
    : Error(error_term(found.kind() == Term::Kind::variable ? Term("instantiation_error")
                                                            : Term::compound("type_error", {expected, found})),
            "Expected " + std::string(expected) + ", found " + sketch(found)) {}

BudgetError::BudgetError(Resource resource)
    : Error(resource == Resource::memory ? error_term(Term::compound("resource_error", {"memory"}))
                                         : Term(name_of(resource) + "_limit_exceeded"),
            resource == Resource::memory ? "Out of memory: the memory budget is spent"
                                         : "The " + name_of(resource) + " budget is spent"),
      resource_(resource) {}

StopError::StopError() : Error(Term::compound("unwind", {"stop"}), "The query was stopped") {}

HaltError::HaltError(int status)
    : Error(Term::compound("unwind", {Term::compound("halt", {status})}),
            "The rules called halt(" + std::to_string(status) + ")"),
      status_(status) {}

UsageError::UsageError(const std::string& text) : Error(error_term("usage_error"), text) {}

void Term::refuse_null_text() { throw UsageError("A null pointer was given for text"); }

}  // namespace cornet
