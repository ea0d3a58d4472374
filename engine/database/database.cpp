#include "database/database.hpp"

#include "syntax/reader.hpp"
#include "term/error.hpp"
#include "term/walk.hpp"

namespace cornet::detail {
namespace {

void unlink(Predicate& caller) {
    caller.entry = caller.entry_stub.set(Op::link, nullptr, caller, caller.functor.arity);
    caller.target = nullptr;
}

void unlink_users(Predicate& definition) {
    for (Predicate* user : definition.users) unlink(*user);
    definition.users.clear();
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
    for (const auto& module : modules_) {
        for (const auto& predicate : module->predicates) {
            predicate->clauses.for_each_kept([&](Clause& clause) { retire_code_of(clause); });
        }
    }
    while (const Owned<Code> first = std::move(retired)) retired = std::move(first->next_retired);
}

Module& Database::add_module(Atom name, Module* parent) {
    if (parent == nullptr) store_.memory.require(sizeof(Module), Memory::Line::lasting);
    retired_bytes += sizeof(Module);  // a mere mention makes one
    by_name_.reserve_one();
    modules_.push_back(make_owned<Module>(store_.memory.clauses, store_, name, parent != nullptr ? parent : &user()));
    return *by_name_.add(Cell(name).bits, modules_.back().get());
}

Cell Database::strip_module(Cell term, Module*& module) {
    term = term.deref();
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
    if (local->defined) return *local;
    if (reserved(functor) != nullptr && !module.is_built_in()) {
        throw_now(permission_error(store_, "modify", "static_procedure", store_.indicator(functor)));
    }
    while (local->import != nullptr && !overriding && !local->import->module.is_built_in()) local = local->import;
    Predicate* const old_meaning = local->module.resolve(local->functor);
    local->import = nullptr;
    local->defined = true;
    change_meaning(*local, old_meaning, false);
    return *local;
}

void Database::undefine(Predicate& predicate) {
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

Clause& Database::add(Predicate& predicate, Cell head, Cell body, bool at_front, SourceLine origin, Cell keys) {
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
        store_.memory.require(sizeof(Clause) + image.size_bytes(),
                              is_for_loading ? Memory::Line::source : Memory::Line::lasting);
    }
    store_.fuel.owe(image.size());
    Clause header;
    header.born = ++generation_;
    header.origin = origin;
    header.is_fact = is_fact;
    header.has_keys = has_keys;
    header.at_front = at_front;
    Clause& clause = insert(predicate, header, image);
    if (predicate.code != nullptr) relink(predicate);
    announce(predicate, &clause);
    return clause;
}

Clause& Database::insert(Predicate& predicate, const Clause& header, std::span<const Cell> image) {
    if (header.origin.line == 0) return predicate.clauses.add(header, image, predicate.functor.arity);
    const std::uint64_t name = Cell(header.origin.file).bits;
    Owned<Source>* const known = sources.find(name);
    Account& account = store_.memory.clauses;
    Source& source = *(known != nullptr ? *known : sources.add(name, make_owned<Source>(account, account)));
    if (source.predicates.empty() || source.predicates.back() != &predicate) source.predicates.push_back(&predicate);
    Clause& clause = predicate.clauses.add(header, image, predicate.functor.arity);
    ++source.clauses;
    return clause;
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
        predicate.clauses.for_each([&](Clause& clause) { erase(predicate, clause); });
        purge(predicate, 0);
        throw;
    }
    predicate.unread = {};
}

void Database::erase(Predicate& predicate, Clause& clause) {
    if (clause.is_erased()) return;
    if (const std::uint64_t name = Cell(clause.origin.file).bits; clause.origin.line > 0) {
        if (--(*sources.find(name))->clauses == 0) sources.erase(name);
    }
    announce(predicate, &clause);
    predicate.clauses.erase(clause, ++generation_);
    if (predicate.code != nullptr) relink(predicate);
}

void Database::purge(Predicate& predicate, Generation still_seen) {
    if (!predicate.clauses.has_erased()) return;
    predicate.clauses.purge(predicate.functor.arity, still_seen, [&](Clause& clause) {
        retire_code_of(clause);
        if (clause.referenced) references_.erase(clause.born);
    });
}

void Database::untable(Predicate& predicate) {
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

void Database::retire_code_of(Clause& clause) {
    if (clause.code != nullptr) retire({std::exchange(clause.code, nullptr), Refund{&store_.memory.clauses}});
}

void Database::recompile_all() {
    for (const auto& module : modules_) {
        for (const auto& predicate : module->predicates) {
            store_.fuel.owe(1 + predicate->clauses.size());
            predicate->inlined = false;
            predicate->clauses.for_each([&](Clause& clause) { retire_code_of(clause); });
            relink(*predicate);
        }
    }
}

Cell Database::reference(Predicate& predicate, Clause& clause) {
    if (!clause.referenced) references_.add(clause.born, {&predicate, &clause});
    clause.referenced = true;
    return Cell::of_handle(Handle::clause, clause.born);
}

std::pair<Predicate*, Clause*> Database::dereference(Cell reference) {
    if (!reference.is_handle(Handle::clause)) throw_now(type_error(store_, "db_reference", reference));
    const auto* found = references_.find(reference.handle_number());
    return found != nullptr && !found->second->is_erased() ? *found : std::pair<Predicate*, Clause*>();
}

}  // namespace cornet::detail
