// base/ holds what every other folder needs and that knows nothing of Prolog terms: memory, fuel, errors, flags, text
// and one hash table.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace cornet::detail {

class Number;

/// Whatever goes wrong in the engine. It is thrown, or else passed up as a status: see term/error.hpp. Either way it
/// gets no further than the machine's door, where Machine::raise turns it into a ball and a place to go on.
struct Fault {
    enum class Kind {
        term,            ///< error(Formal, Context), from code that can build terms: see term/error.hpp
        type,            ///< type_error(what, number)
        evaluation,      ///< evaluation_error(what)
        representation,  ///< representation_error(what)
        resource,        ///< resource_error(what)
        syntax,          ///< `what` is wrong at the byte `amount`. The reader makes it a term with a line and column
        memory,          ///< `amount` more bytes do not fit
        effect,          ///< a rehearsal has come to one, and `what` is the ball
        time,
        inferences,
        stop,
    };

    /// Who set a limit, which decides who may catch its end.
    enum class Owner {
        rules,   ///< those of the running fiber
        caller,  ///< those of a fiber that waits for this one
        host,
    };

    Kind kind;
    const char* what = "";
    std::size_t amount = 0;
    Owner owner = Owner::host;
    std::shared_ptr<const Number> number = {};
    std::uint64_t formal = 0;   ///< a cell
    std::uint64_t context = 0;  ///< a cell, or 0 for context(Builtin, message)
    std::string message = {};

    [[nodiscard]] bool is_limit() const { return kind >= Kind::time; }

    /// For a handler that deals with one kind only.
    void rethrow_unless(Kind handled) const {
        if (kind != handled) throw;
    }
};

[[noreturn]] void throw_fault(Fault::Kind kind, const char* what, std::size_t amount = 0);

[[noreturn]] inline void resource_error(const char* what) { throw_fault(Fault::Kind::resource, what); }
[[noreturn]] inline void evaluation_error(const char* what) { throw_fault(Fault::Kind::evaluation, what); }
[[noreturn]] inline void representation_error(const char* what) { throw_fault(Fault::Kind::representation, what); }
[[noreturn]] inline void out_of_memory(std::size_t wanted = 0) { throw_fault(Fault::Kind::memory, "", wanted); }

}  // namespace cornet::detail
