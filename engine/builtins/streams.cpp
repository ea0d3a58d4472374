// Opening, closing, choosing and positioning streams, and their properties.
#include "builtins/families.hpp"
#include "builtins/helper.hpp"
#include "builtins/option_list.hpp"
#include "builtins/stream_argument.hpp"
#include "builtins/text_argument.hpp"

namespace cornet::detail {
namespace {

template <std::size_t size>
using Names = std::array<std::string_view, size>;

constexpr Names<4> mode_names{"read", "write", "append", "update"};
constexpr Names<2> type_names{"text", "binary"};
constexpr Names<4> encoding_names{"utf8", "iso_latin_1", "ascii", "octet"};
constexpr Names<3> eof_action_names{"error", "eof_code", "reset"};
constexpr Names<3> buffering_names{"full", "line", "false"};
constexpr Names<3> whence_names{"bof", "current", "eof"};

/// What open/4 and set_stream/2 can both ask for.
struct Settings {
    std::optional<bool> binary;
    std::optional<Encoding> encoding;
    std::optional<EofAction> eof_action;
    std::optional<Buffering> buffering;

    /// False if the option is none of these.
    bool take(Machine& m, const Option& option) {
        if (option.is("type")) {
            binary = option.one_of<bool>(type_names);
        } else if (option.is("encoding")) {
            const bool is_default = option.value() == m.atom("text") || option.value() == m.atom("default");
            encoding = is_default ? Encoding::utf8 : option.one_of<Encoding>(encoding_names);
        } else if (option.is("eof_action")) {
            eof_action = option.one_of<EofAction>(eof_action_names);
        } else if (option.is("buffer")) {
            buffering = option.one_of<Buffering>(buffering_names);
        } else {
            return false;
        }
        return true;
    }

    void apply(Stream& stream) const {
        if (binary) stream.binary = *binary;
        if (binary || encoding)
            stream.set_encoding(encoding.value_or(stream.binary ? Encoding::octet : Encoding::utf8));
        stream.eof_action = eof_action.value_or(stream.eof_action);
        stream.buffering = buffering.value_or(stream.buffering);
    }
};

struct OpenOptions {
    Settings settings;
    Vector<Atom> aliases;
    bool reposition = false;
    std::optional<bool> byte_order_mark;

    OpenOptions(Machine& m, List options) : aliases(&m.account) {
        if (m.flags.iso) settings.eof_action = EofAction::error;
        for (const Cell term : options) {
            const Option option(m, term, "stream_option");
            if (option.is("alias")) {
                m.require_effects();
                aliases.push_back(option.as<Atom>());
                if (m.streams.find(aliases.back()) != nullptr) permission_error(m, "open", "source_sink", term);
            } else if (option.is("reposition")) {
                reposition = option.as<bool>();
            } else if (option.is("bom")) {
                byte_order_mark = option.as<bool>();
            } else if (!settings.take(m, option)) {
                option.unknown();
            }
        }
    }

