// cornet._core, on which the package's classes stand. cornet/_core.pyi describes it.
#include <pybind11/stl.h>

#include "asking.hpp"
#include "callbacks.hpp"
#include "errors.hpp"
#include "values.hpp"

namespace cornet::python {
namespace {

using detail::host::Engines;
using SharedKeeper = std::shared_ptr<Keeper>;

/// The arguments of all the rows, one after another. A row that is no tuple or list is a single value.
std::vector<Term> spread(const py::tuple& rows, std::size_t arity, std::size_t rows_before) {
    std::vector<Term> arguments;
    ToProlog to_prolog;
    for (const py::handle row : rows) {
        const std::size_t before = arguments.size();
        if (PyTuple_Check(row.ptr()) || PyList_Check(row.ptr())) {
            for (const py::handle value : py::tuple(py::reinterpret_borrow<py::object>(row)))
                arguments.push_back(to_prolog(value));
        } else {
            arguments.push_back(to_prolog(row));
        }
        ++rows_before;
        if (const std::size_t count = arguments.size() - before; count != arity) {
            throw py::value_error("Row " + std::to_string(rows_before) + " has " + std::to_string(count) +
                                  " values instead of " + std::to_string(arity));
        }
    }
    return arguments;
}

template <auto change>
auto change_rows(Keeper& keeper, py::handle module, py::handle name, std::size_t arity, const py::tuple& rows,
                 std::size_t rows_before) {
    const std::vector<Term> arguments = spread(rows, arity, rows_before);
    const std::string_view in = text_of(module, "a module's name");
    const std::string_view predicate = text_of(name, "a predicate's name");
    return keeper.run([&](Engine& engine) { return (engine.*change)(in, predicate, arity, arguments); });
}

// The classes.

std::filesystem::path path_of(py::handle name) { return detail::platform::path_of(text_of(name, "a path")); }

void define_loading(py::class_<Keeper, SharedKeeper>& engine) {
    engine.def("consult_text", [](Keeper& keeper, py::handle text, py::handle name) {
        const std::string_view rules = text_of(text, "the text");
        const std::string_view source = text_of(name, "its name");
        return list_of(keeper.run([&](Engine& own) { return own.consult_text(rules, source); }));
    });
    engine.def("consult", [](Keeper& keeper, py::handle name) {
        const std::filesystem::path file = path_of(name);
        return list_of(keeper.run([&](Engine& own) { return own.consult(file); }));
    });
    engine.def("load_data", [](Keeper& keeper, py::handle name, const py::list& options) {
        const std::filesystem::path file = path_of(name);
        const std::vector<Term> terms = ToProlog()(options).elements();
        return list_of(keeper.run([&](Engine& own) { return own.load_data(file, terms); }));
    });
    engine.def("check", [](Keeper& keeper) { return list_of(keeper.run([](Engine& own) { return own.check(); })); });
    engine.def("add_rows", change_rows<Engines::add_rows>);
    engine.def("remove_rows", change_rows<Engines::remove_rows>);
    engine.def("build_index", [](Keeper& keeper, const std::string& pattern) {
        keeper.run([&](Engine& own) { own.build_index(pattern); });
    });
    engine.def("define", [](Keeper& keeper, const std::string& name, py::handle predicate) {
        const detail::host::Definition definition = definition_of(predicate);
        keeper.run([&](Engine& own) { (own.*Engines::install)(name, definition); });
    });
    engine.def("block", [](const SharedKeeper& keeper) { return std::make_unique<Block>(keeper); });
}

void define_asking(py::class_<Keeper, SharedKeeper>& engine) {
    engine.def("query", open_query);
    engine.def("prepare", [](Keeper& keeper, py::handle goal, const std::vector<std::string>& required) {
        const std::string_view text = text_of(goal, "a goal");
        return enclose(Goal{keeper.run([&](Engine& own) { return own.prepare(text, required); })});
    });
    engine.def("read_goal", [](Keeper& keeper, py::handle goal) {
        const Term text = Term::string(text_of(goal, "a goal"));
        return ToPython()(keeper.run(
            [&](Engine& own) { return Engines::session_of(own)->call("$host_parse", {text}, {}, true).value(); }));
    });
}

void define_control(py::class_<Keeper, SharedKeeper>& engine) {
    engine.def(py::init([](std::size_t max_memory, bool iso, bool native) {
        return std::make_shared<Keeper>(Engine({.max_memory = max_memory, .iso = iso, .native = native}));
    }));
    engine.def("clone", [](Keeper& keeper) {
        return std::make_shared<Keeper>(keeper.run([](Engine& own) { return own.clone(); }));
    });
    engine.def("connect", [](Keeper& keeper, py::handle object) {
        const Weak owner = keeper.owner.emplace(object);
        keeper.run([&](Engine& own) { connect_output(own, owner); });
    });
    engine.def("connect_input", [](Keeper& keeper, bool has_input) {
        keeper.run(
            [&](Engine& own) { has_input ? connect_input(own, keeper.owner.value()) : own.redirect_input(nullptr); });
    });
    engine.def("connect_progress", [](Keeper& keeper, double interval, bool reports) {
        keeper.run([&](Engine& own) { connect_progress(own, keeper.owner.value(), interval, reports); });
    });
    engine.def("set_permissions",
               [](Keeper& keeper, bool files, bool environment, const py::list& folders, bool threads) {
                   Permissions permissions{.files = files, .environment = environment, .threads = threads};
                   for (const py::handle folder : folders) permissions.readable_folders.push_back(path_of(folder));
                   keeper.run([&](Engine& own) { own.set_permissions(permissions); });
               });
    engine.def("set_budget", [](Keeper& keeper, py::handle time, py::handle inferences, py::handle memory) {
        const Budget budget = budget_of(time, inferences, memory);
        keeper.run([&](Engine& own) { own.set_budget(budget); });
    });
    engine.def("statistics", [](Keeper& keeper) {
        const Statistics now = keeper.run([](Engine& own) { return own.statistics(); });
        return py::make_tuple(now.inferences, now.memory, now.atoms, now.collections);
    });
    engine.def("backtrace", [](Keeper& keeper, std::size_t most) {
        return keeper.run([&](Engine& own) { return own.backtrace(most); });
    });
    engine.def("stop", &Keeper::stop);
    engine.def("close", &Keeper::close);
}

void define_search(py::class_<Search>& search) {
    search.def("next", [](Search& self) {
        return answer_of(self.keeper->run([&](Engine& /*own*/) { return self.query.next(); }), self.names);
    });
    search.def("run_for", [](Search& self, double seconds, bool can_wait) {
        const std::chrono::duration<double> slice(seconds);
        return self.keeper->run([&](Engine& /*own*/) { return self.query.run_for(slice); }, can_wait ? &self : nullptr);
    });
    search.def("take_pending", [](Search& self) { return std::exchange(self.pending, std::nullopt); });
    search.def("stop", [](Search& self) { self.query.stop(); });
    search.def("close", [](Search& self) {
        const Keeper::Turn turn(*self.keeper);
        const WithoutGil others_may_run;
        self.query.close();
    });
}

void define_block(py::class_<Block>& block) {
    block.def("__enter__", [](Block& self) {
        if (self.transaction) throw UsageError("The transaction has begun already");
        py::object engine = self.keeper->owner.value().get();
        self.transaction = self.keeper->begin();
        return engine;
    });
    block.def("__exit__", [](Block& self, py::handle type, py::handle /*exception*/, py::handle /*traceback*/) {
        if (const auto ending = std::exchange(self.transaction, {})) self.keeper->end(*ending, type.is_none());
    });
    block.def("__reduce__", [](py::handle /*self*/) { throw py::type_error("A transaction cannot be pickled"); });
}

void find_package() {
    const auto from = [](const char* module, const char* name) {
        return py::object(py::module_::import(module).attr(name)).release();
    };
    const auto interned = [](const char* name) { return checked(PyUnicode_InternFromString(name)).release(); };
    package = {
        .term = from("cornet._terms", "Term"),
        .variable = from("cornet._terms", "Variable"),
        .string = from("cornet._terms", "String"),
        .tagged = from("cornet._terms", "Tagged"),
        .reference = from("cornet._terms", "Reference"),
        .prepared = from("cornet._terms", "Prepared"),
        .answer = from("cornet._terms", "Answer"),
        .digits_of = from("cornet._terms", "digits_of"),
        .number_from = from("cornet._terms", "number_from"),
        .make_error = from("cornet._errors", "make_error"),
        .term_to_raise = from("cornet._errors", "term_to_raise"),
        .name = interned("name"),
        .args = interned("args"),
        .tag = interned("tag"),
        .keeper = interned("_keeper"),
        .capsule = interned("_capsule"),
        .constraints = interned("constraints"),
        .is_last = interned("is_last"),
        .is_undefined = interned("is_undefined"),
    };
}

void define_module(py::module_& module) {
    find_package();
    py::register_local_exception_translator(translate);
    py::class_<Pending>(module, "Pending", py::is_final())
        .def_readonly("function", &Pending::function)
        .def_readonly("arguments", &Pending::arguments)
        .def("settle", settle);
    py::class_<Search> search(module, "Search", py::is_final());
    py::class_<Keeper, SharedKeeper> engine(module, "Keeper", py::is_final());
    py::class_<Block> block(module, "Block", py::is_final());
    define_block(block);
    define_search(search);
    define_loading(engine);
    define_asking(engine);
    define_control(engine);
    module.def("parse", [](py::handle text) { return ToPython()(Term::parse(text_of(text, "the text"))); });
    module.def("spell", [](py::handle value) { return ToProlog()(value).to_string(); });
    module.def("set_main_thread", [](unsigned long thread) {
        main_thread = thread;
        ++forks;
    });
    module.attr("Asker") = make_asker();
    module.attr("version") = CORNET_VERSION;
}

}  // namespace
}  // namespace cornet::python

PYBIND11_MODULE(_core, module) { cornet::python::define_module(module); }
