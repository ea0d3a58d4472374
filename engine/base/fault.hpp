// base/ holds what every other folder needs and that knows nothing of Prolog terms: the memory account, fuel,
// flags, text and one hash table.
#pragma once

namespace cornet::detail {

/// An error raised where terms cannot be built. The machine turns it into error(kind(what), _).
struct Fault {
    const char* kind;
    const char* what;
};

[[noreturn]] inline void resource_error(const char* what) { throw Fault{"resource_error", what}; }
[[noreturn]] inline void evaluation_error(const char* what) { throw Fault{"evaluation_error", what}; }
[[noreturn]] inline void representation_error(const char* what) { throw Fault{"representation_error", what}; }

}  // namespace cornet::detail
