#include "asking.hpp"

#include <boost/container/small_vector.hpp>

#include "errors.hpp"
#include "values.hpp"

namespace cornet::python {
namespace {

/// A goal with its bindings and its budget, converted while the GIL is held.
class Question {
public:
    Question(py::handle goal, py::handle bindings, const Budget& budget) : budget_(budget) {
        if (is_a(goal, package.prepared)) {
            capsule_ = goal.attr(package.capsule);
            goal_ = &inside<Goal>(capsule_);
        } else {
            text_ = text_of(goal, "a goal that is not prepared");
        }
        if (bindings.is_none()) return;
        for (const auto& [name, value] : py::dict(py::reinterpret_borrow<py::object>(bindings)))
            entries_.emplace_back(py::reinterpret_borrow<py::object>(name), py::reinterpret_borrow<py::object>(value));
        ToProlog to_prolog;
        for (const auto& [name, value] : entries_)
            bindings_.push_back({text_of(name, "a variable's name"), to_prolog(value)});
    }

    /// Calls `ask(engine, goal, bindings, budget)` in a turn.
    template <class Ask>
    auto put(Keeper& keeper, Ask ask) const {
        const Bindings bindings(bindings_.data(), bindings_.size());
        return keeper.run([&](Engine& engine) {
            return goal_ != nullptr ? ask(engine, goal_->prepared, bindings, budget_)
                                    : ask(engine, engine.prepare(text_), bindings, budget_);
        });
    }

    Names& names() { return goal_ != nullptr ? goal_->names : names_; }

private:
    py::object capsule_;
    Goal* goal_ = nullptr;
    std::string_view text_;
    Names names_;
    boost::container::small_vector<std::pair<py::object, py::object>, 4> entries_;  ///< they own the names
    boost::container::small_vector<Binding, 4> bindings_;
    Budget budget_;
};

py::object ask(Keeper& keeper, Question& question) {
    return py::bool_(question.put(keeper, [](Engine& engine, const auto&... all) { return engine.ask(all...); }));
}

py::object once(Keeper& keeper, Question& question) {
    const auto first = [](Engine& engine, const auto&... all) { return engine.once(all...); };
    return answer_of(question.put(keeper, first), question.names());
}

/// The goal, the bindings, and the three parts of a budget.
std::array<PyObject*, 5> sort_arguments(std::span<PyObject* const> positional, PyObject* keywords) {
    static constexpr std::array<std::string_view, 5> names{"goal", "bindings", "time", "inferences", "memory"};
    std::array<PyObject*, names.size()> sorted{nullptr, Py_None, Py_None, Py_None, Py_None};
    if (positional.size() > 2) throw py::type_error("Only the goal and the bindings may be given without keywords");
    std::ranges::copy(positional, sorted.begin());
    for (Py_ssize_t i = 0; keywords != nullptr && i < PyTuple_GET_SIZE(keywords); ++i) {
        const std::string_view name = text_of(PyTuple_GET_ITEM(keywords, i), "a keyword");
        const auto* const found = std::find(names.begin() + positional.size(), names.end(), name);
        if (found == names.end()) throw py::type_error("Unexpected keyword argument '" + std::string(name) + "'");
        sorted.at(static_cast<std::size_t>(found - names.begin())) = positional.data()[std::ssize(positional) + i];
    }
    if (sorted[0] == nullptr) throw py::type_error("The goal is missing");
    return sorted;
}

template <py::object (*use)(Keeper&, Question&)>
PyObject* method(PyObject* self, PyObject* const* arguments, Py_ssize_t count, PyObject* keywords) {
    try {
        const auto [goal, bindings, time, inferences, memory] =
            sort_arguments({arguments, static_cast<std::size_t>(count)}, keywords);
        const py::object keeper = py::handle(self).attr(package.keeper);
        Question question(goal, bindings, budget_of(time, inferences, memory));
        return use(keeper.cast<Keeper&>(), question).release().ptr();
    } catch (py::error_already_set& error) {
        error.restore();
    } catch (const py::builtin_exception& error) {
        error.set_error();
    } catch (const std::bad_alloc&) {
        PyErr_NoMemory();
    } catch (const Raised&) {
        translate(std::current_exception());
    } catch (const Error&) {
        translate(std::current_exception());
    } catch (const std::exception& error) {
        PyErr_SetString(PyExc_RuntimeError, error.what());
    }
    return nullptr;
}

template <auto use>
PyMethodDef method_named(const char* name, const char* description) {
    const auto untyped = reinterpret_cast<void (*)()>(method<use>);
    return {name, reinterpret_cast<PyCFunction>(untyped), METH_FASTCALL | METH_KEYWORDS, description};
}

}  // namespace

Budget budget_of(py::handle time, py::handle inferences, py::handle memory) {
    const auto number = [](py::handle value) {
        const double size = PyFloat_AsDouble(value.ptr());
        if (size == -1 && PyErr_Occurred() != nullptr) throw py::error_already_set();
        if (!(size >= 0)) throw py::value_error("A budget must not be negative");
        return std::min(size, 1e18);
    };
    Budget budget;
    if (!time.is_none()) budget.time = std::chrono::duration<double>(number(time));
    if (!inferences.is_none()) budget.inferences = static_cast<std::int64_t>(number(inferences));
    if (!memory.is_none()) budget.memory = static_cast<std::size_t>(number(memory));
    return budget;
}

py::object answer_of(const std::optional<Answer>& found, Names& names) {
    if (!found) return py::none();
    const std::span spellings = found->names();
    while (names.size() < spellings.size()) names.emplace_back(spellings[names.size()]);
    auto* const type = reinterpret_cast<PyTypeObject*>(package.answer.ptr());
    py::object answer = checked(PyDict_Type.tp_new(type, py::tuple().ptr(), nullptr));
    ToPython to_python;
    for (std::size_t i = 0; i < spellings.size(); ++i) {
        if (PyDict_SetItem(answer.ptr(), names[i].ptr(), to_python((*found)[spellings[i]]).ptr()) != 0)
            throw py::error_already_set();
    }
    if (!found->is_last()) answer.attr(package.is_last) = false;
    if (found->is_undefined()) answer.attr(package.is_undefined) = true;
    if (found->constraints().empty()) return answer;
    std::vector<py::object> goals;
    for (const Term& goal : found->constraints()) goals.push_back(to_python(goal));
    answer.attr(package.constraints) = tuple_of(goals);
    return answer;
}

std::unique_ptr<Search> open_query(Keeper& keeper, py::handle goal, py::handle bindings, py::handle time,
                                   py::handle inferences, py::handle memory) {
    const Question question(goal, bindings, budget_of(time, inferences, memory));
    const auto open = [](Engine& engine, const auto&... all) { return engine.query(all...); };
    return std::make_unique<Search>(keeper.shared_from_this(), question.put(keeper, open));
}

py::object make_asker() {
#define CORNET_PARAMETERS "($self, /, goal, bindings=None, *, time=None, inferences=None, memory=None)\n--\n\n"
    static std::array methods{
        method_named<once>("once", "once" CORNET_PARAMETERS "The first answer that is true, or None."),
        method_named<ask>("ask", "ask" CORNET_PARAMETERS "Whether there is an answer that is true."), PyMethodDef{}};
    static std::array slots{PyType_Slot{Py_tp_methods, methods.data()}, PyType_Slot{}};
    static PyType_Spec spec{"cornet._core.Asker", 0, 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots.data()};
    return checked(PyType_FromSpec(&spec));
}

}  // namespace cornet::python
