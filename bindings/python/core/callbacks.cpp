#include "callbacks.hpp"

#include <boost/container/small_vector.hpp>

#include "values.hpp"

namespace cornet::python {
namespace {

using detail::host::Engines;
using detail::host::Inputs;
using detail::host::Outputs;

/// Runs Python code for the engine.
template <class Work>
auto in_python(Work work) {
    const WithGil gil;
    try {
        try {
            return work();
        } catch (const py::builtin_exception& error) {
            error.set_error();
            throw py::error_already_set();
        }
    } catch (const py::error_already_set& error) {
        if (error.trace()) PyException_SetTraceback(error.value().ptr(), error.trace().ptr());
        throw Raised{hold(error.value())};
    }
}

/// A predicate's cornet.Error is for the rules to catch. Any other exception passes them.
[[noreturn]] void throw_from_predicate(const Raised& raised, Keeper* keeper) {
    std::optional<Term> ball;
    try {
        in_python([&] {
            const py::tuple terms = call_with(package.term_to_raise, py::handle(raised.exception.get()));
            if (!terms.empty()) ball = ToProlog()(terms[0]);
            if (ball && keeper != nullptr) keeper->last_thrown.emplace(*ball, raised.exception);
        });
    } catch (const Raised&) {  // NOLINT(bugprone-empty-catch): its term is no term
    }
    if (ball) throw Error(*ball, "A Python predicate raised it");
    throw raised;
}

/// Runs a host predicate, during which Python code may use the engine.
template <class Work>
auto in_predicate(const Engine& caller, Work work) {
    const bool is_worker = Engines::held_by(caller).worker_depth > 0;
    if (Keeper::Turn::innermost == nullptr) is_in_worker_thread = is_worker;
    Keeper* const keeper = is_worker || Keeper::Turn::innermost == nullptr ? nullptr : &Keeper::Turn::innermost->keeper;
    try {
        return in_python([&] {
            try {
                release_dropped();
                auto result = work(keeper);
                if (keeper == nullptr || !keeper->roll_back_strays()) return result;
            } catch (...) {
                if (keeper != nullptr) keeper->roll_back_strays();
                throw;
            }
            throw UsageError("A predicate returned or yielded inside a transaction, which is rolled back");
        });
    } catch (const Raised& raised) {
        throw_from_predicate(raised, keeper);
    }
}

bool deliver(py::handle result, bool is_test, Outputs outputs) {
    if (outputs.empty()) return !is_test || py::bool_(py::reinterpret_borrow<py::object>(result));
    ToProlog to_prolog;
    if (outputs.size() == 1) {
        outputs[0] = to_prolog(result);
        return true;
    }
    if (!PyTuple_Check(result.ptr()) || py::len(result) != outputs.size())
        throw py::type_error("The predicate must give a tuple of " + std::to_string(outputs.size()) + " values");
    for (Py_ssize_t i = 0; Term & output : outputs) output = to_prolog(PyTuple_GET_ITEM(result.ptr(), i++));
    return true;
}

/// What every call to one predicate needs.
struct Callee {
    explicit Callee(py::handle predicate)
        : function(predicate.attr("call")),
          label(predicate.attr("label").cast<std::string>()),
          outputs(predicate.attr("outputs").cast<std::size_t>()),
          is_test(predicate.attr("is_test").cast<bool>()),
          takes_engine(predicate.attr("takes_engine").cast<bool>()) {}

    [[nodiscard]] py::object living_function() const {
        py::object found = function.get();
        if (found.is_none()) throw UsageError(label + " was called after its engine had gone");
        return found;
    }

    [[nodiscard]] py::tuple arguments(const Keeper* keeper, Inputs inputs) const {
        if (takes_engine && keeper == nullptr) throw UsageError(label + " takes an engine, and a worker has none");
        boost::container::small_vector<py::object, 8> values;
        if (takes_engine) values.push_back(keeper->owner.value().get());
        ToPython to_python;
        for (const Term& input : inputs) values.push_back(to_python(input));
        return tuple_of({values.data(), values.size()});
    }

    [[nodiscard]] py::object call(const Keeper* keeper, Inputs inputs) const {
        const py::tuple given = arguments(keeper, inputs);
        return python::call(living_function(), {&PyTuple_GET_ITEM(given.ptr(), 0), given.size()});
    }