    void apply(Machine& m, Stream& stream) const {
        if (reposition && !stream.repositionable) {
            permission_error(m, "open", "source_sink", m.compound("reposition", {"true"_atom}));
        }
        settings.apply(stream);
        const bool is_utf8 = stream.encoding() == Encoding::utf8;
        if (stream.is_input() && byte_order_mark.value_or(is_utf8)) stream.skip_byte_order_mark();
        if (stream.mode() == Mode::write && is_utf8 && byte_order_mark.value_or(false)) {
            stream.put(0xFEFF);
            stream.position = {.bytes = stream.position.bytes};
            stream.has_byte_order_mark = true;
        }
        for (const Atom alias : aliases) m.streams.set_alias(alias, stream);
    }
};

//! open(+File, +Mode, -Stream)
//! open(+File, +Mode, -Stream, +Options)
//  Opens a file to `read`, `write`, `append` or `update`. The options are type(text or binary), alias(Name),
//  encoding(utf8, iso_latin_1, ascii or octet), eof_action(eof_code, error or reset), buffer(full, line or false),
//  bom(Bool) and reposition(Bool).
bool open_with(Machine& m, Cell file, Atom mode_name, Cell result, List options) {
    const OpenOptions wanted(m, options);
    if (!file.is_atom() && !file.is_string()) domain_error(m, "source_sink", file);
    const auto mode = enumerator<Mode>(m, mode_name, mode_names);
    if (!mode) domain_error(m, "io_mode", mode_name);
    if (!result.is_variable()) uninstantiation_error(m, result);
    Stream& stream = m.streams.open_file(Argument<Text>::from(m, file).view(), *mode, file);
    try {
        wanted.apply(m, stream);
    } catch (...) {
        m.streams.close(stream);
        throw;
    }
    return m.unify(result, stream.term());
}

bool open(Machine& m, Cell file, Atom mode, Cell result) { return open_with(m, file, mode, result, List(m, nil)); }

// '$open_string'(+Text, -Stream): for loading, which must work when the rules' own streams have filled the memory.
bool open_source_text(Machine& m, AnyText text, Cell result) {
    return m.unify(result, m.streams.open_text(text.view()).term());
}

//! open_string(+Text, -Stream)
//  Opens a stream that reads Text.
bool open_string(Machine& m, AnyText text, Cell result) {
    m.memory.require(text.view().size(), Memory::Line::lasting);
    return m.unify(result, m.streams.open_text(text.view()).term());
}

//! open_null_stream(-Stream)
//  Opens a stream that counts and discards its output.
bool open_null_stream(Machine& m, Cell result) {
    m.memory.require(sizeof(Stream), Memory::Line::lasting);
    return m.unify(result, m.streams.open(std::make_unique<Device>(), Mode::write).term());
}

//! close(+Stream)
//! close(+Stream, +Options)
//  Closes a stream. With force(true), a failure to write its last output is ignored.
void close(Machine& m, Stream& stream) { m.streams.close(stream); }

void close_with(Machine& m, Cell name, List options) {
    bool force = false;
    for (const Cell term : options) {
        const Option option(m, term, "close_option");
        if (option.is("force")) {
            force = option.as<bool>();
        } else {
            option.unknown();
        }
    }
    Stream& stream = m.streams.get(name);
    try {
        m.streams.close(stream);
    } catch (const Fault& fault) {
        if (!force || fault.kind != Fault::Kind::term) throw;
    }
}

bool end_redirection(Machine& m, Predicate& /*self*/) {
    m.end_scope(*m.fiber);
    return false;
}

// '$redirect'(+Sink, -Stream): until its choice point goes, the current output is a new stream that keeps its text.
bool redirect(Machine& m, Predicate& self) {
    try {
        Argument<Sink>::from(m, argument(m, 0));
    } catch (Fault& error) {
        blame(m, error, {"with_output_to", 2});
        throw;
    }
    m.reserve_scope();
    Stream& capture = m.streams.open(std::make_unique<MemoryDevice>(m.memory.streams, ""), Mode::write);
    m.push_choice(m.redirection_ends.set(Op::control, end_redirection, self, 0), m.frame, slot_at(0), m.top);
    Scope& scope = m.open_scope(Scope::Kind::redirection, m.choice);
    scope.term = Cell::of_integer(capture.id());
    scope.number = static_cast<std::size_t>(std::exchange(m.streams.current_output, &capture)->id());
    return m.unify(argument(m, 1), capture.term()) && m.proceed();
}

// '$captured'(+Stream, +Sink)
bool captured(Machine& m, Output stream, Sink sink) {
    stream->flush();
    const auto* memory = dynamic_cast<const MemoryDevice*>(&stream->device());
    return memory != nullptr && is_utf8(memory->text()) && sink.take(m, String(memory->text(), &m.account));
}

bool is_current(Machine& m, Cell name, const Stream& current) {
    if (name.is_variable()) return m.unify(name, current.term());
    const Stream* named = m.streams.find(name);
    if (named == nullptr) domain_error(m, "stream", name);
    return named == &current;
}

//! current_input(?Stream)
//! current_output(?Stream)
//  The streams that predicates without a stream argument use.
bool current_input(Machine& m, Cell name) { return is_current(m, name, *m.streams.current_input); }
bool current_output(Machine& m, Cell name) { return is_current(m, name, *m.streams.current_output); }

//! set_input(+Stream)
//! set_output(+Stream)
//  Makes Stream the current input or output.
void set_input(Machine& m, Input stream) {
    m.require_effects();
    m.streams.current_input = &*stream;
}

void set_output(Machine& m, Output stream) {
    m.require_effects();
    m.streams.current_output = &*stream;
}

//! is_stream(@Term)
//  Term names an open stream.
bool is_stream(Machine& m, Cell name) { return m.streams.find(name) != nullptr; }

//! flush_output
//! flush_output(+Stream)
//! ttyflush
//  Sends buffered output on its way. ttyflush does so for user_output.
void flush_output(Machine& /*m*/, Output stream) { stream->flush(); }
void ttyflush(Machine& m) { m.streams.user_output().flush(); }

//! set_stream(+Stream, +Property)
//  Sets a stream's alias, type, encoding, eof_action, buffer, file_name or line_position.
void set_stream(Machine& m, Stream& stream, Cell property) {
    constexpr Names<6> without_effect{"newline",        "tty",           "record_position",
                                      "close_on_abort", "close_on_exec", "buffer_size"};
    m.require_effects();
    const Option option(m, property, "stream_property");
    if (Settings settings; settings.take(m, option)) return settings.apply(stream);
    if (option.is("alias")) return m.streams.set_alias(option.as<Atom>(), stream);
    if (option.is("file_name")) {
        stream.file_name = option.as<Text>().view();
    } else if (option.is("line_position")) {
        stream.position.column = option.as<Natural>();
    } else if (std::ranges::none_of(without_effect, [&](std::string_view name) { return option.is(name); })) {
        option.reject();
    }
}

/// Looks ahead only where that cannot mean waiting.
std::string_view end_of_stream(Stream& stream) {
    if (stream.is_past_end()) return "past";
    return stream.repositionable && stream.at_end() ? "at" : "not";
}

Vector<Cell> properties_of(Machine& m, Stream& stream) {
    Vector<Cell> properties(&m.account);
    const auto add = [&](std::string_view name, Cell value) { properties.push_back(m.compound(name, {value})); };
    const auto boolean = [](bool value) { return value ? "true"_atom : "false"_atom; };
    if (!stream.file_name.empty()) add("file_name", m.atom(stream.file_name));
    add("mode", name_of(m, stream.mode(), mode_names));
    properties.emplace_back(m.atom(stream.is_input() ? "input" : "output"));
    for (const Streams::Alias& alias : m.streams.aliases()) {
        if (alias.stream == &stream) add("alias", alias.name);
    }
    add("position", stream.position.term(m));
    if (stream.is_input()) add("end_of_stream", m.atom(end_of_stream(stream)));
    add("eof_action", name_of(m, stream.eof_action, eof_action_names));
    add("reposition", boolean(stream.repositionable));
    add("type", name_of(m, stream.binary, type_names));
    add("encoding", name_of(m, stream.encoding(), encoding_names));
    if (!stream.is_input()) add("buffer", name_of(m, stream.buffering, buffering_names));
    if (stream.has_byte_order_mark) add("bom", "true"_atom);
    if (stream.device().is_terminal()) add("tty", "true"_atom);
    return properties;
}

bool is_property(Machine& m, Cell term) {
    constexpr Names<2> plain{"input", "output"};
    constexpr Names<14> valued{"file_name", "mode",   "alias", "position", "end_of_stream", "eof_action", "reposition",
                               "type",      "buffer", "bom",   "encoding", "tty",           "file_no",    "newline"};
    if (!term.is_structure()) return enumerator<int>(m, term, plain).has_value();
    return term.arity() == 1 && enumerator<int>(m, term.functor().name, valued);
}

bool may_match(Cell pattern, Cell property) {
    if (!pattern.is_compound()) return pattern.is_variable() || pattern == property;
    return property.is(pattern.functor()) && (!pattern[0].is_atom() || pattern[0] == property[0]);
}

// '$stream_properties'(?Stream, ?Property, -Pairs): the Stream-Property pairs that may match.
bool stream_properties(Machine& m, Cell name, Cell pattern, Cell pairs) {
    const Stream* only = m.streams.find(name);
    if (only == nullptr && !name.is_variable()) domain_error(m, "stream", name);
    if (!pattern.is_variable() && !is_property(m, pattern)) domain_error(m, "stream_property", pattern);
    ListBuilder found(m);
    for (auto& [id, stream] : m.streams.all()) {
        m.fuel.burn(1 + m.streams.aliases().size());
        if (only != nullptr && only != &stream) continue;
        for (const Cell property : properties_of(m, stream)) {
            if (!may_match(pattern, property)) continue;
            found.add(m.compound("-"_atom, {only != nullptr ? name : stream.term(), property}));
        }
    }
    return m.unify(pairs, found.finish());
}

//! set_stream_position(+Stream, +Position)
//  Goes back to a position that stream_property/2 gave.
void set_stream_position(Machine& m, Cell name, Cell position) {
    Stream& stream = m.streams.get(name);
    const auto is_count = [](Cell field) {
        return field.deref().is_small_integer() && field.deref().as_integer() >= 0;
    };
    if (!position.is(m.atom("$stream_position") / 4) || !std::ranges::all_of(position.arguments(), is_count)) {
        domain_error(m, "stream_position", position);
    }
    if (!stream.repositionable) permission_error(m, "reposition", "stream", name);
    const auto field = [&](std::size_t i) { return static_cast<std::size_t>(position[i].as_integer()); };
    stream.seek(position[3].as_integer(), Whence::start);
    stream.position = {.characters = field(0), .line = field(1), .column = field(2), .bytes = field(3)};
}

//! seek(+Stream, +Offset, +Method, -NewOffset)
//  Moves to Offset bytes from `bof`, `current` or `eof`.
bool seek(Machine& m, Stream& stream, std::int64_t offset, Atom method, Result<Natural> reached) {
    const auto whence = enumerator<Whence>(m, method, whence_names);
    if (!whence) domain_error(m, "seek_method", method);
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

//! prompt(-Old, +New)
//! prompt1(+Text)
//  Sets what is shown when a program reads from the terminal. prompt1 sets it for one line.
bool prompt(Machine& m, Cell old_prompt, Cell new_prompt) {
    if (!m.unify(old_prompt, m.atom(m.streams.prompt))) return false;
    m.require_effects();
    m.streams.prompt = Argument<Text>::from(m, new_prompt.deref()).view();
    return true;
}

void prompt1(Machine& m, AnyText text) {
    m.require_effects();
    m.streams.next_prompt.emplace(text.view(), &m.account);
}

}  // namespace

Builtins stream_builtins() {
    static constexpr std::array table{
        builtin<open>("open"),
        builtin<open_with>("open"),
        builtin<open_source_text>("$open_string"),
        builtin<open_string>("open_string"),
        builtin<open_null_stream>("open_null_stream"),
        builtin<close>("close"),
        builtin<close_with>("close"),
        control("$redirect", 2, redirect),
        helper<captured, Client{"with_output_to", 2}>("$captured"),
        builtin<current_input>("current_input"),
        builtin<current_output>("current_output"),
        builtin<set_input>("set_input"),
        builtin<set_output>("set_output"),
        builtin<is_stream>("is_stream"),
        builtin<flush_output>("flush_output"),
        builtin<on_current<flush_output>>("flush_output"),
        builtin<ttyflush>("ttyflush"),
        builtin<set_stream>("set_stream"),
        helper<stream_properties, Client{"stream_property", 2}>("$stream_properties"),
        builtin<set_stream_position>("set_stream_position"),
        builtin<seek>("seek"),
        builtin<progress<&Position::line>>("line_count"),
        builtin<progress<&Position::column>>("line_position"),
        builtin<progress<&Position::characters>>("character_count"),
        builtin<progress<&Position::bytes>>("byte_count"),
        builtin<prompt>("prompt"),
        builtin<prompt1>("prompt1"),
    };
    return table;
}

}  // namespace cornet::detail
