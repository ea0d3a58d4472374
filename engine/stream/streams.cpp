#include "stream/streams.hpp"

#include <algorithm>

#include "term/error.hpp"

namespace cornet::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t few_streams = 16;  // even a full engine may have these, which loading and messages need

constexpr std::array<std::string_view, 3> standard_names{"user_input", "user_output", "user_error"};

/// Outside ISO, `user` is the standard stream of whichever direction is wanted.
bool is_user(const Store& store, Cell name) { return !store.flags.iso && name.deref() == "user"_atom; }

Refusal refuse_unknown(Store& store, Cell name) {
    name = name.deref();
    if (!name.is_atom() && !name.is_handle(Handle::stream)) return domain_error(store, "stream_or_alias", name);
    return existence_error(store, "stream", name);
}

/// The path with links and dots resolved, or an empty one if that fails.
fs::path resolve(const fs::path& path) {
    const fs::path resolved = platform::real_path(path);
    return resolved.has_filename() ? resolved : resolved.parent_path();
}

[[noreturn]] void sandbox_error(Store& store, Cell culprit) {
    throw_now(permission_error(store, "access", "sandbox", culprit));
}

}  // namespace

Streams::Streams(Store& store)
    : prompt("|: ", &store.account), store_(store), open_(&store.memory.streams), aliases_(&store.memory.streams) {
    for (std::size_t i = 0; i < standard_.size(); ++i) {
        standard_[i] = &open(std::make_unique<FileDevice>(static_cast<int>(i)), i == 0 ? Mode::read : Mode::append);
        set_alias(store.atom(standard_names[i]), *standard_[i]);
    }
    current_input = &user_input();
    current_output = &user_output();
    user_input().eof_action = EofAction::reset;
    user_input().before_transfer = [this] { prepare_for_input(); };
    if (user_output().device().is_terminal()) user_output().buffering = Buffering::line;
    user_error().buffering = Buffering::none;
    user_error().before_transfer = [this] { standard_[1]->flush_quietly(); };
}

void Streams::prepare_for_input() {
    if (!permissions.input) sandbox_error(store_, store_.atom(standard_names[0]));
    Stream& output = *standard_[1];
    if (standard_[0]->is_terminal.value_or(standard_[0]->device().is_terminal())) {
        if (output.position.column == 0) output.write(next_prompt ? *next_prompt : prompt);
        output.position.column = 0;  // where the echo of the user's line will leave it
    }
    next_prompt.reset();
    output.flush_quietly();
}

Stream* Streams::with_id(std::int64_t id) {
    const auto found = open_.find(id);
    return found != open_.end() ? &found->second : nullptr;
}

void Streams::look_up_current(Current ids) {
    Stream* const input = with_id(ids.input);
    Stream* const output = with_id(ids.output);
    current_input = input != nullptr ? input : &user_input();
    current_output = output != nullptr ? output : &user_output();
}

Stream* Streams::find(Cell name) {
    name = name.deref();
    if (name.is_handle(Handle::stream)) return with_id(static_cast<std::int64_t>(name.handle_number()));
    if (Stream** const named = aliases_.find(name.bits)) return *named;
    if (store_.flags.iso || !name.is_atom()) return nullptr;
    const std::string_view alias = store_.atoms.name(name.as_atom());
    if (alias == "current_input") return current_input;
    return alias == "current_output" ? current_output : nullptr;
}

Checked<Stream*> Streams::get(Cell name) {
    if (Stream* stream = find(name)) return stream;
    return refuse_unknown(store_, name);
}

Checked<Stream*> Streams::input(Cell name) {
    Stream* const stream = is_user(store_, name) ? users_[0] : find(name);
    if (stream == nullptr) return refuse_unknown(store_, name);
    if (!stream->is_input()) return permission_error(store_, "input", "stream", name);
    return stream;
}

Checked<Stream*> Streams::output(Cell name) {
    Stream* const stream = is_user(store_, name) ? users_[1] : find(name);
    if (stream == nullptr) return refuse_unknown(store_, name);
    if (stream->is_input()) return permission_error(store_, "output", "stream", name);
    return stream;
}

