// A container gets its nodes at once, and its parts are filled in later. Each part is owned from the start, since
// converting another can run Python code that changes the container.
#include <algorithm>

#include "cornet/convert.hpp"
#include "values.hpp"

namespace cornet::python {
namespace {

using detail::host::Terms;
using Kind = Term::Kind;

std::optional<std::int64_t> word_of(py::handle value) {
    if (!PyLong_Check(value.ptr()) || PyBool_Check(value.ptr())) return std::nullopt;
    int overflow = 0;
    const std::int64_t word = PyLong_AsLongLongAndOverflow(value.ptr(), &overflow);
    return overflow == 0 ? std::optional(word) : std::nullopt;
}

Node lasting_atom(std::string_view name) {
    Node node;
    node.text = name;
    return node;
}

}  // namespace

std::string_view text_of(py::handle text, const char* what) {
    if (!PyUnicode_Check(text.ptr()))
        throw py::type_error(std::string(what) + " must be a str, not " + Py_TYPE(text.ptr())->tp_name);
    Py_ssize_t size = 0;
    const char* const bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
    if (bytes == nullptr) throw py::error_already_set();
    return {bytes, static_cast<std::size_t>(size)};
}

Term ToProlog::operator()(py::handle value) {
    if (const std::optional<std::int64_t> word = word_of(value)) return *word;
    if (block_ == nullptr) block_ = std::make_shared<detail::host::Block>();
    if (PyUnicode_Check(value.ptr())) return Terms::make(text(value), block_);
    Node& root = *block_->compound({}, 1).second;
    place(value, root);
    while (!pending_.empty()) {
        const auto [part, node] = std::move(pending_.back());
        pending_.pop_back();
        place(part, *node);
    }
    return Terms::make(root, block_);
}

void ToProlog::place(py::handle value, Node& node) {
    PyObject* const object = value.ptr();
    if (!PyList_Check(object) && !PyTuple_Check(object) && !PyDict_Check(object) && !is_a(value, package.term) &&
        !is_a(value, package.variable)) {
        node = constant(value);
    } else if (const auto found = seen_.find(object); found != seen_.end()) {
        found->second.second->shared = true;
        node = *found->second.second;
    } else {
        seen_.try_emplace(object, py::reinterpret_borrow<py::object>(value), &node);
        node = container(value);
    }
}

/// Four atoms come back as True, False, None and []. Text that spells one goes in as a string, and so stays text.
Node ToProlog::text(py::handle value) {
    const std::string_view bytes = text_of(value, "text");
    const bool is_reserved = bytes == "true" || bytes == "false" || bytes == "null" || bytes == "[]";
    return block_->text(is_reserved || is_a(value, package.string) ? Kind::string : Kind::atom, bytes);
}

Node ToProlog::constant(py::handle value) {
    PyObject* const object = value.ptr();
    if (const std::optional<std::int64_t> word = word_of(value)) return Terms::node(Terms::integer(*word));
    if (PyUnicode_Check(object)) return text(value);
    if (PyFloat_Check(object)) return Terms::node(Term(PyFloat_AS_DOUBLE(object)));
    if (PyBool_Check(object)) return lasting_atom(object == Py_True ? "true" : "false");
    if (object == Py_None) return lasting_atom("null");
    if (is_a(value, package.reference)) return block_->adopt(inside<Term>(value.attr(package.capsule)));
    const py::object number = call_with(package.digits_of, value);
    if (number.is_none()) return block_->handle("python", hold(value));
    if (!PyUnicode_Check(number.ptr())) return constant(number);
    const std::string_view digits = text_of(number, "digits");
    return block_->text(digits.find('r') == std::string_view::npos ? Kind::integer : Kind::rational, digits);
}

Node ToProlog::container(py::handle value) {
    if (PyList_Check(value.ptr())) return list(value);
    if (PyTuple_Check(value.ptr())) return compound("-", value);
    if (PyDict_Check(value.ptr())) return dict(value);
    if (is_a(value, package.variable)) return block_->variable();
    const py::object name = value.attr(package.name);
    const py::tuple arguments = value.attr(package.args);
    return compound(block_->text(Kind::atom, text_of(name, "a term's name")).text, arguments);
}

Node ToProlog::list(py::handle value) {
    Node whole;
    Node* end = &whole;
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(value.ptr()); ++i) {
        later(PyList_GET_ITEM(value.ptr(), i), block_->append(end));
    }
    return whole;
}

Node ToProlog::compound(std::string_view name, py::handle arguments) {
    const Py_ssize_t count = PyTuple_GET_SIZE(arguments.ptr());
    const auto [node, parts] = block_->compound(name, static_cast<std::size_t>(count));
    for (Py_ssize_t i = 0; i < count; ++i) later(PyTuple_GET_ITEM(arguments.ptr(), i), parts[i]);
    return node;
}

/// Term::dict checks the keys and puts them in order. It is given the place of each value instead of the value.
Node ToProlog::dict(py::handle value) {
    const py::object tag = is_a(value, package.tagged) ? py::object(value.attr(package.tag)) : py::object();
    const py::list items = checked(PyDict_Items(value.ptr()));
    std::vector<std::pair<Term, Term>> keys;
    for (const py::handle item : items) {
        PyObject* const key = PyTuple_GET_ITEM(item.ptr(), 0);
        const std::optional<std::int64_t> word = word_of(key);
        if (!word && !PyUnicode_Check(key)) throw ConversionError("dict_key", Term::atom(Py_TYPE(key)->tp_name));
        keys.emplace_back(word ? Term(*word) : Term::atom(text_of(key, "a key")), keys.size());
    }
    const Term sorted = Term::dict(Term(), std::move(keys));
    const auto [node, parts] = block_->compound("$dict", sorted.arity());
    parts[0] = tag ? block_->text(Kind::atom, text_of(tag, "a dict's tag")) : block_->variable();
    for (std::size_t i = 1; i < sorted.arity(); i += 2) {
        parts[i] = block_->adopt(sorted[i]);
        later(PyTuple_GET_ITEM(items[sorted[i + 1].as<std::size_t>()].ptr(), 1), parts[i + 1]);
    }
    return node;
}

}  // namespace cornet::python
