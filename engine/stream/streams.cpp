#include "stream/streams.hpp"

#include <algorithm>

#include "term/error.hpp"

namespace cornet::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t few_streams = 16;  // even a full engine may have these, which loading and messages need

bool is_stream_term(Cell term) { return term.is("$stream"_atom / 1) && term[0].is_small_integer(); }

/// Outside ISO, `user` is the standard stream of whichever direction is wanted.
bool is_user(const Store& store, Cell name) { return !store.flags.iso && name.deref() == "user"_atom; }

/// The path with links and dots resolved, or an empty one if that fails.
fs::path resolve(const fs::path& path) {
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
    return resolved.has_filename() ? resolved : resolved.parent_path();
}

[[noreturn]] void sandbox_error(Store& store, Cell culprit) { permission_error(store, "access", "sandbox", culprit); }

}  // namespace

Streams::Streams(Store& store)
    : prompt("|: ", &store.account), store_(store), open_(&store.memory.streams), aliases_(&store.memory.streams) {
    constexpr std::array names{"user_input", "user_output", "user_error"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        standard_[i] = &open(std::make_unique<FileDevice>(static_cast<int>(i)), i == 0 ? Mode::read : Mode::append);
        set_alias(store.atom(names[i]), *standard_[i]);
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
    if (!permissions.input) sandbox_error(store_, aliases_[0].name);
    Stream& output = *standard_[1];
    if (standard_[0]->device().is_terminal()) {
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
    if (is_stream_term(name)) return with_id(name[0].as_integer());
    store_.fuel.owe(aliases_.size());
    const auto found = std::ranges::find_if(aliases_, [&](const Alias& alias) { return name == alias.name; });
    if (found != aliases_.end()) return found->stream;
    if (store_.flags.iso || !name.is_atom()) return nullptr;
    const std::string_view alias = store_.atoms.name(name.as_atom());
    if (alias == "current_input") return current_input;
    return alias == "current_output" ? current_output : nullptr;
}

Stream& Streams::get(Cell name) {
    if (Stream* stream = find(name)) return *stream;
    name = name.deref();
    if (!name.is_atom() && !is_stream_term(name)) domain_error(store_, "stream_or_alias", name);
    existence_error(store_, "stream", name);
}

Stream& Streams::input(Cell name) {
    if (is_user(store_, name)) return *aliases_[0].stream;
    Stream& stream = get(name);
    if (!stream.is_input()) permission_error(store_, "input", "stream", name);
    return stream;
}

Stream& Streams::output(Cell name) {
    if (is_user(store_, name)) return *aliases_[1].stream;
    Stream& stream = get(name);
    if (stream.is_input()) permission_error(store_, "output", "stream", name);
    return stream;
}

void Streams::set_alias(Atom name, Stream& stream) {
    const auto found = std::ranges::find(aliases_, name, &Alias::name);
    store_.fuel.owe(aliases_.size());
    if (found == aliases_.end()) {
        if (aliases_.size() >= few_streams) store_.memory.require(sizeof(Alias), Memory::Line::lasting);
        return aliases_.push_back({name, &stream});
    }
    const bool is_standard = found - aliases_.begin() < std::ssize(standard_);
    if (is_standard && stream.is_input() != found->stream->is_input()) {
        permission_error(store_, stream.is_input() ? "output" : "input", "stream", stream.term());
    }
    found->stream = &stream;
}

Stream& Streams::open(std::unique_ptr<Device> device, Mode mode) {
    if (open_.size() >= few_streams) store_.memory.require(sizeof(Stream), Memory::Line::source);
    store_.top = store_.allocate(2);  // room for its term, without which nobody could close it
    const std::int64_t id = next_id_++;
    return open_.try_emplace(id, store_, id, std::move(device), mode).first->second;
}

Stream& Streams::open_file(std::string_view path, Mode mode, Cell culprit) {
    if (path.size() > longest_path) representation_error("max_path_length");
    if (path.find('\0') != std::string_view::npos) domain_error(store_, "source_sink", culprit);
    if (mode != Mode::read || !may_read(path)) require_files(culprit);
    String name(path, &store_.memory.streams);
    try {
        Stream& stream = open(std::make_unique<FileDevice>(name.c_str(), mode), mode);
        stream.file_name = std::move(name);
        stream.repositionable = mode != Mode::append && stream.device().seek(0, Whence::current);
        return stream;
    } catch (const std::system_error& error) {
        file_error(store_, error.code(), "open", "source_sink", culprit);
    }
}

Stream& Streams::open_text(std::string_view text) {
    Stream& stream = open(std::make_unique<MemoryDevice>(store_.memory.streams, text), Mode::read);
    stream.repositionable = true;
    return stream;
}

void Streams::close(Stream& stream) {
    stream.require_own();
    try {
        stream.flush();
    } catch (...) {
        forget(stream);
        throw;
    }
    forget(stream);
}

void Streams::forget(Stream& stream) {
    if (stream.id() < std::ssize(standard_)) return;
    for (std::size_t i = 0; i < standard_.size(); ++i) {
        if (aliases_[i].stream == &stream) aliases_[i].stream = standard_[i];
    }
    store_.fuel.owe(aliases_.size());
    std::erase_if(aliases_, [&](const Alias& alias) { return alias.stream == &stream; });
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
    const fs::path file = resolve(path);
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

void file_error(Store& store, std::error_code code, std::string_view action, std::string_view kind, Cell culprit) {
    if (code == std::errc::no_such_file_or_directory || code == std::errc::not_a_directory) {
        existence_error(store, kind, culprit, code.message());
    }
    if (code == std::errc::too_many_files_open) resource_error("max_files");
    permission_error(store, action, kind, culprit, code.message());
}

}  // namespace cornet::detail
