// The host's terms to and from JSON.
#include "api/scratch_store.hpp"
#include "cornet/convert.hpp"

#if CORNET_DATA
#include "data/json.hpp"
#endif

namespace cornet {

#if CORNET_DATA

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
