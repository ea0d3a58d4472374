#include "term/error.hpp"

namespace cornet::detail {

Refusal refuse(Store& store, Cell formal, std::string_view message, Cell context) {
    CORNET_ASSERT(!store.refusal);
    store.refusal = {
        .kind = Fault::Kind::term, .formal = formal.bits, .context = context.bits, .message = std::string(message)};
    return {&store};
}

void throw_now(Refusal refusal) { throw refusal.store->take_refusal(); }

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

Refusal instantiation_error(Store& store) { return refuse(store, store.atom("instantiation_error")); }

Refusal uninstantiation_error(Store& store, Cell culprit) {
    return refuse(store, store.compound("uninstantiation_error", {culprit}));
}

Refusal type_error(Store& store, std::string_view type, Cell culprit) {
    if (culprit.deref().is_variable()) return instantiation_error(store);
    return refuse(store, store.compound("type_error", {store.atom(type), culprit}));
}

Refusal domain_error(Store& store, std::string_view domain, Cell culprit) {
    if (culprit.deref().is_variable()) return instantiation_error(store);
    return refuse(store, store.compound("domain_error", {store.atom(domain), culprit}));
}

Refusal existence_error(Store& store, std::string_view kind, Cell culprit, std::string_view message) {
    return refuse(store, store.compound("existence_error", {store.atom(kind), culprit}), message);
}

Refusal permission_error(Store& store, std::string_view action, std::string_view kind, Cell culprit,
                         std::string_view message) {
    return refuse(store, store.compound("permission_error", {store.atom(action), store.atom(kind), culprit}), message);
}

}  // namespace cornet::detail
