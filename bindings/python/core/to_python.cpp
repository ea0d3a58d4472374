// A container is made only when all its parts are ready, so Python never sees one half filled.
#include "cornet/convert.hpp"
#include "values.hpp"

namespace cornet::python {
namespace {

using detail::host::Terms;

py::object str_of(std::string_view text) {
    return checked(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), nullptr));
}

bool is_plain_atom(const Node& node) { return node.kind == Term::Kind::atom && !detail::host::is_handle(node); }

/// A host can build a term that has the name of a dict and not its contents.
bool is_whole_dict(const Node& node) {
    if (!Terms::make(node, nullptr).is_dict()) return false;
    for (std::size_t i = 1; i < node.count; i += 2) {
        if (!is_plain_atom(node.arguments[i]) && node.arguments[i].kind != Term::Kind::integer) return false;
    }
    return true;
}

/// Without its constructor, which would only check and copy what is given here.
py::object new_term(std::string_view name, const py::object& arguments) {
    auto* const type = reinterpret_cast<PyTypeObject*>(package.term.ptr());
    py::object term = checked(type->tp_alloc(type, 0));
    if (PyObject_GenericSetAttr(term.ptr(), package.name.ptr(), str_of(name).ptr()) != 0 ||
        PyObject_GenericSetAttr(term.ptr(), package.args.ptr(), arguments.ptr()) != 0) {
        throw py::error_already_set();
    }
    return term;
}

}  // namespace

py::object ToPython::operator()(const Term& term) {
    if (term.kind() != Term::Kind::compound) return constant(Terms::node(term));
    begin(Terms::node(term), false);
    for (std::uint16_t steps = 1; !open_.empty(); ++steps) {
        if (steps == 0 && PyErr_CheckSignals() != 0) throw py::error_already_set();
        Open& top = open_.back();
        if (const Node* const part = next_part(top)) {
            begin(*part, top.shape == Open::Shape::odd_pair && part == &top.node->arguments[1]);
            continue;
        }
        py::object whole = finish(top, std::span(values_).subspan(top.first_value));
        if (top.node->shared) made_[top.node->arguments] = whole;
        values_.resize(top.first_value);
        values_.push_back(std::move(whole));
        open_.pop_back();
    }
    py::object whole = std::move(values_.back());
    values_.pop_back();
    return whole;
}

py::object ToPython::constant(const Node& node) {
    switch (node.kind) {
    case Term::Kind::floating: return checked(PyFloat_FromDouble(node.floating));
    case Term::Kind::string: return call_with(package.string, str_of(node.text));
    case Term::Kind::handle: return py::reinterpret_borrow<py::object>(static_cast<PyObject*>(node.object->get()));
    case Term::Kind::variable: {
        py::object& known = made_[node.arguments];
        if (!known) known = call_with(package.variable);
        return known;
    }
    case Term::Kind::atom:
        if (detail::host::is_handle(node)) {
            const auto block = std::make_shared<detail::host::Block>();
            Node copy = node;
            copy.text = block->text(node.kind, node.text).text;
            return call_with(package.reference, str_of(node.text), enclose(Terms::make(copy, block)));
        }
        if (node.text == "true" || node.text == "false") return py::bool_(node.text == "true");
        if (node.text == "null") return py::none();
        return node.text == "[]" ? py::list() : str_of(node.text);
    default:
        return node.text.empty() ? checked(PyLong_FromLongLong(node.integer))
                                 : call_with(package.number_from, str_of(node.text));
    }
}

/// The tail of a pair that is no list is none either, and looking again at each would take quadratic time.
void ToPython::begin(const Node& node, bool is_odd_tail) {
    if (node.kind != Term::Kind::compound) return values_.push_back(constant(node));
    if (node.shared) {
        const auto [known, is_new] = made_.try_emplace(node.arguments);
        if (!is_new && !known->second) {
            const Term formal = Term::compound("representation_error", {"acyclic_term"});
            throw ConversionError(Error(Term::compound("error", {formal, Term::variable()}),
                                        "A term that contains itself has no value in Python"));
        }
        if (!is_new) return values_.push_back(known->second);
    }
    using enum Open::Shape;
    Open::Shape shape = is_whole_dict(node) ? dict : other;
    if (node.count == 2 && node.text == ".")
        shape = !is_odd_tail && Terms::make(node, nullptr).is_list() ? list : odd_pair;
    open_.push_back({&node, shape, values_.size(), &node});
}

const Node* ToPython::next_part(Open& open) const {
    const std::size_t ready = values_.size() - open.first_value;
    if (open.shape == Open::Shape::list) {
        if (open.rest->kind != Term::Kind::compound) return nullptr;
        return std::exchange(open.rest, &open.rest->arguments[1])->arguments;
    }
    const std::size_t index = open.shape == Open::Shape::dict ? 2 * ready + 2 : ready;
    return index < open.node->count ? &open.node->arguments[index] : nullptr;
}

py::object ToPython::finish(const Open& open, std::span<py::object> parts) {
    const Node* const arguments = open.node->arguments;
    if (open.shape == Open::Shape::list) {
        py::object list = checked(PyList_New(std::ssize(parts)));
        for (Py_ssize_t i = 0; py::object & part : parts) PyList_SET_ITEM(list.ptr(), i++, part.release().ptr());
        return list;
    }
    if (open.shape != Open::Shape::dict)
        return open.node->text == "-" && open_.size() <= deepest_tuple ? tuple_of(parts)
                                                                       : new_term(open.node->text, tuple_of(parts));
    py::object dict = is_plain_atom(arguments[0]) ? call_with(package.tagged, str_of(arguments[0].text)) : py::dict();
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Node& key = arguments[2 * i + 1];
        dict[is_plain_atom(key) ? str_of(key.text) : constant(key)] = parts[i];
    }
    return dict;
}

}  // namespace cornet::python