void Streams::set_alias(Atom name, Stream& stream) {
    const auto standard =
        static_cast<std::size_t>(std::ranges::find(standard_names, store_.atoms.name(name)) - standard_names.begin());
    if (standard < users_.size() && stream.is_input() != (standard == 0)) {
        throw_now(permission_error(store_, stream.is_input() ? "output" : "input", "stream", stream.term()));
    }
    if (aliases_.size() >= few_streams) store_.memory.require(0, Memory::Line::lasting);
    aliases_.reserve_one();
    reserve_one(stream.aliases);
    if (Stream** const owner = aliases_.find(Cell(name).bits)) {
        store_.fuel.owe((*owner)->aliases.size());
        std::erase(std::exchange(*owner, &stream)->aliases, name);
    } else {
        aliases_.add(Cell(name).bits, &stream);
    }
    stream.aliases.push_back(name);
    if (standard < users_.size()) users_[standard] = &stream;
}

Stream& Streams::open(std::unique_ptr<Device> device, Mode mode) {
    if (open_.size() >= few_streams) store_.memory.require(sizeof(Stream), Memory::Line::source);
    const std::int64_t id = next_id_++;
    return open_.try_emplace(id, store_, id, std::move(device), mode).first->second;
}

Checked<Stream*> Streams::open_file(std::string_view path, Mode mode, Cell culprit, unsigned access) {
    if (path.size() > longest_path) representation_error("max_path_length");
    if (path.find('\0') != std::string_view::npos) return domain_error(store_, "source_sink", culprit);
    if (mode != Mode::read || !may_read(path)) require_files(culprit);
    String name(path, &store_.memory.streams);
    auto file = std::make_unique<FileDevice>(-1);
    if (const std::error_code error = file->open(path, mode, access)) {
        return file_error(store_, error, "open", "source_sink", culprit);
    }
    Stream& stream = open(std::move(file), mode);
    stream.file_name = std::move(name);
    stream.repositionable = mode != Mode::append && stream.device().seek(0, Whence::current);
    return &stream;
}

Stream& Streams::open_text(std::string_view text) {
    Stream& stream = open(std::make_unique<MemoryDevice>(store_.memory.streams, text), Mode::read);
    stream.repositionable = true;
    return stream;
}

void Streams::close(Stream& stream) {
    stream.require_own();
    try {
        stream.finish();
    } catch (...) {
        forget(stream);
        throw;
    }
    forget(stream);
}

void Streams::forget(Stream& stream) {
    if (stream.id() < std::ssize(standard_)) return;
    store_.fuel.owe(stream.aliases.size());
    for (const Atom alias : stream.aliases) {
        const auto standard = std::ranges::find(standard_names, store_.atoms.name(alias));
        if (standard == standard_names.end()) {
            aliases_.erase(Cell(alias).bits);
            continue;
        }
        const auto i = static_cast<std::size_t>(standard - standard_names.begin());
        *aliases_.find(Cell(alias).bits) = users_[i] = standard_[i];
        standard_[i]->aliases.push_back(alias);
    }
    if (current_input == &stream) current_input = &user_input();
    if (current_output == &stream) current_output = &user_output();
    open_.erase(stream.id());
}

void Streams::flush_all() noexcept {
    store_.fuel.owe(open_.size());
    for (auto& [id, stream] : open_) stream.flush_quietly();
}

void Streams::redirect(int standard_stream, std::unique_ptr<Device> device) {
    Stream& stream = *standard_.at(static_cast<std::size_t>(standard_stream));
    stream.flush_quietly();
    if (standard_stream == 1) stream.buffering = device->is_terminal() ? Buffering::line : Buffering::full;
    stream.set_device(std::move(device));
}

bool Streams::may_read(std::string_view path) const {
    if (permissions.files) return true;
    if (source_folders.empty() || path.size() > longest_path) return false;
    store_.fuel.burn(Fuel::longest_stride);  // for the calls to the system
    const fs::path file = resolve(platform::path_of(path));
    return std::ranges::any_of(source_folders, [&](const fs::path& source_folder) {
        const fs::path folder = resolve(source_folder);
        return !folder.empty() && std::ranges::mismatch(folder, file).in1 == folder.end();
    });
}

void Streams::require_readable(std::string_view path, Cell culprit) const {
    if (!may_read(path)) sandbox_error(store_, culprit);
}

void Streams::require_files(Cell culprit) const {
    if (!permissions.files) sandbox_error(store_, culprit);
    store_.require_effects();
}

void Streams::require_environment(Cell culprit) const {
    if (!permissions.environment) sandbox_error(store_, culprit);
}

Refusal file_error(Store& store, std::error_code code, std::string_view action, std::string_view kind, Cell culprit) {
    if (code == std::errc::no_such_file_or_directory || code == std::errc::not_a_directory) {
        return existence_error(store, kind, culprit, code.message());
    }
    if (code == std::errc::too_many_files_open) resource_error("max_files");
    return permission_error(store, action, kind, culprit, code.message());
}

}  // namespace cornet::detail
