// Opening, closing, choosing and setting up streams.
#include <thread>

#include "builtins/families.hpp"
#include "builtins/helper.hpp"
#include "builtins/option_list.hpp"
#include "builtins/stream_argument.hpp"
#include "builtins/stream_names.hpp"
#include "builtins/text_argument.hpp"

namespace cornet::detail {
namespace {

/// What open/4 and set_stream/2 can both ask for.
struct Settings {
    std::optional<bool> binary;
    std::optional<Encoding> encoding;
    std::optional<EofAction> eof_action;
    std::optional<Buffering> buffering;
    std::optional<Newline> newline;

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
        } else if (option.is("newline")) {
            newline = option.one_of<Newline>(newline_names);
        } else if (option.is("locale")) {
            if (option.value() != m.atom("default")) option.unsupported();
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
        stream.newline = stream.binary ? Newline::posix : newline.value_or(stream.newline);
    }
};

unsigned access_for(Machine& m, List rights) {
    constexpr Names<5> names{"read", "write", "execute", "default", "all"};
    constexpr std::array<unsigned, 5> bits{0444, 0222, 0111, FileDevice::usual_access, 0777};
    unsigned access = 0;
    for (const Cell right : rights) {
        const auto index = enumerator<std::size_t>(m, right, names);
        if (!index) throw_now(domain_error(m, "file_access", right));
        access |= bits.at(*index);
    }
    return access;
}

/// Waits in naps, so that the budgets still apply.
void lock(Machine& m, const Stream& stream, bool is_exclusive, bool waits) {
    const auto refuse_lock = [&](const std::string& why) {
        throw_now(permission_error(m, "lock", "source_sink", m.atom(stream.file_name), why));
    };
    try {
        while (!platform::try_lock(stream.device().descriptor().value_or(-1), is_exclusive)) {
            if (!waits) refuse_lock("another process has locked it");
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            m.fuel.check_in_builtin();
        }
    } catch (const std::system_error& error) {
        refuse_lock(error.code().message());
    }
}

struct OpenOptions {
    Settings settings;
    Vector<Atom> aliases;
    bool reposition = false;
    std::optional<bool> byte_order_mark;
    unsigned access = FileDevice::usual_access;
    std::optional<bool> is_locked_exclusively;
    bool waits = true;

    OpenOptions(Machine& m, List options) : aliases(&m.account) {
        if (m.flags.iso) settings.eof_action = EofAction::error;
        for (const Cell term : options) {
            const Option option(m, term, "stream_option");
            if (option.is("alias")) {
                m.require_effects();
                aliases.push_back(option.as<Atom>());
                if (m.streams.find(aliases.back()) != nullptr)
                    throw_now(permission_error(m, "open", "source_sink", term));
            } else if (option.is("reposition")) {
                reposition = option.as<bool>();
            } else if (option.is("bom")) {
                byte_order_mark = option.as<bool>();
            } else if (option.is("create")) {
                access = access_for(m, option.as<List>());
            } else if (option.is("lock")) {
                const auto lock = option.one_of<int>(Names<5>{"none", "read", "shared", "write", "exclusive"});
                is_locked_exclusively = lock > 0 ? std::optional(lock > 2) : std::nullopt;
            } else if (option.is("wait")) {
                waits = option.as<bool>();
            } else if (!settings.take(m, option)) {
                option.unknown();
            }
        }
    }

    void apply(Machine& m, Stream& stream) const {
        if (reposition && !stream.repositionable) {
            throw_now(permission_error(m, "open", "source_sink", m.compound("reposition", {"true"_atom})));
        }
        if (is_locked_exclusively) lock(m, stream, *is_locked_exclusively, waits);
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
//  newline(posix, dos or detect), bom(Bool), reposition(Bool), create(Rights), lock(none, read or write) and
//  wait(Bool).
bool open_with(Machine& m, Cell file, Atom mode_name, Cell result, List options) {
    const OpenOptions wanted(m, options);
    if (!file.is_atom() && !file.is_string()) return domain_error(m, "source_sink", file);
    const auto mode = enumerator<Mode>(m, mode_name, mode_names);
    if (!mode) return domain_error(m, "io_mode", mode_name);
    if (!result.is_variable()) return uninstantiation_error(m, result);
    Checked<Stream*> opened = m.streams.open_file(expect<Text>(m, file).view(), *mode, file, wanted.access);
    if (opened.is_refused()) return false;
    Stream& stream = **opened;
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
    return open_source_text(m, text, result);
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
    Stream& stream = *m.streams.get(name).or_throw();
    try {
        m.streams.close(stream);
    } catch (const Fault& fault) {
        if (!force || fault.kind != Fault::Kind::term) throw;
    }
}

// '$redirect'(+Sink, -Stream): until its choice point goes, the current output is a new stream that keeps its text.
bool redirect(Machine& m, Predicate& self) {
    try {
        expect<Sink>(m, argument(m, 0));
    } catch (Fault& error) {
        blame(m, error, {"with_output_to", 2});
        throw;
    }
    m.reserve_scope();
    Stream& capture = m.streams.open(std::make_unique<MemoryDevice>(m.memory.streams, ""), Mode::write);
    Scope& scope = m.push_scope(Scope::Kind::redirection, self);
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
    if (named == nullptr) throw_now(domain_error(m, "stream", name));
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
void set_input(Machine& m, Input stream) { m.streams.current_input = &*stream; }  // a rehearsal puts it back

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
//  Sets a stream's alias, type, encoding, eof_action, buffer, newline, file_name, line_position or tty, or with
//  representation_errors(error, prolog, xml or unicode) what is written for a character that the encoding lacks.
//  record_position, close_on_abort, close_on_exec and buffer_size can change no result here, and are accepted.
void set_stream(Machine& m, Stream& stream, Cell property) {
    constexpr Names<4> without_effect{"record_position", "close_on_abort", "close_on_exec", "buffer_size"};
    m.require_effects();
    const Option option(m, property, "stream_property");
    if (Settings settings; settings.take(m, option)) return settings.apply(stream);
    if (option.is("alias")) return m.streams.set_alias(option.as<Atom>(), stream);
    if (option.is("file_name")) {
        stream.file_name = option.as<Text>().view();
    } else if (option.is("line_position")) {
        stream.position.column = option.as<Natural>();
    } else if (option.is("representation_errors")) {
        stream.substitute = option.one_of<Substitute>(substitute_names);
    } else if (option.is("tty")) {
        stream.is_terminal = option.as<bool>();
    } else if (std::ranges::none_of(without_effect, [&](std::string_view name) { return option.is(name); })) {
        option.reject();
    }
}

//! prompt(-Old, +New)
//! prompt1(+Text)
//  Sets what is shown when a program reads from the terminal. prompt1 sets it for one line.
bool prompt(Machine& m, Cell old_prompt, Cell new_prompt) {
    if (!m.unify(old_prompt, m.atom(m.streams.prompt))) return false;
    m.require_effects();
    m.streams.prompt = expect<Text>(m, new_prompt.deref()).view();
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
        builtin<prompt>("prompt"),
        builtin<prompt1>("prompt1"),
    };
    return table;
}

}  // namespace cornet::detail
