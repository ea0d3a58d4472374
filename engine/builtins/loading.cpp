// The fast part of loading. Plain clauses go from the reader to the database without leaving C++; directives, grammar
// rules, expansion and messages are left to boot/loading.pl.
#include "builtins/loading.hpp"

#include <algorithm>
#include <filesystem>

#include "builtins/clauses.hpp"
#include "builtins/families.hpp"
#include "builtins/library.hpp"
#include "syntax/reader.hpp"

namespace cornet::detail {

Cell load_clause(Machine& m, Module& module, Cell clause, Atom source, SourceLine origin) {
    m.require_effects();
    const auto [head, body, keys] = split_clause(m, module, clause).or_throw();
    const Predicate* const imported = m.database.predicate(*head.module, head.term.functor()).import;
    Predicate& predicate = m.database.define(*head.module, head.term.functor(), true, Memory::Line::source);
    const bool is_open = predicate.multifile || predicate.dynamic;
    if (predicate.is_foreign() ||
        (predicate.is_system() && !module.is_built_in() && predicate.has_clauses() && !is_open)) {
        throw_now(refuse_change(m, predicate));
    }
    const bool is_shared = predicate.multifile || (predicate.dynamic && predicate.file == nil);
    Cell warning = Cell::none();
    if (imported != nullptr && !imported->module.is_built_in()) {
        warning = m.compound("overrides_import", {m.database.indicator(predicate), imported->module.name});
    } else if (!is_shared && predicate.clauses.size() > 0 && predicate.file != source) {
        const std::size_t before = predicate.clauses.size();
        const Cell redefined = m.compound("redefined", {m.database.indicator(predicate), predicate.file});
        erase_clauses(m, predicate, [](const Clause& old) { return old.origin.file != "$host"_atom; });
        if (predicate.clauses.size() < before) warning = redefined;
    } else if (!is_open && predicate.clauses.size() > 0 && !predicate.discontiguous && !module.is_built_in() &&
               m.database.last_loaded != &predicate) {
        warning = m.compound("discontiguous", {m.database.indicator(predicate)});
    }
    m.database.add(predicate, head.term, body, false, origin, keys);
    predicate.file = source;
    if (!module.is_built_in()) m.database.last_loaded = &predicate;  // a library may load between any two clauses
    return warning;
}

namespace {

// '$load_clause'(+Module, +Clause, +Source, +File, +Line, -Warning): Source is File, or the file that includes it.
bool load_one(Machine& m, Atom module, Cell clause, Atom source, Atom file, Natural line, Cell warning) {
    const SourceLine origin{file, static_cast<std::uint32_t>(line)};
    const Cell found = load_clause(m, m.module(module), clause, source, origin);
    return m.unify(warning, found ? found : m.atom("none"));
}

bool is_singleton(Machine& m, const VariableName& variable) {
    return variable.occurrences == 1 && !m.atoms.name(variable.name).starts_with('_');
}

bool is_plain_clause(Cell term) {
    return term.is_callable() && !term.is_list() && term != "end_of_file"_atom && !term.is(":-"_atom / 1) &&
           !term.is("?-"_atom / 1) && !term.is("-->"_atom / 2) && !term.is("=>"_atom / 2) && !term.is(":"_atom / 2);
}

Cell term_item(Machine& m, const Reading& reading) {
    ListBuilder names(m);
    ListBuilder singletons(m);
    for (const VariableName& variable : reading.variables) {
        names.add(m.compound("="_atom, {variable.name, variable.variable}));
        if (is_singleton(m, variable)) singletons.add(variable.name);
    }
    return m.compound("term", {reading.term, names.finish(), singletons.finish(), reading.start.term(m)});
}

// '$load_clauses'(+Stream, +Module, +Source, +File, +Eager, -Line, -Item): reads on to the next thing that needs
// attention, which is term(Term, Names, Singletons, Position) or loaded(Warning) for a clause that calls for a warning
// or may change how the next are expanded. Unless Eager is true, every term needs attention.
bool load_many(Machine& m, Cell from, Atom name, Atom source, Atom file, bool eager, Cell line, Cell item) {
    Stream& stream = *m.streams.input(from).or_throw();
    Module& module = m.module(name);
    std::optional<LibraryDialect> dialect;
    if (stream.is_library) dialect.emplace(m);
    for (Cell* const top = m.top;; m.top = top) {
        m.fuel.burn();
        const Reading reading = read_source(m, stream, module.operators);
        const auto report = [&](Cell what) { return m.unify(line, m.integer(reading.line)) && m.unify(item, what); };
        const bool has_singletons = std::ranges::any_of(reading.variables, [&](auto v) { return is_singleton(m, v); });
        const bool is_plain = !has_singletons && !reading.has_dots && is_plain_clause(reading.term);
        if (!eager || !is_plain) return report(term_item(m, reading));
        try {
            const Cell warning =
                load_clause(m, module, reading.term, source, {file, static_cast<std::uint32_t>(reading.line)});
            const bool is_hook =
                !module.is_built_in() && m.atoms.name(m.database.last_loaded->functor.name).ends_with("_expansion");
            if (warning || is_hook) return report(m.compound("loaded", {warning ? warning : m.atom("none")}));
        } catch (const Fault& fault) {
            fault.rethrow_unless(Fault::Kind::term);
            return report(term_item(m, reading));  // to be tried again, and the error reported with its line
        }
    }
}

// '$unload'(+File): erases the clauses that came from a file.
void unload(Machine& m, Atom file) {
    m.require_effects();
    const Owned<Database::Source>* const source = m.database.sources.find(Cell(file).bits);
    if (source == nullptr) return;
    Vector<Predicate*> predicates(&m.account);
    (*source)->predicates.for_each([&](std::uint64_t /*key*/, Predicate* each) { predicates.push_back(each); });
    for (Predicate* const predicate : predicates) {
        if (predicate->is_foreign()) continue;  // the host has taken the name since
        erase_clauses(m, *predicate, [&](const Clause& clause) { return clause.origin.file == file; });
        const bool is_gone = predicate->clauses.size() == 0 && !predicate->dynamic && !predicate->multifile;
        if (predicate->wrapper != nullptr && (is_gone || predicate->file == file)) m.database.untable(*predicate);
        if (!is_gone) continue;
        m.database.undefine(*predicate);
        predicate->discontiguous = false;
    }
}

// '$unload'(+File, :Head): the same for one dynamic predicate.
void unload_predicate(Machine& m, Atom file, Head head) {
    m.require_effects();
    Predicate* const predicate = head.module->find(head.term.functor());
    if (predicate == nullptr || !predicate->dynamic) return;
    erase_clauses(m, *predicate, [&](const Clause& clause) { return clause.origin.file == file; });
}

// '$has_clauses'(+File): some clause that came from it is still there.
bool has_clauses(Machine& m, Atom file) { return m.database.sources.find(Cell(file).bits) != nullptr; }

/// A file name given as text or as Folder/Name.
std::filesystem::path named_path(Machine& m, Cell name) {
    std::filesystem::path path;
    std::size_t length = 0;
    for (Cell rest = name; rest; m.fuel.burn()) {
        const Cell last = rest.is("/"_atom / 2) ? rest[1] : rest;
        if (!last.is_atom() && !last.is_string())
            throw_now(domain_error(m, "source_sink", last.is_variable() ? last : name));
        const std::string_view part = last.is_atom() ? m.atoms.name(last.as_atom()) : string_of(last).view();
        if ((length += 1 + part.size()) > longest_path) representation_error("max_path_length");
        path = length == 1 + part.size() ? platform::path_of(part) : platform::path_of(part) / path;
        rest = rest.is("/"_atom / 2) ? rest[0] : Cell::none();
    }
    return path;
}

// '$find_source'(+Name, +Neighbour, -Path): a source file, with or without its .pl, beside the file Neighbour or in
// the working directory.
bool find_source(Machine& m, Cell name, Atom neighbour, Cell path) {
    namespace fs = std::filesystem;
    const fs::path wanted = named_path(m, name);
    std::optional<std::string> forbidden;
    for (const fs::path& place : {platform::path_of(m.atoms.name(neighbour)).parent_path() / wanted, wanted}) {
        for (const char* extension : {".pl", ""}) {
            std::error_code ignored;
            const fs::path candidate = fs::absolute(fs::path(place) += extension, ignored).lexically_normal();
            const std::string text = platform::text_of(candidate);
            if (!m.streams.may_read(text)) {
                forbidden = forbidden.value_or(text);
            } else if (fs::exists(candidate, ignored) && is_utf8(text)) {
                return m.unify(path, m.atom(text));
            }
        }
    }
    if (forbidden) m.streams.require_readable(*forbidden, name);
    return false;
}

// '$open_source'(+Path, -Stream)
bool open_source(Machine& m, Atom path, Cell stream) {
    return m.unify(stream, m.streams.open_file(m.atoms.name(path), Mode::read, path).or_throw()->term());
}

// '$close_source'(+Stream)
void close_source(Machine& m, Cell stream) {
    if (Stream* open = m.streams.find(stream)) m.streams.close(*open);
}

// '$library'(+Name, -Path): a library is known by the path library(Name).
bool find_library(Machine& m, Cell name, Cell path) {
    const std::string wanted = platform::text_of(named_path(m, name).replace_extension());
    return find_library_text(wanted) != nullptr && m.unify(path, m.compound("library", {m.atom(wanted)}));
}

/// The libraries in these folders serve the engine, and are not for rules to load.
bool is_internal_library(std::string_view name) {
    const std::string_view folder = name.substr(0, name.find('/') + 1);
    return folder == "boot/" || folder == "explain/" || folder == "system/" || folder == "texts/";
}

// '$offered_library'(+Name, -Path)
bool find_offered_library(Machine& m, Cell name, Cell path) {
    return !is_internal_library(platform::text_of(named_path(m, name))) && find_library(m, name, path);
}

// '$libraries'(-Names)
bool libraries(Machine& m, Cell names) {
    ListBuilder list(m);
    for (const LibraryText& library : library_texts()) list.add(m.atom(library.name()));
    return m.unify(names, list.finish());
}

// '$open_library'(+Name, -Stream)
bool open_library(Machine& m, Atom name, Cell stream) {
    const LibraryText* const found = find_library_text(m.atoms.name(name));
    if (found == nullptr) return false;
    Stream& opened = m.streams.open_text(unpack(*found, m.memory.streams));
    opened.is_library = !found->name().starts_with("puzzles/");
    return m.unify(stream, opened.term());
}

// '$library_exporting'(+Name, +Arity, -Library): the first library that exports Name/Arity.
bool library_exporting(Machine& m, Atom name, Natural arity, Cell library) {
    const std::string_view spelling = m.atoms.name(name);
    if (m.atoms.is_internal(name) != is_internal_spelling(spelling)) return false;
    const std::span exports = library_exports();
    for (auto each = std::ranges::lower_bound(exports, spelling, {}, &LibraryExport::spelling);
         each != exports.end() && each->spelling() == spelling; ++each) {
        if (each->arity == arity) return m.unify(library, m.atom(library_texts()[each->library].name()));
    }
    return false;
}

}  // namespace

Builtins loading_builtins() {
    static constexpr std::array table{
        builtin<load_one>("$load_clause"),
        builtin<load_many>("$load_clauses"),
        builtin<unload>("$unload"),
        builtin<unload_predicate>("$unload"),
        builtin<has_clauses>("$has_clauses"),
        builtin<find_source>("$find_source"),
        builtin<open_source>("$open_source"),
        builtin<close_source>("$close_source"),
        builtin<find_library>("$library"),
        builtin<find_offered_library>("$offered_library"),
        builtin<libraries>("$libraries"),
        builtin<open_library>("$open_library"),
        builtin<library_exporting>("$library_exporting"),
    };
    return table;
}

}  // namespace cornet::detail
