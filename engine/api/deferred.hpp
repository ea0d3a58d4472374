// What stands behind a Later: the result of one call to the host, which any thread may give.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "cornet/later.hpp"

namespace cornet::detail::host {

class Deferred : public std::enable_shared_from_this<Deferred> {
public:
    using Wake = std::function<void()>;

    /// False if it was settled already.
    bool settle(bool succeeds, std::vector<Term> outputs, std::exception_ptr error);
    [[nodiscard]] bool is_settled() const { return is_settled_; }

    /// Once it is settled: fills in the outputs, fails or throws, as a callable would have.
    [[nodiscard]] bool deliver(Outputs outputs) const;

    /// Calls `wake` when it is settled, unless that has been destroyed by then. Several queries may wait for one
    /// result.
    void then(const std::shared_ptr<Wake>& wake);

private:
    std::mutex mutex_;
    std::atomic<bool> is_settled_ = false;  ///< after which the next three never change
    bool succeeds_ = false;
    std::vector<Term> outputs_;
    std::exception_ptr error_;
    std::vector<std::weak_ptr<Wake>> waiting_;
};

}  // namespace cornet::detail::host
