// Python's values to and from terms. Neither way recurses, and a part that is shared is converted once.
#pragma once

#include <unordered_map>

#include "api/terms.hpp"
#include "interpreter.hpp"

namespace cornet::python {

using detail::host::Node;

/// The view lasts as long as the object. `what` names it in the TypeError for anything but a str.
std::string_view text_of(py::handle text, const char* what);

/// The values that one of these converts share their variables.
class ToProlog {
public:
    Term operator()(py::handle value);

private:
    void place(py::handle value, Node& node);
    Node text(py::handle value);
    Node constant(py::handle value);
    Node container(py::handle value);
    Node list(py::handle value);
    Node compound(std::string_view name, py::handle arguments);
    Node dict(py::handle value);
    void later(PyObject* value, Node& node) { pending_.emplace_back(py::reinterpret_borrow<py::object>(value), &node); }

    std::shared_ptr<detail::host::Block> block_;
    std::vector<std::pair<py::object, Node*>> pending_;
    std::unordered_map<PyObject*, std::pair<py::object, Node*>> seen_;
};

/// Likewise. The terms must outlast it.
class ToPython {
public:
    py::object operator()(const Term& term);

private:
    /// A compound term whose parts are being converted. Those that are ready are on top of `values_`.
    struct Open {
        enum class Shape { list, odd_pair, dict, other };

        const Node* node;
        Shape shape;
        std::size_t first_value;
        const Node* rest;  ///< of a list
    };

    static constexpr std::size_t deepest_tuple = 1000;  // hash() of a tuple recurses with no limit, and could crash

    py::object constant(const Node& node);
    void begin(const Node& node, bool is_odd_tail);
    const Node* next_part(Open& open) const;
    py::object finish(const Open& open, std::span<py::object> parts);

    std::vector<Open> open_;
    std::vector<py::object> values_;
    std::unordered_map<const Node*, py::object> made_;  ///< by the address of the arguments. Null until it is finished
};

}  // namespace cornet::python
