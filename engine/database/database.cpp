#include "database/database.hpp"

#include "syntax/reader.hpp"
#include "term/error.hpp"
#include "term/walk.hpp"

namespace cornet::detail {
namespace {

/// Whether a term is a body as it stands, with no more control constructs than `budget`, which bounds the recursion.
bool is_small_body(Cell term, int& budget) {
    if (!is_control_pair(term)) return term.is_callable() && !term.is("|"_atom / 2);
    return --budget >= 0 && is_small_body(term[0], budget) && is_small_body(term[1], budget);
}

}  // namespace

bool Predicate::is_system() const { return module.is_system; }

Predicate& Module::add(Functor functor) {
    if (functor.arity > Predicate::max_arity) representation_error("max_procedure_arity");
    // An entry is never freed. Those that `user` has for the system's predicates are few, and any query may need one.
    const bool is_needed = is_built_in() || (parent->is_built_in() && parent->find(functor) != nullptr);
    if (!is_needed) store_.memory.require(sizeof(Predicate), Memory::Line::source);
    store_.atoms.pin(functor.name);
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
    : store_(store),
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
    by_name_.reserve_one();
    modules_.push_back(make_owned<Module>(store_.memory.clauses, store_, store_.atoms.pin(name),
                                          parent != nullptr ? parent : &user()));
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
        permission_error(store_, "modify", "static_procedure", store_.indicator(functor));
    }
    while (local->import != nullptr && !overriding && !local->import->module.is_built_in()) local = local->import;
    local->import = nullptr;
    local->defined = true;
    relink_name(local->module, local->functor, false);
    return *local;
}

void Database::import(Module& module, Functor functor, Predicate& source) {
    Predicate& local = predicate(module, functor);
    for (const Predicate* step = &source; step != nullptr; step = step->import) {
        if (step == &local) return;
    }
    // Code that assumed the library's definition of an unknown name stays right when that is autoloaded.
    const bool was_expected = source.module.is_built_in() && module.resolve(functor) == nullptr;
    local.import = &source;
    relink_name(module, functor, was_expected);
}

/// A name has a new meaning in a module, and so in those that inherit from it.
void Database::relink_name(Module& module, Functor functor, bool was_expected) {
    store_.fuel.owe(modules_.size());
    for (const auto& other : modules_) {
        Predicate* const affected = other.get() == &module || other->parent == &module ? other->find(functor) : nullptr;
        if (affected != nullptr && affected->inlined && !was_expected) recompile_all();
        if (affected != nullptr) relink(*affected);
    }
}

Clause& Database::add(Predicate& predicate, Cell head, Cell body, bool at_front, SourceLine origin) {
    const std::uint32_t arity = predicate.functor.arity;
    const bool is_fact = body == "true"_atom;
    std::span<const Cell> parts = head.is_compound() ? head.arguments() : std::span<Cell>();
    if (!is_fact) {
        Cell* joined = store_.allocate(arity + 1);
        *std::ranges::copy(parts, joined).out = body;
        parts = {joined, arity + 1};
    }
    const std::span image = save_briefly(store_, parts, Saving::clause);
    if (image.size() > std::numeric_limits<std::uint32_t>::max()) resource_error("clause_size");
    const bool is_read = origin.line > 0 || !predicate.unread.empty();
    if (!is_read || !predicate.module.is_built_in()) {
        const bool is_for_loading = is_read || store_.atoms.is_internal(predicate.functor.name);
        store_.memory.require(sizeof(Clause) + image.size_bytes(),
                              is_for_loading ? Memory::Line::source : Memory::Line::lasting);
    }
    store_.fuel.owe(image.size());
    Clause header;
    header.born = ++generation_;
    header.origin = origin;
    header.is_fact = is_fact;
    header.at_front = at_front;
    Clause& clause = predicate.clauses.add(header, image, arity);
    if (predicate.code != nullptr) relink(predicate);
    return clause;
}

void Database::read_clauses(Predicate& predicate) {
    if (predicate.unread.empty()) return;
    Vector<Cell> clauses(&store_.account);
    const LibraryDialect dialect(store_);
    for (std::string_view rest = predicate.unread; !rest.empty();) {
        const Reading reading = read_text(store_, rest, system().operators);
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
        purge(predicate);
        throw;
    }
    predicate.unread = {};
}

void Database::erase(Predicate& predicate, Clause& clause) {
    if (clause.is_erased()) return;
    predicate.clauses.erase(clause, ++generation_);
    if (predicate.code != nullptr) relink(predicate);
}

void Database::purge(Predicate& predicate) {
    const Generation still_seen = predicate.scans && predicate.scans->waiting > 0 ? predicate.scans->still_seen : 0;
    if (!predicate.clauses.has_erased()) return;
    predicate.clauses.purge(predicate.functor.arity, still_seen, [&](Clause& clause) {
        retire_code_of(clause);
        if (clause.referenced) references_.erase(clause.born);
    });
}

void Database::relink(Predicate& predicate) {
    const auto unlink = [](Predicate& caller) {
        caller.entry = caller.entry_stub.set(Op::link, nullptr, caller, caller.functor.arity);
        caller.target = nullptr;
    };
    store_.fuel.owe(predicate.target != nullptr ? predicate.target->users.size() : 0);
    if (predicate.target != nullptr) std::erase(predicate.target->users, &predicate);
    unlink(predicate);
    for (Predicate* user : predicate.users) unlink(*user);
    predicate.users.clear();
    predicate.body = nullptr;
    retire(std::move(predicate.code));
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
    return store_.compound("$clause"_atom, {store_.integer(clause.born)});
}

std::pair<Predicate*, Clause*> Database::dereference(Cell reference) {
    if (!reference.is("$clause"_atom / 1) || !reference[0].is_small_integer()) {
        type_error(store_, "db_reference", reference);
    }
    const auto* found = references_.find(static_cast<std::uint64_t>(reference[0].as_integer()));
    return found != nullptr && !found->second->is_erased() ? *found : std::pair<Predicate*, Clause*>();
}

bool has_cut(Store& store, Cell body) {
    Agenda agenda(store);
    for (Store::Pending next{&body, nullptr, 1}; agenda.refill(next); store.fuel.burn()) {
        const Cell goal = (next.left++)->deref();
        --next.count;
        if (goal == "!"_atom) return true;
        if (is_control_pair(goal) || goal.is(":"_atom / 2)) agenda.descend(next, {goal.arguments().data(), nullptr, 2});
    }
    return false;
}

Cell to_body(Store& store, Cell term) {
    Cell body = term.deref();
    if (int budget = 64; is_small_body(body, budget)) return body;
    Vector<Cell*> unchecked({&body}, &store.account);
    for (std::size_t pairs = 0; !unchecked.empty();) {
        Cell& place = *unchecked.back();
        unchecked.pop_back();
        const Cell goal = place.deref();
        if (goal.is_variable()) {
            place = store.compound("call"_atom, {goal});
        } else if (const bool is_bar = goal.is("|"_atom / 2); is_bar || is_control_pair(goal)) {
            constexpr std::size_t suspiciously_many = 1 << 16;
            if (++pairs == suspiciously_many && !cycle_points(store, term).empty()) {
                representation_error("acyclic_term");
            }
            store.fuel.burn();
            place = store.compound(is_bar ? ";"_atom : goal.functor().name, goal.arguments());
            for (Cell& part : place.arguments()) unchecked.push_back(&part);
        } else if (!goal.is_callable()) {
            type_error(store, "callable", term);
        }
    }
    return body;
}

}  // namespace cornet::detail
