// Results that a host predicate does not have yet.
#pragma once

#include <exception>

#include "cornet/rows.hpp"

namespace cornet {

namespace detail::host {
class Deferred;
template <class Signature>
class Adapter;
}  // namespace detail::host

/// What every Later has. If the last copy of one goes before it is set, the call ends in a UsageError.
class CORNET_API AnyLater {
public:
    /// As if the callable had thrown it.
    void set_error(std::exception_ptr error) const;
    template <std::derived_from<std::exception> Exception>
    void set_error(const Exception& error) const {
        set_error(std::make_exception_ptr(error));
    }

protected:
    template <class Signature>
    friend class detail::host::Adapter;

    AnyLater();
    void set_outputs(bool succeeds, std::vector<Term> outputs) const;
    [[nodiscard]] std::shared_ptr<detail::host::Deferred> deferred() const;

private:
    std::shared_ptr<detail::host::Deferred> deferred_;  // counts only the host's copies
};

/// A host predicate returns one to suspend its query, and keeps a copy. The query can go on once that has been given a
/// result or an error, which any thread may do, once. T is whatever else a callable may return, but for a range.
template <class T = void>
class Later : public AnyLater {
    static_assert(!detail::host::Sequence<T>, "To return a list, wrap it in a Term");

public:
    void set() const requires std::is_void_v<T> { set_outputs(true, {}); }

    template <std::same_as<T> Value = T>
    void set(const std::type_identity_t<Value>& value) const {
        std::vector<Term> outputs(detail::host::Yield<T>::width);
        const bool succeeds = detail::host::Yield<T>::deliver(value, outputs);
        set_outputs(succeeds, std::move(outputs));
    }
};

}  // namespace cornet
