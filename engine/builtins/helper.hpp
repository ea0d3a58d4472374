// A helper is a builtin that does the work of a predicate written in Prolog. Its errors name that predicate.
#pragma once

#include "builtins/builtin.hpp"

namespace cornet::detail {

/// The predicate that a helper works for.
struct Client {
    char name[24];  // NOLINT(modernize-avoid-c-arrays): a template argument cannot point to a literal
    std::uint32_t arity;
};

template <auto function, Client client>
constexpr Builtin helper(std::string_view name) {
    constexpr auto run = [](Machine& m, const Cell* arguments) {
        constexpr Builtin plain = builtin<function>({});
        try {
            return plain.run(m, arguments);
        } catch (TermError& error) {
            if (error.context) throw;
            const Cell message = error.message.empty() ? m.variable() : m.atom(error.message);
            error.context = m.compound("context"_atom, {m.indicator(m.atom(client.name) / client.arity), message});
            throw;
        }
    };
    return {name, builtin<function>(name).arity, run};
}

}  // namespace cornet::detail
