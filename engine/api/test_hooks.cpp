// Predicates that provoke rare events, for the tests and the fuzzers. They are in the checked build alone.
#ifdef CORNET_CHECKED
#include <cstdlib>

#include "api/predicates.hpp"
#include "builtins/families.hpp"

namespace cornet::detail::host {
namespace {

// test_collect_always: collects at every call. The environment variable CORNET_COLLECT_ALWAYS does so from the start.
void collect_always(Machine& m) {
    m.collects_always = true;
    m.fuel.expire();
}

// test_check_always: looks at the limits at every step.
void check_always(Machine& m) {
    m.fuel.stride = 0;
    m.fuel.check();
}

// test_refuse_memory(+N, -Left): refuses the Nth request from now, or none for 0. Left is what remained of the last
// count.
bool refuse_memory(Machine& m, Natural n, Cell left) {
    const std::size_t remained = std::exchange(m.memory.refusal_in, n);
    m.note_paid_ends();
    return m.unify(left, m.integer(remained));
}

// test_native_bytes(-Bytes): what machine code takes, with the observations behind it. It grows as more code gets hot.
bool native_bytes(Machine& m, Cell bytes) { return m.unify(bytes, m.integer(m.memory.spent_on(Use::machine_code))); }

// test_trust: from now on, all text is read as the library's is, and may use its internal names.
void trust(Machine& m) { m.flags.internal_names = true; }

}  // namespace

void install_test_hooks(Session& session) {
    static constexpr std::array table{
        builtin<collect_always>("test_collect_always"),
        builtin<check_always>("test_check_always"),
        builtin<refuse_memory>("test_refuse_memory"),
        builtin<native_bytes>("test_native_bytes"),
        builtin<trust>("test_trust"),
    };
    install(session, table);
    if (std::getenv("CORNET_COLLECT_ALWAYS") != nullptr) collect_always(session);  // NOLINT(concurrency-mt-unsafe)
}

}  // namespace cornet::detail::host
#endif
