// What the C API's handles are, and how exceptions become statuses. The C API is written on the C++ one.
#pragma once

#include <cstring>

#include "api/engines.hpp"
#include "cornet/cornet.h"
#include "cornet/cornet.hpp"

namespace cornet::detail::host {

/// What the last call on an engine has to say. Its queries share it.
struct Report {
    std::string error_text;
    std::vector<Message> messages;
};

/// Carries the status of a failed callback through the engine.
struct CallbackFailure {
    cornet_status status;
};

/// Called in a handler: the status for the exception, which is described in `report` if there is one.
cornet_status status_of_exception(Report* report) noexcept;

/// Runs `work`, which returns a status or nothing.
template <class Work>
cornet_status guarded(Report* report, Work work) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            return guarded(report, [&] { return work(), CORNET_OK; });
        } else {
            const cornet_status status = work();
            if (report != nullptr) *report = {};
            return status;
        }
    } catch (...) {
        return status_of_exception(report);
    }
}

template <class T>
T& required(T* pointer) {
    if (pointer == nullptr) throw UsageError("A pointer is null");
    return *pointer;
}

inline std::string_view view_of(cornet_text text) {
    return text.size == 0 ? std::string_view() : std::string_view(&required(text.data), text.size);
}
inline cornet_text text_of(std::string_view text) { return {text.data(), text.size()}; }

/// A cornet_term is a Term.
inline const cornet_term* lend(const Term& term) { return reinterpret_cast<const cornet_term*>(&term); }
inline const Term& borrow(const cornet_term* term) { return required(reinterpret_cast<const Term*>(term)); }

/// The terms that a caller has handed over. They are freed even if the call fails before it looks at them.
class Taken {
public:
    Taken(cornet_term* const* terms, std::size_t count) : terms_(terms), count_(count) {}
    ~Taken() {
        for (std::size_t i = 0; terms_ != nullptr && i < count_; ++i) cornet_term_free(terms_[i]);
    }
    Taken(const Taken&) = delete;
    Taken& operator=(const Taken&) = delete;

    [[nodiscard]] std::vector<Term> values() const {
        std::vector<Term> values;
        for (std::size_t i = 0; i < count_; ++i) values.push_back(borrow((&required(terms_))[i]));
        return values;
    }

private:
    cornet_term* const* terms_;
    std::size_t count_;
};

/// The caller's struct may be from an older or a newer version of the header.
template <class Struct>
Struct read_sized(const Struct* given) {
    Struct whole{};
    if (given == nullptr) return whole;
    if (given->size < sizeof given->size) throw UsageError("A struct's size is not set");
    std::memcpy(&whole, given, std::min(given->size, sizeof whole));
    return whole;
}

template <class Struct>
void write_sized(Struct* wanted, Struct whole) {
    whole.size = read_sized(&required(wanted)).size;
    std::memcpy(wanted, &whole, std::min(whole.size, sizeof whole));
}

}  // namespace cornet::detail::host

struct cornet_engine {
    cornet::Engine engine;
    std::shared_ptr<cornet::detail::host::Report> report = std::make_shared<cornet::detail::host::Report>();
};

namespace cornet::detail::host {

/// Runs `work(engine)`.
template <class Work>
cornet_status with_engine(cornet_engine* handle, Work work) noexcept {
    if (handle == nullptr) return CORNET_USAGE_ERROR;
    const std::shared_ptr<Report> report = handle->report;
    return guarded(report.get(), [&] { return work(handle->engine); });
}

}  // namespace cornet::detail::host
