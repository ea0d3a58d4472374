// From the arguments of ask(), once() and query() to answers.
#pragma once

#include "keeper.hpp"

namespace cornet::python {

/// What a Prepared has in its capsule.
struct Goal {
    Prepared prepared;
    Names names = {};
};

/// Each is a number or None.
Budget budget_of(py::handle time, py::handle inferences, py::handle memory);

/// An Answer, or None. `names` is filled in from the first answer to a goal.
py::object answer_of(const std::optional<Answer>& found, Names& names);

std::unique_ptr<Search> open_query(Keeper& keeper, py::handle goal, py::handle bindings, py::handle time,
                                   py::handle inferences, py::handle memory);

/// Makes the base class that gives Engine its ask() and once(). They are called as directly as Python allows, since
/// a method in Python and a call through pybind11 would each take longer than a small query does.
py::object make_asker();

}  // namespace cornet::python
