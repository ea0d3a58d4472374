#include "term/error.hpp"

namespace cornet::detail {

void throw_error(Cell formal, std::string message, Cell context) {
    throw Fault{
        .kind = Fault::Kind::term, .formal = formal.bits, .context = context.bits, .message = std::move(message)};
}

Cell formal_of(Store& store, const Fault& fault) {
    using enum Fault::Kind;
    CORNET_ASSERT(!fault.is_limit() && fault.kind != effect);
    if (fault.kind == term) return Cell(fault.formal);
    const Cell what = store.atom(fault.kind == memory ? "memory" : fault.what);
    switch (fault.kind) {
    case type: return store.compound("type_error", {what, store.number(*fault.number)});
    case evaluation: return store.compound("evaluation_error", {what});
    case representation: return store.compound("representation_error", {what});
    case syntax: return store.compound("syntax_error", {what});
    default: return store.compound("resource_error", {what});
    }
}

void instantiation_error(Store& store) { throw_error(store.atom("instantiation_error")); }

void uninstantiation_error(Store& store, Cell culprit) {
    throw_error(store.compound("uninstantiation_error", {culprit}));
}

void type_error(Store& store, std::string_view type, Cell culprit) {
    if (culprit.deref().is_variable()) instantiation_error(store);
    throw_error(store.compound("type_error", {store.atom(type), culprit}));
}

void domain_error(Store& store, std::string_view domain, Cell culprit) {
    if (culprit.deref().is_variable()) instantiation_error(store);
    throw_error(store.compound("domain_error", {store.atom(domain), culprit}));
}

void existence_error(Store& store, std::string_view kind, Cell culprit, std::string message) {
    throw_error(store.compound("existence_error", {store.atom(kind), culprit}), std::move(message));
}

void permission_error(Store& store, std::string_view action, std::string_view kind, Cell culprit, std::string message) {
    throw_error(store.compound("permission_error", {store.atom(action), store.atom(kind), culprit}),
                std::move(message));
}

}  // namespace cornet::detail
