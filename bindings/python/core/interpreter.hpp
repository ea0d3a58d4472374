// Living beside Python's interpreter. Rules run without its lock, the GIL, and the engine lets go of the host's objects
// whenever it likes, in any thread. So the engine never holds a Python object directly, but a `Held`.
#pragma once

#include <pybind11/pybind11.h>

#include <memory>
#include <span>

namespace cornet::python {

namespace py = pybind11;

/// A reference that may be copied and dropped without the GIL. The last copy only puts the object aside, since
/// releasing it could run any Python code in the middle of the engine's work.
using Held = std::shared_ptr<PyObject>;

/// While any copy lasts, the same object gives another copy of it.
Held hold(py::handle object);

/// Releases what has been put aside. For a moment at which Python code may use the engine.
void release_dropped();

/// A weak reference. The engine's callables belong to its Python object, where the garbage collector can see them: one
/// that refers to its own engine is no leak.
class Weak {
public:
    explicit Weak(py::handle object) : reference_(hold(py::weakref(object))) {}

    /// None if the object has gone.
    [[nodiscard]] py::object get() const { return py::handle(reference_.get())(); }

private:
    Held reference_;
};

/// A Python exception on its way through the engine.
struct Raised {
    Held exception;
};

/// Calls a Python function, with the GIL held.
py::object call(py::handle function, std::span<PyObject* const> arguments);

template <class... Objects>
py::object call_with(py::handle function, const Objects&... arguments) {
    return call(function, std::array<PyObject*, sizeof...(Objects)>{arguments.ptr()...});
}

/// Null at the end.
py::object next_of(py::handle iterator);

/// Takes over a new reference from the C API, or throws the error that null stands for.
inline py::object checked(PyObject* made) {
    if (made == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(made);
}

/// Takes over the parts.
inline py::object tuple_of(std::span<py::object> parts) {
    py::object tuple = checked(PyTuple_New(std::ssize(parts)));
    for (Py_ssize_t i = 0; py::object & part : parts) PyTuple_SET_ITEM(tuple.ptr(), i++, part.release().ptr());
    return tuple;
}

class WithoutGil {
public:
    WithoutGil() = default;
    ~WithoutGil();
    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;

private:
    PyThreadState* state_ = PyEval_SaveThread();
};

class WithGil {
public:
    WithGil();
    ~WithGil() { PyGILState_Release(state_); }
    WithGil(const WithGil&) = delete;
    WithGil& operator=(const WithGil&) = delete;

private:
    PyGILState_STATE state_;
};

/// What the package defines in Python, and this module needs. These are never released.
struct Package {
    py::handle term, variable, string, tagged, reference, prepared, answer, digits_of, number_from, make_error,
        term_to_raise;
    py::handle name, args, tag, keeper, capsule, constraints, is_last, is_undefined;  // the names of attributes
};

inline Package package;

inline bool is_a(py::handle value, py::handle type) {
    return PyObject_TypeCheck(value.ptr(), reinterpret_cast<PyTypeObject*>(type.ptr())) != 0;
}

// A C++ value that users get is in a capsule, inside a Python class. An instance of a pybind11 class can be made
// without its value, as pickle would do, and any use of that crashes.

template <class T>
py::object enclose(T value) {
    const auto free = [](PyObject* capsule) {
        delete static_cast<T*>(PyCapsule_GetPointer(capsule, typeid(T).name()));
    };
    auto owned = std::make_unique<T>(std::move(value));
    py::object capsule = checked(PyCapsule_New(owned.get(), typeid(T).name(), free));
    std::ignore = owned.release();
    return capsule;
}

template <class T>
T& inside(py::handle capsule) {
    void* const value = PyCapsule_GetPointer(capsule.ptr(), typeid(T).name());
    if (value == nullptr) throw py::error_already_set();
    return *static_cast<T*>(value);
}

}  // namespace cornet::python
