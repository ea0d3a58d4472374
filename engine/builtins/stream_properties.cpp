// What a stream is like and where it stands, and moving it elsewhere.
#include "builtins/families.hpp"
#include "builtins/helper.hpp"
#include "builtins/option_list.hpp"
#include "builtins/properties.hpp"
#include "builtins/stream_argument.hpp"
#include "builtins/stream_names.hpp"

namespace cornet::detail {
namespace {

constexpr Names<3> whence_names{"bof", "current", "eof"};

/// Looks ahead only where that cannot mean waiting.
std::string_view end_of_stream(Stream& stream) {
    if (stream.is_past_end()) return "past";
    return stream.repositionable && stream.at_end() ? "at" : "not";
}

Cell properties_of(Machine& m, Stream& stream, Cell pattern) {
    const auto truth = [](bool value) { return value ? "true"_atom : "false"_atom; };
    const auto only_if = [](bool holds, Cell value) { return holds ? value : Cell::none(); };
    Properties list(m, pattern);
    list.add("file_name", [&] { return only_if(!stream.file_name.empty(), m.atom(stream.file_name)); });
    list.add("mode", [&] { return name_of(m, stream.mode(), mode_names); });
    list.add_if(stream.is_input(), "input");
    list.add_if(!stream.is_input(), "output");
    for (const Atom alias : stream.aliases) list.add("alias", [&] { return alias; });
    list.add("position", [&] { return stream.position.term(m); });
    if (stream.is_input()) list.add("end_of_stream", [&] { return m.atom(end_of_stream(stream)); });
    list.add("eof_action", [&] { return name_of(m, stream.eof_action, eof_action_names); });
    list.add("reposition", [&] { return truth(stream.repositionable); });
    list.add("type", [&] { return name_of(m, stream.binary, type_names); });
    list.add("encoding", [&] { return name_of(m, stream.encoding(), encoding_names); });
    if (!stream.is_input()) list.add("buffer", [&] { return name_of(m, stream.buffering, buffering_names); });
    list.add("bom", [&] { return only_if(stream.has_byte_order_mark, "true"_atom); });
    list.add("tty", [&] { return only_if(stream.is_terminal.value_or(stream.device().is_terminal()), "true"_atom); });
    list.add("file_no", [&] {
        const std::optional<int> descriptor = stream.device().descriptor();
        return descriptor ? m.integer(*descriptor) : Cell::none();
    });
    list.add("newline", [&] { return name_of(m, stream.newline, newline_names); });
    if (!stream.is_input())
        list.add("representation_errors", [&] { return name_of(m, stream.substitute, substitute_names); });
    return list.finish();
}

bool is_property(Machine& m, Cell term) {
    constexpr Names<2> plain{"input", "output"};
    constexpr Names<15> valued{"file_name",  "mode",       "alias",   "position", "end_of_stream",
                               "eof_action", "reposition", "type",    "buffer",   "bom",
                               "encoding",   "tty",        "file_no", "newline",  "representation_errors"};
    if (!term.is_structure()) return enumerator<int>(m, term, plain).has_value();
    return term.arity() == 1 && enumerator<int>(m, term.functor().name, valued);
}

// '$stream_properties'(+Stream, ?Pattern, -Properties): those that have the name of Pattern.
bool stream_properties(Machine& m, Cell name, Cell pattern, Cell result) {
    Stream* const stream = m.streams.find(name);
    if (stream == nullptr) return domain_error(m, "stream", name);
    m.fuel.burn(stream->aliases.size());
    const Cell found = properties_of(m, *stream, pattern);
    const bool is_doubtful =
        found == nil || (pattern.is_compound() ? !found[0].is(pattern.functor()) : pattern != found[0]);
    if (!pattern.is_variable() && is_doubtful && !is_property(m, pattern))
        return domain_error(m, "stream_property", pattern);
    return m.unify(result, found);
}

// '$streams'(?Pattern, -Streams): those that may have such a property.
bool streams(Machine& m, Cell pattern, Cell result) {
    ListBuilder list(m);
    if (pattern.is(m.atom("alias") / 1) && pattern[0].is_atom()) {
        if (const Stream* const named = m.streams.find(pattern[0])) list.add(named->term());
    } else {
        m.fuel.burn(m.streams.all().size());
        for (const auto& [id, stream] : m.streams.all()) list.add(stream.term());
    }
    return m.unify(result, list.finish());
}

//! set_stream_position(+Stream, +Position)
//  Goes back to a position that stream_property/2 gave.
void set_stream_position(Machine& m, Cell name, Cell position) {
    Stream& stream = *m.streams.get(name).or_throw();
    const auto is_count = [](Cell field) {
        return field.deref().is_small_integer() && field.deref().as_integer() >= 0;
    };
    if (!position.is(m.atom("$stream_position") / 4) || !std::ranges::all_of(position.arguments(), is_count)) {
        throw_now(domain_error(m, "stream_position", position));
    }
    if (!stream.repositionable) throw_now(permission_error(m, "reposition", "stream", name));
    const auto field = [&](std::size_t i) { return static_cast<std::size_t>(position[i].as_integer()); };
    stream.seek(position[3].as_integer(), Whence::start);
    stream.position = {.characters = field(0), .line = field(1), .column = field(2), .bytes = field(3)};
}

//! seek(+Stream, +Offset, +Method, -NewOffset)
//  Moves to Offset bytes from `bof`, `current` or `eof`.
bool seek(Machine& m, Stream& stream, std::int64_t offset, Atom method, Result<Natural> reached) {
    const auto whence = enumerator<Whence>(m, method, whence_names);
    if (!whence) return domain_error(m, "seek_method", method);
    return m.unify(reached, m.integer(stream.seek(offset, *whence)));
}

//! line_count(+Stream, -Line)
//! line_position(+Stream, -Column)
//! character_count(+Stream, -Count)
//! byte_count(+Stream, -Count)
//  How far a stream has come. Lines count from 1, and the others from 0.
template <std::size_t Position::*field>
bool progress(Machine& m, Stream& stream, Cell count) {
    return m.unify(count, m.integer(stream.position.*field));
}

}  // namespace

Builtins stream_property_builtins() {
    static constexpr std::array table{
        builtin<streams>("$streams"),
        helper<stream_properties, Client{"stream_property", 2}>("$stream_properties"),
        builtin<set_stream_position>("set_stream_position"),
        builtin<seek>("seek"),
        builtin<progress<&Position::line>>("line_count"),
        builtin<progress<&Position::column>>("line_position"),
        builtin<progress<&Position::characters>>("character_count"),
        builtin<progress<&Position::bytes>>("byte_count"),
    };
    return table;
}

}  // namespace cornet::detail
