// The C API's host predicates and other callbacks.
#include <atomic>

#include "api/c_handles.hpp"

using namespace cornet;
using namespace cornet::detail::host;

struct cornet_call {
    /// A Later whose outputs are counted only at run time.
    struct Promise : AnyLater {
        using AnyLater::deferred;
        using AnyLater::set_outputs;
    };

    Inputs inputs;
    void* state = nullptr;
    std::shared_ptr<void*> shared_state = {};  ///< in its place, for the solutions of one goal
    std::vector<std::optional<Term>> outputs = {};
    std::optional<Term> ball = {};
    Engine* caller = nullptr;  ///< while the callback runs
    std::optional<cornet_engine> lent = {};

    // For one that may be finished later.
    std::optional<Promise> promise = {};
    std::vector<Term> kept_inputs = {};
    std::atomic<int> holders = 0;  ///< `start` and cornet_call_finish, which may return in either order
};

namespace {

void check(cornet_status status) {
    if (status < 0) throw CallbackFailure{status};
}

cornet_status call_back(cornet_predicate predicate, void* data, Engine& engine, cornet_call& call) {
    call.caller = &engine;
    const cornet_status status = predicate(data, &call);
    call.caller = nullptr;
    call.lent.reset();
    return status;
}

bool deliver(const cornet_call& call, cornet_status status, Outputs outputs) {
    if (call.ball) throw Error(*call.ball, "A host predicate raised an exception");
    check(status);
    if (status != CORNET_OK) return false;
    std::ranges::transform(call.outputs, outputs.begin(), [](const std::optional<Term>& value) {
        if (!value) throw UsageError("A host predicate succeeded without setting all its outputs");
        return *value;
    });
    return true;
}

bool run(cornet_predicate predicate, void* data, Engine& engine, cornet_call& call, Outputs outputs) {
    call.outputs.assign(outputs.size(), std::nullopt);
    return deliver(call, call_back(predicate, data, engine, call), outputs);
}

void let_go(cornet_call* call) {
    if (--call->holders == 0) delete call;
}

using State = std::shared_ptr<void*>;

State new_state(void (*release)(void* state)) {
    return {new void*(), [release](void** state) {
                if (release != nullptr && *state != nullptr) release(*state);
                delete state;
            }};
}

std::shared_ptr<Deferred> start_call(cornet_predicate start, void* data, Engine& caller, Inputs given,
                                     std::size_t outputs, const State& state) {
    const cornet_call::Promise promise;
    auto* const call = new cornet_call{.inputs = {},
                                       .shared_state = state,
                                       .outputs = std::vector<std::optional<Term>>(outputs),
                                       .promise = promise,
                                       .kept_inputs = {given.begin(), given.end()},
                                       .holders = 2};
    const std::unique_ptr<cornet_call, void (*)(cornet_call*)> held(call, let_go);
    call->inputs = call->kept_inputs;
    const cornet_status status = call_back(start, data, caller, *call);
    if (status != CORNET_PAUSED) cornet_call_finish(call, status);
    return promise.deferred();
}

std::function<void(std::string_view)> writer(cornet_writer write, void* data) {
    if (write == nullptr) return nullptr;
    return [=](std::string_view bytes) { check(write(data, bytes.data(), bytes.size())); };
}

}  // namespace

cornet_status cornet_define(cornet_engine* engine, cornet_text name, size_t inputs, size_t outputs,
                            cornet_predicate predicate, void* data) {
    const auto call_once = [=](Engine& caller, Inputs given, Outputs wanted) {
        cornet_call call{given};
        return run(predicate, data, caller, call, wanted);
    };
    return with_engine(engine, [&](Engine& own) {
        required(predicate);
        (own.*Engines::install)(view_of(name), {.inputs = inputs, .outputs = outputs, .call = call_once});
    });
}

cornet_status cornet_define_many(cornet_engine* engine, cornet_text name, size_t inputs, size_t outputs,
                                 cornet_predicate next, void (*release)(void* state), void* data) {
    const auto enumerate = [=](Engine& caller, Inputs given) -> Solutions {
        return [=, &caller, state = new_state(release)](Outputs wanted) {
            cornet_call call{.inputs = given, .shared_state = state};
            return run(next, data, caller, call, wanted);
        };
    };
    return with_engine(engine, [&](Engine& own) {
        required(next);
        (own.*Engines::install)(view_of(name), {.inputs = inputs, .outputs = outputs, .enumerate = enumerate});
    });
}

