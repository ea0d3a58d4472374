#include "errors.hpp"

#include "values.hpp"

namespace cornet::python {
namespace {

/// None for a term that Python cannot have, so that the error is not lost for it.
py::object value_or_none(const Term& term) {
    try {
        return ToPython()(term);
    } catch (const ConversionError&) {
        return py::none();
    }
}

py::tuple position_of(const SourcePosition& at) { return py::make_tuple(at.file, at.line, at.column); }

/// The name of its class, and whatever more that class has.
py::tuple kind_of(const Error& error) {
    constexpr std::array resources{"time", "inferences", "memory"};
    if (const auto* spent = dynamic_cast<const BudgetError*>(&error))
        return py::make_tuple("BudgetError", resources.at(static_cast<std::size_t>(spent->resource())));
    if (const auto* load = dynamic_cast<const LoadError*>(&error))
        return py::make_tuple("LoadError", list_of(load->messages()));
    if (const auto* halt = dynamic_cast<const HaltError*>(&error)) return py::make_tuple("HaltError", halt->status());
    if (dynamic_cast<const ConversionError*>(&error) != nullptr) return py::make_tuple("ConversionError");
    if (dynamic_cast<const StopError*>(&error) != nullptr) return py::make_tuple("StopError");
    return py::make_tuple(dynamic_cast<const UsageError*>(&error) != nullptr ? "UsageError" : "Error");
}

}  // namespace

py::list list_of(const std::vector<Message>& messages) {
    py::list list;
    for (const Message& each : messages) {
        list.append(py::make_tuple(each.severity == Message::Severity::error ? "error" : "warning", each.text,
                                   position_of(each.position), value_or_none(each.term)));
    }
    return list;
}

void translate(std::exception_ptr thrown) {
    const auto raise = [](py::handle exception) { PyErr_SetObject(exception.get_type().ptr(), exception.ptr()); };
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const Raised& raised) {
        raise(raised.exception.get());
    } catch (const Error& error) {
        const py::bytes text(error.what());
        raise(package.make_error(value_or_none(error.term()), text, position_of(error.position()), *kind_of(error)));
    }
}

}  // namespace cornet::python
