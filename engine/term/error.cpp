#include "term/error.hpp"

namespace cornet::detail {

void instantiation_error(Store& store) { throw TermError{store.atom("instantiation_error")}; }

void uninstantiation_error(Store& store, Cell culprit) {
    throw TermError{store.compound("uninstantiation_error", {culprit})};
}

void type_error(Store& store, std::string_view type, Cell culprit) {
    if (culprit.deref().is_variable()) instantiation_error(store);
    throw TermError{store.compound("type_error", {store.atom(type), culprit})};
}

void domain_error(Store& store, std::string_view domain, Cell culprit) {
    if (culprit.deref().is_variable()) instantiation_error(store);
    throw TermError{store.compound("domain_error", {store.atom(domain), culprit})};
}

void existence_error(Store& store, std::string_view kind, Cell culprit, std::string message) {
    throw TermError{store.compound("existence_error", {store.atom(kind), culprit}), std::move(message)};
}

void permission_error(Store& store, std::string_view action, std::string_view kind, Cell culprit, std::string message) {
    throw TermError{store.compound("permission_error", {store.atom(action), store.atom(kind), culprit}),
                    std::move(message)};
}

}  // namespace cornet::detail
