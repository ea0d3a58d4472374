// Everything that Cornet throws derives from Error.
#pragma once

#include <optional>
#include <stdexcept>

#include "cornet/term.hpp"

namespace cornet {

/// A place in a text. Lines and columns count from 1, and are 0 where they are not known.
struct SourcePosition {
    std::string file;
    std::size_t line = 0;
    std::size_t column = 0;
};

/// A warning or an error from loading.
struct Message {
    enum class Severity { warning, error };

    Severity severity;
    Term term;
    SourcePosition position;
    std::string text;
};

/// A Prolog exception. A host predicate throws one to raise `term` in the rules, which may catch it.
class CORNET_API Error : public std::runtime_error {
public:
    explicit Error(const Term& term);
    Error(Term term, const std::string& text, SourcePosition position = {});

    [[nodiscard]] const Term& term() const noexcept { return term_; }
    [[nodiscard]] const SourcePosition& position() const noexcept { return position_; }

private:
    Term term_;
    SourcePosition position_;
};

/// A text had errors. Its other clauses are loaded, unless a transaction takes them back. The term and position are
/// those of the first error.
class CORNET_API LoadError : public Error {
public:
    LoadError(const Error& first, std::vector<Message> messages) : Error(first), messages_(std::move(messages)) {}

    /// All the errors and warnings, in order.
    [[nodiscard]] const std::vector<Message>& messages() const noexcept { return messages_; }

private:
    std::vector<Message> messages_;
};

/// A term is not of the type that was asked for.
class CORNET_API ConversionError : public Error {
public:
    /// error(type_error(Expected, Found), _), or an instantiation error if `found` is a variable.
    ConversionError(std::string_view expected, const Term& found);
    explicit ConversionError(const Error& details) : Error(details) {}
};

/// A budget ran out.
class CORNET_API BudgetError : public Error {
public:
    enum class Resource { time, inferences, memory };

    explicit BudgetError(Resource resource);
    BudgetError(Resource resource, const Error& details) : Error(details), resource_(resource) {}

    [[nodiscard]] Resource resource() const noexcept { return resource_; }

private:
    Resource resource_;
};

/// The host called Engine::stop.
class CORNET_API StopError : public Error {
public:
    StopError();
};

/// The rules called halt. The process and the engine carry on.
class CORNET_API HaltError : public Error {
public:
    explicit HaltError(int status);

    [[nodiscard]] int status() const noexcept { return status_; }

private:
    int status_;
};

/// The host broke a rule of this API.
class CORNET_API UsageError : public Error {
public:
    explicit UsageError(const std::string& text);
};

}  // namespace cornet
