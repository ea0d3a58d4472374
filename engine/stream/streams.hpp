// An engine's open streams, their aliases, and the sandbox that decides what rules may reach outside the engine.
// Rules name a stream by a handle with its id. Ids are never reused, so a closed stream stays closed.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <vector>

#include "stream/stream.hpp"
#include "term/error.hpp"

namespace cornet::detail {

struct Permissions {
    bool files = false;
    bool input = false;  ///< reading the standard input
    bool environment = false;
};

constexpr std::size_t longest_path = 4096;  ///< bytes

class Streams {
public:
    /// Opens user_input, user_output and user_error on the descriptors 0, 1 and 2.
    explicit Streams(Store& store);
    ~Streams() { flush_all(); }
    Streams(const Streams&) = delete;
    Streams& operator=(const Streams&) = delete;

    // Finding a stream by its term or alias.

    /// Null if there is no such stream.
    Stream* find(Cell name);

    /// These three give the ISO errors.
    Checked<Stream*> get(Cell name);
    Checked<Stream*> input(Cell name);
    Checked<Stream*> output(Cell name);

    /// Null if it has been closed.
    Stream* with_id(std::int64_t id);
    [[nodiscard]] std::int64_t next_id() const { return next_id_; }
    void skip_to(std::int64_t id) { next_id_ = id; }

    /// The current input and output by their ids, as a fiber keeps them while it waits.
    struct Current {
        std::int64_t input = 0;
        std::int64_t output = 1;

        bool operator==(const Current&) const = default;
    };
    [[nodiscard]] Current current() const { return {current_input->id(), current_output->id()}; }
    /// The standard streams stand in for any that have been closed.
    void make_current(Current ids) {
        if (ids.input != current_input->id() || ids.output != current_output->id()) look_up_current(ids);
    }

    Stream& user_input() { return *users_[0]; }
    Stream& user_output() { return *users_[1]; }
    Stream& user_error() { return *users_[2]; }

    std::pmr::map<std::int64_t, Stream>& all() { return open_; }
    template <class Visit>
    void for_each_alias(Visit visit) {
        aliases_.for_each([&](std::uint64_t name, const Stream* /*stream*/) { visit(Cell(name).as_atom()); });
    }

    /// Takes the alias from any stream that has it.
    void set_alias(Atom name, Stream& stream);

    // Opening and closing.

    Stream& open(std::unique_ptr<Device> device, Mode mode);

    /// Asks the sandbox first. `culprit` stands for the file in errors.
    Checked<Stream*> open_file(std::string_view path, Mode mode, Cell culprit,
                               unsigned access = FileDevice::usual_access);

    /// An input stream on a copy of the text.
    Stream& open_text(std::string_view text);

    /// Closes the stream even if its last write fails. The three standard streams are only flushed.
    void close(Stream& stream);

    /// Closes it without writing what is buffered.
    void forget(Stream& stream);

    void flush_all() noexcept;

    /// Gives standard stream 0, 1 or 2 another device.
    void redirect(int standard_stream, std::unique_ptr<Device> device);

    // The sandbox. Each check raises permission_error(access, sandbox, Culprit).

    [[nodiscard]] bool may_read(std::string_view path) const;
    void require_readable(std::string_view path, Cell culprit) const;
    void require_files(Cell culprit) const;
    void require_environment(Cell culprit) const;

    Permissions permissions;
    std::vector<std::filesystem::path> source_folders;  ///< files under these may be read without `files`

    Current usual;  ///< what a new query starts with
    Stream* current_input = nullptr;
    Stream* current_output = nullptr;
    String prompt;                      ///< shown before a line is read from a terminal
    std::optional<String> next_prompt;  ///< replaces it once

private:
    void prepare_for_input();
    void look_up_current(Current ids);

    Store& store_;
    std::pmr::map<std::int64_t, Stream> open_;
    std::array<Stream*, 3> standard_{};
    std::array<Stream*, 3> users_{};  ///< those that have the aliases of the standard ones
    WordMap<Stream*> aliases_;
    std::int64_t next_id_ = 0;
};

/// The Prolog error for a failed system call on a file. `kind` is source_sink, file or directory.
Refusal file_error(Store& store, std::error_code code, std::string_view action, std::string_view kind, Cell culprit);

}  // namespace cornet::detail
