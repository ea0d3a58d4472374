// What library(json) stands on. It passes each of these all the options that it has been given, after its defaults.
#include "builtins/option_list.hpp"
#include "builtins/stream_argument.hpp"
#include "data/data.hpp"
#include "data/json.hpp"

namespace cornet::detail {
namespace {

struct JsonOptions {
    JsonOptions(Machine& m, List options) : form(m) {
        constexpr std::array<std::string_view, 3> object_names{"dicts", "classic", "placed"};
        for (const Cell each : options) {
            const Option option(m, each, "json_option");
            if (option.is("$objects")) form.objects = option.one_of<JsonForm::Objects>(object_names);
            if (option.is("$whole")) is_whole = true;
            if (option.is("null")) form.null = option.value();
            if (option.is("true")) form.yes = option.value();
            if (option.is("false")) form.no = option.value();
            if (option.is("string") || option.is("value_string_as")) {
                form.strings = option.one_of<Quoted>(text_form_names);
            }
            if (option.is("tag")) form.tag_key = option.as<Atom>() == ""_atom ? Cell::none() : option.value();
            if (option.is("default_tag") && !option.value().is_variable()) form.default_tag = option.value();
            if (option.is("end_of_file")) at_end = option.value() == "error"_atom ? Cell::none() : option.value();
            if (option.is("width")) layout.width = option.as<Natural>();
            if (option.is("step")) layout.step = std::min(option.as<Natural>(), widest_step);
            if (option.is("serialize_unknown")) writes_anything = option.as<bool>();
        }
    }

    static constexpr std::size_t widest_step = 1024;

    JsonForm form;
    JsonLayout layout{.width = 72, .is_spaced = true};
    Cell at_end = Cell::none();
    bool is_whole = false;
    bool writes_anything = false;
};

// '$json_read'(+Stream, -Term, +Options)
bool json_read(Machine& m, TextInput stream, Cell term, List given) {
    const JsonOptions options(m, given);
    if (options.at_end && !has_more_json(*stream)) return m.unify(term, options.at_end);
    const Cell value = read_json(m, *stream, options.form, options.is_whole);
    return value && m.unify(term, value);
}

// '$json_write'(+Sink, +Term, +Options)
bool json_write(Machine& m, Sink sink, Cell term, List given) {
    JsonOptions options(m, given);
    options.layout.column = sink.column();
    options.layout.highest = sink.highest_code();
    String text(&m.account);
    const Operators* const operators = options.writes_anything ? &m.database.user().operators : nullptr;
    return write_json(m, text, term, options.form, options.layout, operators) && sink.take(m, text);
}

}  // namespace

Builtins json_builtins() {
    static constexpr std::array table{builtin<json_read>("$json_read"), builtin<json_write>("$json_write")};
    return table;
}

}  // namespace cornet::detail
