// The C API's host predicates and other callbacks.
#include "api/c_handles.hpp"

using namespace cornet;
using namespace cornet::detail::host;

struct cornet_call {
    Inputs inputs;
    void* state = nullptr;
    std::vector<std::optional<Term>> outputs = {};
    std::optional<Term> ball = {};
};

namespace {

void check(cornet_status status) {
    if (status < 0) throw CallbackFailure{status};
}

bool run(cornet_predicate predicate, void* data, cornet_call& call, Outputs outputs) {
    call.outputs.assign(outputs.size(), std::nullopt);
    const cornet_status status = predicate(data, &call);
    if (call.ball) throw Error(*call.ball, "A host predicate raised an exception");
    check(status);
    if (status != CORNET_OK) return false;
    std::ranges::transform(call.outputs, outputs.begin(), [](const std::optional<Term>& value) {
        if (!value) throw UsageError("A host predicate succeeded without setting all its outputs");
        return *value;
    });
    return true;
}

std::function<void(std::string_view)> writer(cornet_writer write, void* data) {
    if (write == nullptr) return nullptr;
    return [=](std::string_view bytes) { check(write(data, bytes.data(), bytes.size())); };
}

}  // namespace

cornet_status cornet_define(cornet_engine* engine, cornet_text name, size_t inputs, size_t outputs,
                            cornet_predicate predicate, void* data) {
    const auto call_once = [=](Inputs given, Outputs wanted) {
        cornet_call call{given};
        return run(predicate, data, call, wanted);
    };
    return with_engine(engine, [&](Engine& own) {
        required(predicate);
        (own.*Engines::install)(view_of(name), {.inputs = inputs, .outputs = outputs, .call = call_once});
    });
}

cornet_status cornet_define_many(cornet_engine* engine, cornet_text name, size_t inputs, size_t outputs,
                                 cornet_predicate next, void (*release)(void* state), void* data) {
    const auto enumerate = [=](Inputs given) -> Solutions {
        const std::shared_ptr<cornet_call> call(new cornet_call{given}, [release](cornet_call* ended) {
            if (release != nullptr && ended->state != nullptr) release(ended->state);
            delete ended;
        });
        return [=](Outputs wanted) { return run(next, data, *call, wanted); };
    };
    return with_engine(engine, [&](Engine& own) {
        required(next);
        (own.*Engines::install)(view_of(name), {.inputs = inputs, .outputs = outputs, .enumerate = enumerate});
    });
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

void** cornet_call_state(cornet_call* call) { return call != nullptr ? &call->state : nullptr; }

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
