// Files, folders, their names, and the environment. Whatever looks outside the engine asks the sandbox first.
#include <algorithm>

#include "builtins/families.hpp"
#include "builtins/option_list.hpp"
#include "builtins/text_argument.hpp"
#include "platform/process.hpp"

namespace cornet::detail {
namespace {

namespace fs = std::filesystem;

/// A file's name, and the term that gave it.
struct FileName {
    fs::path path;
    Cell term;
};

/// The same, for a file that the sandbox lets rules read.
struct Readable : FileName {};

/// The same, for one that it lets them change.
struct Writable : FileName {};

}  // namespace

template <>
struct Argument<FileName> {
    static Checked<FileName> from(Machine& m, Cell cell) {
        const std::string_view name = expect<AnyText>(m, cell).view();
        if (name.size() > longest_path) representation_error("max_path_length");
        if (name.find('\0') != std::string_view::npos) return domain_error(m, "file_name", cell);
        return FileName{platform::path_of(name), cell};
    }
};

template <>
struct Argument<Readable> {
    static Checked<Readable> from(Machine& m, Cell cell) {
        FileName name = expect<FileName>(m, cell);
        m.streams.require_readable(platform::text_of(name.path), cell);
        return Readable{std::move(name)};
    }
};

template <>
struct Argument<Writable> {
    static Checked<Writable> from(Machine& m, Cell cell) {
        m.streams.require_files(cell);
        return Writable{expect<FileName>(m, cell)};
    }
};

namespace {

/// Text from the system need not be UTF-8.
Cell system_atom(Machine& m, std::string_view text) {
    if (!is_utf8(text)) representation_error("encoding");
    return m.atom(text);
}

Cell path_atom(Machine& m, const fs::path& path) { return system_atom(m, platform::text_of(path)); }

void check(Machine& m, std::error_code error, std::string_view action, std::string_view kind, const FileName& name) {
    if (error) throw_now(file_error(m, error, action, kind, name.term));
}

platform::FileFacts facts_of(Machine& m, const FileName& file) {
    platform::FileFacts facts{};
    check(m, platform::look_at(file.path, facts), "access", "file", file);
    return facts;
}

fs::path current_folder(Machine& m) {
    std::error_code error;
    fs::path folder = fs::current_path(error);
    if (error) throw_now(file_error(m, error, "access", "directory", "."_atom));
    return folder;
}

fs::path without_final_slash(const fs::path& path) { return path.has_filename() ? path : path.parent_path(); }

// Files and folders.

//! exists_file(+File)
//! exists_directory(+Directory)
//  There is such a regular file, or such a directory.
bool exists_file(Machine& /*m*/, const Readable& file) {
    std::error_code ignored;
    return fs::is_regular_file(file.path, ignored);
}

bool exists_directory(Machine& /*m*/, const Readable& folder) {
    std::error_code ignored;
    return fs::is_directory(folder.path, ignored);
}

//! access_file(+File, +Mode)
//  File could be opened to `read`, `write` or `append`; or Mode is `exist`, `execute`, `search` or `none`.
bool access_file(Machine& m, const Readable& file, Atom mode_name) {
    enum class Access { none, exist, read, execute, search, write, append };
    constexpr std::array<std::string_view, 7> names{"none", "exist", "read", "execute", "search", "write", "append"};
    using platform::Right;
    const auto mode = enumerator<Access>(m, mode_name, names);
    if (!mode) return domain_error(m, "io_mode", mode_name);
    switch (*mode) {
    case Access::none: return true;
    case Access::exist: return has_right(file.path, Right::exist);
    case Access::read: return has_right(file.path, Right::read);
    case Access::execute:
    case Access::search: return has_right(file.path, Right::execute);
    default:
        if (!m.streams.permissions.files) return false;
        return has_right(has_right(file.path, Right::exist) ? file.path : file.path.parent_path() / ".", Right::write);
    }
}

//! same_file(+File1, +File2)
//  The two names are equal, or lead to the same file.
bool same_file(Machine& /*m*/, const Readable& a, const Readable& b) {
    std::error_code ignored;
    return a.path == b.path || fs::equivalent(a.path, b.path, ignored);
}

//! size_file(+File, -Bytes)
//! time_file(+File, -Time)
//  A file's size, and when it last changed, in seconds since 1970.
bool size_file(Machine& m, const Readable& file, Cell size) { return m.unify(size, m.integer(facts_of(m, file).size)); }

bool time_file(Machine& m, const Readable& file, Cell time) { return m.unify(time, m.real(facts_of(m, file).changed)); }

//! delete_file(+File)
//! rename_file(+Old, +New)
//  Removes or renames a file.
void delete_file(Machine& m, const Writable& file) {
    check(m, platform::delete_file(file.path), "delete", "file", file);
}

void rename_file(Machine& m, const Writable& from, const Writable& to) {
    std::error_code error;
    fs::rename(from.path, to.path, error);
    check(m, error, "rename", "file", from);
}

//! make_directory(+Directory)
//! delete_directory(+Directory)
//  Makes a directory, or removes an empty one.
void make_directory(Machine& m, const Writable& folder) {
    check(m, platform::make_folder(folder.path), "create", "directory", folder);
}

void delete_directory(Machine& m, const Writable& folder) {
    check(m, platform::delete_folder(folder.path), "delete", "directory", folder);
}

//! directory_files(+Directory, -Names)
//  The names in a directory, with `.` and `..`, in alphabetical order.
bool directory_files(Machine& m, const Readable& folder, Cell result) {
    Vector<Cell> names({"."_atom, m.atom("..")}, &m.account);
    std::error_code error;
    for (fs::directory_iterator entry(folder.path, error); !error && entry != end(entry); entry.increment(error)) {
        m.fuel.burn();
        names.push_back(path_atom(m, entry->path().filename()));
    }
    check(m, error, "open", "directory", folder);
    std::ranges::sort(names, {}, [&](Cell name) { return m.atoms.name(name.as_atom()); });
    return m.unify(result, m.list(names));
}

//! working_directory(-Old, +New)
//  Tells the working directory of the process, and changes it unless New is the same.
bool working_directory(Machine& m, Cell old_name, Cell new_name) {
    const Cell culprit = m.atom("working_directory");
    m.streams.require_readable(".", culprit);
    const Cell current = path_atom(m, current_folder(m) / "");
    if (!m.unify(old_name, current)) return false;
    if (new_name.deref() == current) return true;
    m.streams.require_files(culprit);
    const FileName folder = expect<FileName>(m, new_name.deref());
    std::error_code error;
    if (!folder.path.empty()) fs::current_path(folder.path, error);
    check(m, error, "change", "directory", folder);
    return true;
}

//! tmp_file(+Base, -File)
//  A name for a temporary file that is hard to guess. The file is neither made nor removed.
bool tmp_file(Machine& m, const Writable& base, Cell result) {
    std::error_code error;
    const fs::path folder = fs::temp_directory_path(error);
    check(m, error, "access", "directory", base);
    std::random_device entropy;
    const std::uint64_t unique = std::uniform_int_distribution<std::uint64_t>()(entropy);
    const std::string name = "cornet_" + platform::text_of(base.path) + "_" + std::to_string(unique);
    return m.unify(result, path_atom(m, folder / platform::path_of(name)));
}

//! getenv(+Name, -Value)
//  The value of an environment variable. Fails if it is not set.
bool getenv(Machine& m, const FileName& name, Cell result) {
    m.streams.require_environment(name.term);
    const std::optional<std::string> value = platform::environment_variable(platform::text_of(name.path));
    return value && m.unify(result, system_atom(m, *value));
}

// Names, taken only as text.

// '$canonical_path'(+Path, +BaseFolder, -Absolute)
bool canonical_path(Machine& m, const FileName& name, const FileName& base, Cell result) {
    fs::path path = base.path / name.path;
    if (!path.has_root_directory()) path = current_folder(m) / path;
    return m.unify(result, path_atom(m, without_final_slash(path.lexically_normal())));
}

//! is_absolute_file_name(@File)
//  File is a text that starts with a slash, or on Windows with a drive and a slash.
bool is_absolute_file_name(Machine& m, Cell name) {
    if (!name.is_atom() && !name.is_string()) return false;
    return platform::path_of(expect<Text>(m, name).view().substr(0, longest_path)).has_root_directory();
}

//! file_base_name(+Path, -Name)
//! file_directory_name(+Path, -Directory)
//  The last part of a path, and what comes before it.
bool file_base_name(Machine& m, const FileName& name, Cell result) {
    return unify_text(m, result, platform::text_of(without_final_slash(name.path).filename()), Quoted::atom);
}

bool file_directory_name(Machine& m, const FileName& name, Cell result) {
    const fs::path folder = without_final_slash(name.path).parent_path();
    return unify_text(m, result, folder.empty() ? "." : platform::text_of(folder), Quoted::atom);
}

//! file_name_extension(?Base, ?Extension, ?Name)
//  Name is Base with Extension, which is added only if it is not there already.
bool file_name_extension(Machine& m, Cell base, Cell extension, Cell name) {
    const auto text = [&](Cell cell) { return expect<Text>(m, cell).view(); };
    const auto suffix = [&] {
        const bool needs_dot = !text(extension).empty() && !text(extension).starts_with('.');
        return String(needs_dot ? "." : "", &m.account).append(text(extension));
    };
    if (name.is_variable() || (!base.is_variable() && !extension.is_variable())) {
        String whole(text(base), &m.account);
        if (!whole.ends_with(suffix())) whole += suffix();
        return unify_text(m, name, whole, Quoted::atom);
    }
    const std::string_view whole = text(name);
    std::size_t dot = whole.find_last_of("./");
    if (dot == std::string_view::npos || whole[dot] == '/') dot = whole.size();
    const bool agrees = extension.is_variable()
                            ? m.unify(extension, m.atom(whole.substr(std::min(dot + 1, whole.size()))))
                            : whole.substr(dot) == suffix();
    return agrees && unify_text(m, base.deref(), whole.substr(0, dot), Quoted::atom);
}

}  // namespace

Builtins file_builtins() {
    static constexpr std::array table{
        builtin<exists_file>("exists_file"),
        builtin<exists_directory>("exists_directory"),
        builtin<access_file>("access_file"),
        builtin<same_file>("same_file"),
        builtin<size_file>("size_file"),
        builtin<time_file>("time_file"),
        builtin<delete_file>("delete_file"),
        builtin<rename_file>("rename_file"),
        builtin<make_directory>("make_directory"),
        builtin<delete_directory>("delete_directory"),
        builtin<directory_files>("directory_files"),
        builtin<working_directory>("working_directory"),
        builtin<tmp_file>("tmp_file"),
        builtin<getenv>("getenv"),
        builtin<canonical_path>("$canonical_path"),
        builtin<is_absolute_file_name>("is_absolute_file_name"),
        builtin<file_base_name>("file_base_name"),
        builtin<file_directory_name>("file_directory_name"),
        builtin<file_name_extension>("file_name_extension"),
    };
    return table;
}

}  // namespace cornet::detail
