#include "api/deferred.hpp"

namespace cornet::detail::host {

bool Deferred::settle(bool succeeds, std::vector<Term> outputs, std::exception_ptr error) {
    std::unique_lock lock(mutex_);
    if (is_settled_) return false;
    succeeds_ = succeeds;
    outputs_ = std::move(outputs);
    error_ = std::move(error);
    is_settled_ = true;
    const std::vector<std::weak_ptr<Wake>> waiting = std::move(waiting_);
    lock.unlock();  // since waking a query may run it
    for (const std::weak_ptr<Wake>& each : waiting) {
        if (const std::shared_ptr<Wake> wake = each.lock()) (*wake)();
    }
    return true;
}

bool Deferred::deliver(Outputs outputs) const {
    if (error_) std::rethrow_exception(error_);
    if (succeeds_) std::ranges::copy(outputs_, outputs.begin());
    return succeeds_;
}

void Deferred::then(const std::shared_ptr<Wake>& wake) {
    std::unique_lock lock(mutex_);
    if (is_settled_) {
        lock.unlock();
        return (*wake)();
    }
    if (waiting_.size() == waiting_.capacity())
        std::erase_if(waiting_, [](const auto& each) { return each.expired(); });
    waiting_.push_back(wake);
}

}  // namespace cornet::detail::host

namespace cornet {

using detail::host::Deferred;

/// The host's copies share a second count, whose end settles the result if they have not.
AnyLater::AnyLater() {
    const auto shared = std::make_shared<Deferred>();
    deferred_.reset(shared.get(), [shared](Deferred* /*result*/) {
        try {
            if (!shared->is_settled())
                shared->settle(false, {},
                               std::make_exception_ptr(UsageError("A Later was destroyed before it was set")));
        } catch (...) {  // NOLINT(bugprone-empty-catch): from the host's `wake`, and there is nobody to tell
        }
    });
}

void AnyLater::set_outputs(bool succeeds, std::vector<Term> outputs) const {
    if (!deferred()->settle(succeeds, std::move(outputs), nullptr)) throw UsageError("The Later has been set already");
}

void AnyLater::set_error(std::exception_ptr error) const {
    if (!error) throw UsageError("A null pointer was given for an error");
    if (!deferred()->settle(false, {}, std::move(error))) throw UsageError("The Later has been set already");
}

std::shared_ptr<Deferred> AnyLater::deferred() const {
    if (deferred_ == nullptr) throw UsageError("The Later has been moved from");
    return deferred_->shared_from_this();
}

}  // namespace cornet
