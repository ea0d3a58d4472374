#include "interpreter.hpp"

#include <atomic>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <vector>

namespace cornet::python {
namespace {

struct Holdings {
    std::unordered_map<PyObject*, std::weak_ptr<PyObject>> known;  ///< under the GIL
    std::mutex mutex;
    std::vector<PyObject*> dropped;  ///< under the mutex
    std::atomic<bool> any_dropped = false;
};

/// It is never destroyed, since a daemon thread may run rules while the process ends.
Holdings& holdings() {
    static Holdings& only = *new Holdings;
    return only;
}

/// When Python shuts down, it ends a daemon thread wherever that next asks for the GIL, by unwinding its stack. The
/// engine would take that for the host's exception, and the C library would then abort. Nothing else throws out of
/// Python's C functions, so whatever does come stops the thread here, until the process has ended.
template <class Call>
auto unless_shut_down(Call call) {
    try {
        return call();
    } catch (...) {
        for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
    }
}

}  // namespace

Held hold(py::handle object) {
    std::weak_ptr<PyObject>& known = holdings().known[object.ptr()];
    if (Held held = known.lock()) return held;
    Held held(object.inc_ref().ptr(), [](PyObject* dropped) {
        const std::scoped_lock lock(holdings().mutex);
        holdings().dropped.push_back(dropped);
        holdings().any_dropped = true;
    });
    known = held;
    return held;
}

void release_dropped() {
    Holdings& all = holdings();
    if (!all.any_dropped.load(std::memory_order_relaxed)) return;
    std::vector<PyObject*> dropped;
    {
        const std::scoped_lock lock(all.mutex);
        dropped.swap(all.dropped);
        all.any_dropped = false;
    }
    for (PyObject* const object : dropped) {
        // It may have been held anew since.
        if (const auto found = all.known.find(object); found != all.known.end() && found->second.expired())
            all.known.erase(found);
        unless_shut_down([&] { Py_DECREF(object); });
    }
}

py::object call(py::handle function, std::span<PyObject* const> arguments) {
    return checked(unless_shut_down(
        [&] { return PyObject_Vectorcall(function.ptr(), arguments.data(), arguments.size(), nullptr); }));
}

py::object next_of(py::handle iterator) {
    PyObject* const item = unless_shut_down([&] { return PyIter_Next(iterator.ptr()); });
    return item == nullptr && PyErr_Occurred() == nullptr ? py::object() : checked(item);
}

WithoutGil::~WithoutGil() {
    unless_shut_down([&] { PyEval_RestoreThread(state_); });
}

WithGil::WithGil() : state_(unless_shut_down(PyGILState_Ensure)) {}

}  // namespace cornet::python