    Weak function;
    std::string label;
    std::size_t outputs;
    bool is_test;
    bool takes_engine;
};

bool call_once(const Callee& callee, const Engine& caller, Inputs inputs, Outputs outputs) {
    return in_predicate(caller, [&](const Keeper* keeper) {
        const py::object result = callee.call(keeper, inputs);
        if (PyGen_Check(result.ptr()) || PyCoro_CheckExact(result.ptr())) {
            call_with(result.attr("close"));
            throw py::type_error(callee.label + " returned a " + Py_TYPE(result.ptr())->tp_name +
                                 ". Define it by a function that itself yields, or is `async def`");
        }
        return deliver(result, callee.is_test, outputs);
    });
}

detail::host::Solutions begin_solutions(const Callee& callee, const Engine& caller, Inputs inputs) {
    const Held iterator =
        in_predicate(caller, [&](const Keeper* keeper) { return hold(py::iter(callee.call(keeper, inputs))); });
    return [iterator, &caller](Outputs outputs) {
        return in_predicate(caller, [&](const Keeper* /*keeper*/) {
            const py::object item = next_of(iterator.get());
            return item && deliver(item, false, outputs);
        });
    };
}

/// Only notes the call. The query pauses, and the coroutine that runs its slices awaits the function.
std::shared_ptr<detail::host::Deferred> begin_pending(const Callee& callee, const Engine& caller, Inputs inputs) {
    return in_predicate(caller, [&](const Keeper* keeper) {
        Search* const search = keeper != nullptr ? Keeper::Turn::innermost->sliced : nullptr;
        if (search == nullptr)
            throw UsageError(
                callee.label +
                " is async, and so needs `async for`, ask_async() or once_async(), and a query that is not closing");
        Pending pending;
        pending.function = callee.living_function();
        pending.arguments = callee.arguments(keeper, inputs);
        pending.outputs = callee.outputs;
        pending.is_test = callee.is_test;
        return search->pending.emplace(std::move(pending)).deferred();
    });
}

/// Calls a method of the owner, unless that has gone.
template <class... Objects>
py::object tell(const Weak& owner, const char* method, const Objects&... arguments) {
    const py::object object = owner.get();
    return object.is_none() ? py::bytes() : call_with(object.attr(method), arguments...);
}

}  // namespace

detail::host::Definition definition_of(py::handle predicate) {
    const auto callee = std::make_shared<const Callee>(predicate);
    const auto kind = predicate.attr("kind").cast<std::string>();
    detail::host::Definition definition{predicate.attr("inputs").cast<std::size_t>(), callee->outputs};
    if (kind == "generator") {
        definition.enumerate = [callee](Engine& own, Inputs inputs) { return begin_solutions(*callee, own, inputs); };
    } else if (kind == "coroutine") {
        definition.start = [callee](Engine& own, Inputs inputs) { return begin_pending(*callee, own, inputs); };
    } else {
        definition.call = [callee](Engine& own, Inputs in, Outputs out) { return call_once(*callee, own, in, out); };
    }
    return definition;
}

void settle(const Pending& pending, Keeper& keeper, py::handle result, py::handle exception) {
    try {
        if (!exception.is_none()) throw_from_predicate(Raised{hold(exception)}, &keeper);
        std::vector<Term> outputs(pending.outputs);
        const bool succeeds = in_python([&] { return deliver(result, pending.is_test, outputs); });
        pending.set_outputs(succeeds, std::move(outputs));
    } catch (const Error&) {
        pending.set_error(std::current_exception());
    } catch (const Raised&) {
        pending.set_error(std::current_exception());
    }
}

void connect_output(Engine& engine, const Weak& owner) {
    const auto writer = [&](const char* method) {
        return [=](std::string_view bytes) {
            in_python([&] { tell(owner, method, py::bytes(bytes.data(), bytes.size())); });
        };
    };
    engine.redirect_output(writer("_write_output"));
    engine.redirect_errors(writer("_write_errors"));
    Engines::held_by(engine).streams.user_output().buffering = detail::Buffering::line;
}

void connect_input(Engine& engine, const Weak& owner) {
    engine.redirect_input(
        [owner] { return in_python([&] { return tell(owner, "_read_input").cast<std::string>(); }); });
}

/// Taking the GIL may mean waiting for it, so a thread that has nothing to look for does not.
void connect_progress(Engine& engine, const Weak& owner, double interval, bool reports) {
    engine.on_progress(std::chrono::duration<double>(interval), [owner, reports] {
        if (!reports && PyThread_get_thread_ident() != main_thread) return;
        in_python([&] {
            if (PyErr_CheckSignals() != 0) throw py::error_already_set();
            if (reports) tell(owner, "_report_progress");
        });
    });
}

}  // namespace cornet::python