cornet_status cornet_define_later(cornet_engine* engine, cornet_text name, size_t inputs, size_t outputs,
                                  cornet_predicate start, void* data) {
    const auto begin = [=](Engine& caller, Inputs given) {
        return start_call(start, data, caller, given, outputs, {});
    };
    return with_engine(engine, [&](Engine& own) {
        required(start);
        (own.*Engines::install)(view_of(name), {.inputs = inputs, .outputs = outputs, .start = begin});
    });
}

cornet_status cornet_define_many_later(cornet_engine* engine, cornet_text name, size_t inputs, size_t outputs,
                                       cornet_predicate next, void (*release)(void* state), void* data) {
    const auto enumerate = [=](Engine& caller, Inputs given) -> LaterSolutions {
        return
            [=, &caller, state = new_state(release)] { return start_call(next, data, caller, given, outputs, state); };
    };
    return with_engine(engine, [&](Engine& own) {
        required(next);
        (own.*Engines::install)(view_of(name), {.inputs = inputs, .outputs = outputs, .enumerate_later = enumerate});
    });
}

cornet_status cornet_call_finish(cornet_call* call, cornet_status status) {
    if (call == nullptr || !call->promise) return CORNET_USAGE_ERROR;
    const cornet_call::Promise& promise = *call->promise;
    const cornet_status finished = guarded(nullptr, [&] {
        std::vector<Term> outputs(call->outputs.size());
        bool succeeds = false;
        try {
            succeeds = deliver(*call, status, outputs);
        } catch (...) {
            return promise.set_error(std::current_exception());
        }
        promise.set_outputs(succeeds, std::move(outputs));
    });
    if (finished != CORNET_USAGE_ERROR) let_go(call);  // or else it had been finished before
    return finished;
}

cornet_engine* cornet_call_engine(cornet_call* call) {
    if (call == nullptr || call->caller == nullptr) return nullptr;
    if (!call->lent) guarded(nullptr, [&] { call->lent = cornet_engine{Engines::another_for(*call->caller)}; });
    return call->lent ? &*call->lent : nullptr;
}

const cornet_term* cornet_call_input(const cornet_call* call, size_t index) {
    return call != nullptr && index < call->inputs.size() ? lend(call->inputs[index]) : nullptr;
}

cornet_status cornet_call_output(cornet_call* call, size_t index, cornet_term* value) {
    const Taken taken(&value, 1);
    if (call == nullptr || value == nullptr || index >= call->outputs.size()) return CORNET_USAGE_ERROR;
    call->outputs[index] = borrow(value);
    return CORNET_OK;
}

cornet_status cornet_call_raise(cornet_call* call, cornet_term* ball) {
    const Taken taken(&ball, 1);
    if (call == nullptr || ball == nullptr) return CORNET_USAGE_ERROR;
    call->ball = borrow(ball);
    return CORNET_ERROR;
}

cornet_status cornet_call_refuse(cornet_call* call, size_t index, cornet_text expected) {
    if (cornet_call_input(call, index) == nullptr) return CORNET_USAGE_ERROR;
    return guarded(nullptr, [&] {
        call->ball = in_argument(ConversionError(view_of(expected), call->inputs[index]), index).term();
        return CORNET_ERROR;
    });
}

void** cornet_call_state(cornet_call* call) {
    if (call == nullptr) return nullptr;
    return call->shared_state != nullptr ? call->shared_state.get() : &call->state;
}

cornet_status cornet_on_progress(cornet_engine* engine, double seconds, cornet_progress report, void* data) {
    return with_engine(engine, [&](Engine& own) {
        const std::function<void()> callback = [=] { check(report(data)); };
        own.on_progress(std::chrono::duration<double>(seconds), report != nullptr ? callback : nullptr);
    });
}

cornet_status cornet_redirect_output(cornet_engine* engine, cornet_writer write, void* data) {
    return with_engine(engine, [&](Engine& own) { own.redirect_output(writer(write, data)); });
}

cornet_status cornet_redirect_errors(cornet_engine* engine, cornet_writer write, void* data) {
    return with_engine(engine, [&](Engine& own) { own.redirect_errors(writer(write, data)); });
}

cornet_status cornet_redirect_input(cornet_engine* engine, cornet_reader read, void* data) {
    return with_engine(engine, [&](Engine& own) {
        const std::function<std::string()> callback = [=] {
            std::array<char, 4096> bytes{};
            size_t size = bytes.size();
            check(read(data, bytes.data(), &size));
            return std::string(bytes.data(), std::min(size, bytes.size()));
        };
        own.redirect_input(read != nullptr ? callback : nullptr);
    });
}
