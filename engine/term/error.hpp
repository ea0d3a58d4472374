// The errors that hold terms. Programs catch these all the time, and unwinding the C++ stack takes microseconds, so
// they travel as a status. Making one puts it in Store::refusal, and gives a Refusal that must be passed on at once:
//
//     if (!term.is_compound()) return type_error(m, "compound", term);
//
// A builtin thereby fails. The machine sees why, adds the context, and hands the ball to catch/3. Code that is too deep
// to return, and whose errors are rare, gives the Refusal to `throw_now` instead.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "term/store.hpp"

namespace cornet::detail {

/// Stands for false, or for no cell.
struct [[nodiscard]] Refusal {
    template <std::same_as<bool> Truth>
    operator Truth() const {  // NOLINT(google-explicit-constructor)
        return false;
    }
    operator Cell() const { return Cell::none(); }  // NOLINT(google-explicit-constructor)

    Store* store;
};

[[noreturn]] void throw_now(Refusal refusal);

/// For code that has no way to return: a cell, unless it is none because of a refusal, which is then thrown.
inline Cell or_throw(Store& store, Cell result) {
    if (!result) throw_now({&store});
    return result;
}

/// A value, or else a Refusal.
template <class T>
class [[nodiscard]] Checked {
public:
    Checked(T value) : value_(std::move(value)) {}   // NOLINT(google-explicit-constructor)
    Checked(Refusal refusal) : refusal_(refusal) {}  // NOLINT(google-explicit-constructor)

    [[nodiscard]] bool is_refused() const { return !value_; }
    Refusal refusal() const { return refusal_; }

    // NOLINTBEGIN(bugprone-unchecked-optional-access): the caller has asked
    T& operator*() { return *value_; }
    T* operator->() { return &*value_; }
    // NOLINTEND(bugprone-unchecked-optional-access)

    [[gnu::always_inline]] T or_throw() && {
        if (!value_) throw_now(refusal_);
        return std::move(*value_);
    }

    /// Goes on with the value, to another that is checked.
    template <class Next>
    [[gnu::always_inline]] auto then(Next next) && -> decltype(next(std::declval<T&>())) {
        if (!value_) return refusal_;
        return next(*value_);
    }

private:
    std::optional<T> value_;
    Refusal refusal_{};
};

/// error(Formal, Context). Without a context of its own it gets context(Builtin, Message).
Refusal refuse(Store& store, Cell formal, std::string_view message = {}, Cell context = Cell::none());

/// The first argument of the error/2 that a fault stands for. It must not be a limit.
Cell formal_of(Store& store, const Fault& fault);

Refusal instantiation_error(Store& store);
Refusal uninstantiation_error(Store& store, Cell culprit);

/// These two give an instantiation error instead if the culprit is unbound.
Refusal type_error(Store& store, std::string_view type, Cell culprit);
Refusal domain_error(Store& store, std::string_view domain, Cell culprit);

Refusal existence_error(Store& store, std::string_view kind, Cell culprit, std::string_view message = {});
Refusal permission_error(Store& store, std::string_view action, std::string_view kind, Cell culprit,
                         std::string_view message = {});

}  // namespace cornet::detail
