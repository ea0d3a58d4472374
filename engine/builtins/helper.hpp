// A helper is a builtin that does the work of a predicate written in Prolog. Its errors name that predicate.
#pragma once

#include "builtins/builtin.hpp"

namespace cornet::detail {

/// The predicate that a helper works for.
struct Client {
    char name[24];  // NOLINT(modernize-avoid-c-arrays): a template argument cannot point to a literal
    std::uint32_t arity;
};

/// Names the client in an error about the arguments.
[[gnu::noinline]] inline void blame(Machine& m, Fault& error, const Client& client) {
    if ((error.kind != Fault::Kind::term && error.kind != Fault::Kind::type) || error.context != 0) return;
    const Cell message = error.message.empty() ? m.variable() : m.atom(error.message);
    error.context = m.compound("context"_atom, {m.indicator(m.atom(client.name) / client.arity), message}).bits;
}

template <auto function, Client client>
constexpr Builtin helper(std::string_view name) {
    constexpr auto run = [](Machine& m, const Cell* arguments) {
        constexpr Builtin plain = builtin<function>({});
        try {
            if (plain.run(m, arguments)) return true;
            if (m.refusal) blame(m, *m.refusal, client);
            return false;
        } catch (Fault& error) {
            blame(m, error, client);
            throw;
        }
    };
    return {name, builtin<function>(name).arity, run};
}

}  // namespace cornet::detail
