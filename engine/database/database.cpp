#include "database/database.hpp"

#include "syntax/reader.hpp"
#include "term/error.hpp"
#include "term/walk.hpp"

namespace cornet::detail {
namespace {

void unlink(Predicate& caller) {
    caller.entry = caller.entry_stub.set(Op::link, nullptr, caller, caller.functor.arity);
    caller.target = nullptr;
    if (caller.relier != nullptr) std::exchange(caller.relier, nullptr)->forget();
}

void unlink_users(Predicate& definition) {
    for (Predicate* user : definition.users) unlink(*user);
    definition.users.clear();
}

/// Notes that the host's objects in an image are being stored, and tells whether it has any addresses.
[[gnu::noinline]] bool note_private_cells(Store& store, std::span<const Cell> image) {
    bool has_addresses = false;
    for_each_cell(image, [&](Cell cell) {
        if (cell.is_handle(Handle::object)) store.atoms.note_stored(cell);
        has_addresses = has_addresses || is_address(cell);
    });
    return has_addresses;
}

}  // namespace

bool Predicate::is_system() const { return module.is_system; }

Predicate& Module::add(Functor functor) {
    if (functor.arity > Predicate::max_arity) representation_error("max_procedure_arity");
    // The entries that `user` has for the system's predicates are few, and any query may need one.
    const bool is_needed = is_built_in() || (parent->is_built_in() && parent->find(functor) != nullptr);
    if (!is_needed) store_.memory.require(sizeof(Predicate), Memory::Line::source);
    widest = std::max(widest, functor.arity);
    by_functor.reserve_one();
    Predicate& made =
        *predicates.emplace_back(make_owned<Predicate>(store_.memory.clauses, store_.memory.clauses, *this, functor));
    if (const Builtin** entry = builtins.find(Cell(functor).bits)) {
        made.builtin = (*entry)->run != nullptr ? *entry : nullptr;
        made.control = (*entry)->control;
        made.defined = true;
    }
    return *by_functor.add(Cell(functor).bits, &made);
}

Predicate* Module::resolve(Functor functor) {
    for (Module* module = this; module != nullptr; module = module->parent) {
        Predicate* predicate = module->find(functor);
        while (predicate != nullptr && predicate->import != nullptr) predicate = predicate->import;
        if (predicate != nullptr && predicate->defined) return predicate;
    }
    return nullptr;
}

Database::Database(Store& store)
    : sources(&store.memory.clauses),
      transactions(store, *this),
      store_(store),
      modules_(&store.memory.clauses),
      by_name_(&store.memory.clauses),
      references_(&store.memory.clauses) {
    modules_.push_back(make_owned<Module>(store.memory.clauses, store, "system"_atom, nullptr));
    by_name_.add(Cell("system"_atom).bits, &system());
    constexpr std::size_t usual_names = 340;
    system().by_functor.reserve(usual_names);
    system().builtins.reserve(usual_names);
    system().operators.add_defaults(false);
    module("user"_atom, &system());
}

Database::~Database() {
    while (const Owned<Code> first = std::move(retired)) retired = std::move(first->next_retired);
}

Module& Database::add_module(Atom name, Module* parent) {
    if (parent == nullptr) store_.memory.require(sizeof(Module), Memory::Line::lasting);
    retired_bytes += sizeof(Module);  // a mere mention makes one
    by_name_.reserve_one();
    modules_.push_back(make_owned<Module>(store_.memory.clauses, store_, name, parent != nullptr ? parent : &user()));
    return *by_name_.add(Cell(name).bits, modules_.back().get());
}

Cell Database::strip_prefixes(Cell term, Module*& module) {
    for (std::size_t depth = 0; term.is(":"_atom / 2) && term[0].is_atom(); term = term[1]) {
        if (++depth > store_.heap_size()) representation_error("acyclic_term");
        store_.fuel.burn();
        if (term[0] != module->name) module = &this->module(term[0].as_atom());
    }
    return term;
}

Cell Database::indicator(const Predicate& predicate) {
    const Cell plain = store_.indicator(predicate.functor);
    if (&predicate.module == &user() || predicate.is_system()) return plain;
    return store_.compound(":"_atom, {predicate.module.name, plain});
}

Predicate& Database::define(Module& module, Functor functor, bool overriding, Memory::Line line) {
    if (!module.is_built_in() && module.find(functor) == nullptr) store_.memory.require(sizeof(Predicate), line);
    Predicate* local = &predicate(module, functor);
    transactions.remember(*local);  // the caller may go on to change it
    if (local->defined) return *local;
    if (reserved(functor) != nullptr && !module.is_built_in()) {
        throw_now(permission_error(store_, "modify", "static_procedure", store_.indicator(functor)));
    }
    while (local->import != nullptr && !overriding && !local->import->module.is_built_in()) local = local->import;
    transactions.remember(*local);
    Predicate* const old_meaning = local->module.resolve(local->functor);
    local->import = nullptr;
    local->defined = true;
    change_meaning(*local, old_meaning, false);
    return *local;
}

void Database::undefine(Predicate& predicate) {
    transactions.remember(predicate);
    announce(predicate, nullptr);
    predicate.defined = predicate.dynamic = predicate.incremental = false;
    retired_bytes += sizeof(Predicate);
    relink(predicate);
}

void Database::import(Module& module, Functor functor, Predicate& source) {
    Predicate& local = predicate(module, functor);
    for (const Predicate* step = &source; step != nullptr; step = step->import) {
        if (step == &local) return;
    }
    Predicate* const old_meaning = module.resolve(functor);
    local.import = &source;
    // Code that assumed the library's definition of an unknown name stays right when that is autoloaded.
    change_meaning(local, old_meaning, source.module.is_built_in() && old_meaning == nullptr);
}

void Database::rely_on(Module& module, Functor functor) {
    for (Module* each = &module; each != nullptr; each = each->parent) predicate(*each, functor).inlined = true;
}

/// The name may have changed for other modules too, which inherit or import it. They are among the old meaning's users.
void Database::change_meaning(Predicate& local, Predicate* old_meaning, bool was_expected) {
    if (local.inlined && !was_expected) recompile_all();
    if (old_meaning != nullptr) unlink_users(*old_meaning);
    relink(local);
}

Place Database::add(Predicate& predicate, Cell head, Cell body, bool at_front, SourceLine origin, Cell keys) {
    const std::uint32_t arity = predicate.functor.arity;
    const bool is_fact = body == "true"_atom;
    std::span<const Cell> parts = head.arguments_if_any();
    const bool has_keys = keys && arity > 0;
    if (!is_fact) {
        const std::size_t count = (has_keys ? 2 * arity : arity) + 1;
        Cell* const joined = store_.allocate(count);
        *std::ranges::copy(parts, has_keys ? std::ranges::copy(keys.arguments(), joined).out : joined).out = body;
        parts = {joined, count};
    }
    // The library's own facts, such as records, keep attributes and cycles.
    const bool is_data = is_fact && store_.atoms.is_internal(predicate.module.name);
    const std::span image = save_briefly(store_, parts, is_data ? Saving::everything : Saving::clause);
    if (image.size() > std::numeric_limits<std::uint32_t>::max()) resource_error("clause_size");
    const bool is_read = origin.line > 0 || !predicate.unread.empty();
    if (!is_read || !predicate.module.is_built_in()) {
        const bool is_for_loading = is_read || is_internal(store_, predicate);
        store_.memory.require(sizeof(Seat) + sizeof(Shared) + sizeof(Clause) + image.size_bytes(),
                              is_for_loading ? Memory::Line::source : Memory::Line::lasting);
    }
    store_.fuel.owe(image.size());
    const bool has_addresses =
        std::ranges::any_of(image, [](Cell cell) { return cell.is_private(); }) && note_private_cells(store_, image);
    Transaction* const keeper = transactions.keeper_for(predicate);
    Source* const source = origin.line > 0 ? &source_named(origin.file) : nullptr;
    if (source != nullptr) source->note(predicate);
    const Clause header{
        .serial = next_generation(), .origin = origin, .is_fact = is_fact, .has_keys = has_keys, .at_front = at_front};
    const Place place = predicate.clauses.add(header, image, arity, has_addresses);
    if (source != nullptr) ++source->clauses;
    if (keeper != nullptr) Transactions::note_addition(*keeper, predicate, place);
    note_change(predicate, place);
    return place;
}

Database::Source& Database::source_named(Atom name) {
    Owned<Source>* const known = sources.find(Cell(name).bits);
    Account& account = store_.memory.clauses;
    return *(known != nullptr ? *known : sources.add(Cell(name).bits, make_owned<Source>(account, account)));
}

void Database::read_clauses(Predicate& predicate) {
    if (predicate.unread.empty()) return;
    Vector<Cell> clauses(&store_.account);
    const LibraryDialect dialect(store_);
    for (std::string_view rest = predicate.unread; !rest.empty();) {
        const Reading reading = read_text(store_, rest, system().operators).or_throw();
        if (reading.term == "end_of_file"_atom) break;
        const bool is_rule = reading.term.is(":-"_atom / 2);
        const Cell head = is_rule ? reading.term[0] : reading.term;
        if (head.functor() != predicate.functor) representation_error("boot_clause");
        clauses.insert(clauses.end(), {head, is_rule ? to_body(store_, reading.term[1]) : Cell("true"_atom)});
        rest.remove_prefix(reading.end);
    }
    try {
        for (std::size_t i = 0; i < clauses.size(); i += 2) add(predicate, clauses[i], clauses[i + 1], false, {});
    } catch (const Fault&) {
        predicate.clauses.for_each_place([&](Place place) { erase(predicate, place); });
        purge(predicate, 0);
        throw;
    }
    predicate.unread = {};
}

void Database::erase(Predicate& predicate, Place place) {
    if (predicate.clauses.seats()[place].is_erased()) return;
    if (predicate.clauses.seats()[place].born < bookmark && store_.rehearsal == 0) predicate.spoilt_bookmark = bookmark;
    Transaction* const keeper = transactions.keeper_for(predicate);
    if (keeper != nullptr && Transactions::note_erasure(*keeper, predicate, place, generation_ + 1))
        return set_death(predicate, place, next_generation());
    doom(predicate, place);
    note_change(predicate, place);
}

[[gnu::always_inline]] inline void Database::note_change(Predicate& predicate, Place place) noexcept {
    if (predicate.incremental) announce(predicate, &predicate.clauses[place]);
    if (predicate.code != nullptr) relink(predicate);
}

void Database::set_death(Predicate& predicate, Place place, Generation died) noexcept {
    store_.fuel.owe(1);
    predicate.clauses.set_death(place, died, predicate.functor.arity);
    note_change(predicate, place);
}

void Database::doom(Predicate& predicate, Place place) {
    predicate.clauses.doom(place, next_generation());
    const SourceLine origin = predicate.clauses[place].origin;
    if (origin.line > 0 && --source_named(origin.file).clauses == 0) sources.erase(Cell(origin.file).bits);
}

void Database::purge(Predicate& predicate, Generation still_seen) {
    ClauseList& clauses = predicate.clauses;
    if (!clauses.has_erased()) return;
    clauses.purge(predicate.functor.arity, still_seen, [&](const Seat& seat) {
        if (seat.is_referenced) references_.erase(seat.clause->serial);
        if (seat.clause->is_fact || !predicate.scans) return;
        WordMap<Owned<Code>>& rules = predicate.scans->rules;
        if (Owned<Code>* const code = rules.find(seat.clause->serial)) retire(std::move(*code));
        rules.erase(seat.clause->serial);
        if (rules.size() == 0) rules.clear();
    });
    if (still_seen > 0 || !clauses.is_sparse() || transactions.any() || !clauses.compact()) return;
    clauses.for_each_place([&](Place place) {
        if (clauses.seats()[place].is_referenced) references_.find(clauses[place].serial)->place = place;
    });
}

void Database::untable(Predicate& predicate) {
    transactions.remember(predicate);
    predicate.wrapper = nullptr;
    predicate.was_tabled = true;
    predicate.incremental = predicate.incremental && predicate.dynamic;
    relink(predicate);
}

void Database::relink(Predicate& predicate) {
    if (predicate.target != nullptr) {
        Vector<Predicate*>& users = predicate.target->users;
        (users[predicate.place_among_users] = users.back())->place_among_users = predicate.place_among_users;
        users.pop_back();
    }
    unlink(predicate);
    unlink_users(predicate);
    predicate.body = nullptr;
    retire(std::move(predicate.code));
}

void Database::remove_unreached(const std::function<bool(const Module&)>& doomed) {
    for (const auto& module : modules_) {
        for (const auto& each : module->predicates) {
            if (each->is_reached) continue;
            each->code.reset();  // not retired, since what it mentions may go now too
            relink(*each);
            module->by_functor.erase(Cell(each->functor).bits);
            if (last_loaded == each.get()) last_loaded = nullptr;
        }
    }
    for (const auto& module : modules_) {
        std::erase_if(module->predicates, [](const auto& each) { return !each->is_reached; });
    }
    std::erase_if(modules_, [&](const Owned<Module>& module) {
        const bool goes = module->predicates.empty() && doomed(*module);
        if (goes) by_name_.erase(Cell(module->name).bits);
        return goes;
    });
}

void Database::retire(Owned<Code> code) {
    if (code == nullptr) return;
    retired_bytes += sizeof(Code) + code->words.size() * sizeof(CodeWord);
    for (const auto& image : code->images) retired_bytes += image->size() * sizeof(Cell);
    code->next_retired = std::move(retired);
    retired = std::move(code);
}

void Database::recompile_all() noexcept {
    for (const auto& module : modules_) {
        for (const auto& predicate : module->predicates) {
            store_.fuel.owe(1);
            predicate->inlined = false;
            relink(*predicate);
            if (!predicate->scans) continue;
            predicate->scans->rules.for_each(
                [&](std::uint64_t /*serial*/, Owned<Code>& each) { retire(std::move(each)); });
            predicate->scans->rules.clear();
        }
    }
}

Cell Database::reference(Predicate& predicate, Place place) {
    const Generation serial = predicate.clauses[place].serial;
    if (!predicate.clauses.seats()[place].is_referenced) {
        Seat& seat = predicate.clauses.edit(place);
        references_.add(serial, {predicate.module.name, predicate.functor, place});
        seat.is_referenced = true;
    }
    return Cell::of_handle(Handle::clause, serial);
}

std::pair<Predicate*, Place> Database::dereference(Cell reference) {
    if (!reference.is_handle(Handle::clause)) throw_now(type_error(store_, "db_reference", reference));
    const Referent* const found = references_.look_up(reference.handle_number());
    if (found == nullptr) return {nullptr, nowhere};
    Predicate* const predicate = find_module(found->module)->find(found->functor);
    const Seats& seats = predicate->clauses.seats();
    const bool is_there = found->place < seats.size() && !seats[found->place].is_erased() &&
                          seats[found->place].clause != nullptr &&
                          seats[found->place].clause->serial == reference.handle_number();
    return {is_there ? predicate : nullptr, found->place};
}

}  // namespace cornet::detail
