// database/ holds modules, their predicates, and the predicates' clauses.
//
// A name is looked up in its own module, then among that module's imports, then in the parent: `user` for the user's
// modules and `system` for the libraries, which therefore never see a user's redefinitions.
#pragma once

#include "database/body.hpp"
#include "database/transactions.hpp"

namespace cornet::detail {

struct Module {
    Module(Store& store, Atom module_name, Module* parent_module)
        : name(module_name),
          is_system(name == "system"_atom || store.atoms.is_internal(name)),
          parent(parent_module),
          operators(store, parent != nullptr ? &parent->operators : nullptr),
          by_functor(&store.memory.clauses),
          predicates(&store.memory.clauses),
          builtins(&store.memory.clauses),
          store_(store) {}

    [[nodiscard]] Predicate* find(Functor functor) {
        Predicate** found = by_functor.find(Cell(functor).bits);
        if (found != nullptr) return *found;
        return builtins.find(Cell(functor).bits) != nullptr ? &add(functor) : nullptr;
    }

    /// Makes the predicate for a name that has none.
    Predicate& add(Functor functor);

    /// The definition that a call in this module reaches, if there is one yet.
    [[nodiscard]] Predicate* resolve(Functor functor);

    /// Whether it is `system` or a library.
    [[nodiscard]] bool is_built_in() const {
        return parent == nullptr || (name != "user"_atom && parent->parent == nullptr);
    }

    Atom name;
    bool is_system;
    Module* parent;
    Operators operators;
    WordMap<Predicate*> by_functor;
    Vector<Owned<Predicate>> predicates;  ///< oldest first
    std::uint32_t widest = 0;             ///< no predicate or builtin here has more arguments
    WordMap<const Builtin*> builtins;     ///< each gets its predicate when first looked for, which keeps engines small

private:
    Store& store_;
};

class Database {
public:
    explicit Database(Store& store);
    ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    [[nodiscard]] Module& system() { return *modules_[0]; }
    [[nodiscard]] Module& user() { return *modules_[1]; }
    [[nodiscard]] std::span<const Owned<Module>> modules() const { return modules_; }
    [[nodiscard]] Generation generation() const { return generation_; }
    void skip_to(Generation later) { generation_ = std::max(generation_, later); }

    /// These two make what is not there. A new module's parent is `user` unless another is given.
    Module& module(Atom name, Module* parent = nullptr) {
        Module** found = by_name_.find(Cell(name).bits);
        return found != nullptr ? **found : add_module(name, parent);
    }
    Predicate& predicate(Module& module, Functor functor) {
        Predicate* found = module.find(functor);
        return found != nullptr ? *found : module.add(functor);
    }

    [[nodiscard]] Module* find_module(Atom name) {
        Module** found = by_name_.find(Cell(name).bits);
        return found != nullptr ? *found : nullptr;
    }

    /// Removes the Module: prefixes from a term, and leaves the innermost in `module`.
    Cell strip_module(Cell term, Module*& module) {
        term = term.deref();
        return term.is(":"_atom / 2) ? strip_prefixes(term, module) : term;
    }

    /// The system's predicate of this name, loaded or not, if ISO defines it. Otherwise null.
    const Predicate* reserved(Functor functor) {
        const Predicate* standard = system().find(functor);
        return standard != nullptr && standard->iso ? standard : nullptr;
    }

    /// Module:Name/Arity, without the module if it is `user` or `system`.
    Cell indicator(const Predicate& predicate);

    /// The predicate that clauses for a name in `module` go to, now marked as defined. Raises a permission error if
    /// the name is reserved. A local definition replaces an import from a library, or from anywhere if `overriding`.
    Predicate& define(Module& module, Functor functor, bool overriding, Memory::Line line = Memory::Line::lasting);

    /// Makes a name in `module` stand for another module's predicate.
    void import(Module& module, Functor functor, Predicate& source);

    /// Takes away the definition of a predicate that has no clauses.
    void undefine(Predicate& predicate);

    /// Notes that compiled code relies on what a name means in a module, and must be discarded if that changes.
    void rely_on(Module& module, Functor functor);

    /// `keys` is for a rule that has them: see Clause.
    Place add(Predicate& predicate, Cell head, Cell body, bool at_front, SourceLine origin, Cell keys = Cell::none());
    void erase(Predicate& predicate, Place place);

    /// Reads and adds any clauses that a predicate still has as text.
    void read_clauses(Predicate& predicate);

    /// Frees a predicate's erased clauses, but for those that a scan of generation `still_seen` or older may reach.
    /// If that is 0, the others may change places.
    void purge(Predicate& predicate, Generation still_seen);

    /// A file or text that some clauses came from.
    struct Source {
        explicit Source(Account& account) : predicates(&account) {}

        void note(Predicate& predicate) {
            const auto key = reinterpret_cast<std::uintptr_t>(&predicate);
            if (predicates.find(key) == nullptr) predicates.add(key, &predicate);
        }

        std::size_t clauses = 0;
        WordMap<Predicate*> predicates;  ///< those that have had any of them
    };
    WordMap<Owned<Source>> sources;  ///< by name

    /// For the sweeper: frees the predicates that are not `is_reached`, and then the modules that are `doomed`.
    void remove_unreached(const std::function<bool(const Module&)>& doomed);

    /// Has calls run a tabled predicate's clauses plainly. Its tables are not touched.
    void untable(Predicate& predicate);

    /// Makes calls find the predicate's code anew.
    void relink(Predicate& predicate);

    /// A term by which rules can name a clause, and the clause that such a term names: null if it is not there.
    Cell reference(Predicate& predicate, Place place);
    std::pair<Predicate*, Place> dereference(Cell reference);

    /// Makes a new database a clone of one in an engine whose atoms it shares. Code is left to be made.
    void share(Database& other);

    Transactions transactions;
    Generation bookmark = 0;  ///< when the prompt's latest query began

    /// Told of each clause that an incremental predicate gains or loses, and with null that the predicate itself goes.
    /// It may neither throw nor allocate.
    std::function<void(const Predicate&, const Clause*)> on_change;

    const Predicate* last_loaded = nullptr;  ///< the one that the loader gave its latest clause

    /// Code that no new call can reach, but that frames and continuations may still be running.
    Owned<Code> retired;
    std::size_t retired_bytes = 0;

private:
    friend class Transactions;

    Cell strip_prefixes(Cell term, Module*& module);

    /// It has no pointer, so that clones can share it.
    struct Referent {
        Atom module;
        Functor functor;
        Place place;
    };

    Module& add_module(Atom name, Module* parent);
    Source& source_named(Atom name);
    Predicate& counterpart(const Predicate& original);
    void drop_continuations();
    void announce(const Predicate& predicate, const Clause* clause) const {
        if (predicate.incremental && on_change) on_change(predicate, clause);
    }
    Generation next_generation() { return ++generation_; }
    void note_change(Predicate& predicate, Place place) noexcept;
    void set_death(Predicate& predicate, Place place, Generation died) noexcept;
    void doom(Predicate& predicate, Place place);
    void retire(Owned<Code> code);
    void change_meaning(Predicate& local, Predicate* old_meaning, bool was_expected);
    void recompile_all() noexcept;

    Store& store_;
    Vector<Owned<Module>> modules_;
    WordMap<Module*> by_name_;
    WordMap<Referent, SharedArray> references_;  ///< by the clause's serial
    Generation generation_ = 1;
};

/// The addresses in a continuation would mean nothing in another engine, and must be taken out of an image for one.
inline bool is_address(Cell cell) { return cell.is_private() && !cell.is_handle(); }
void forget_addresses(std::span<Cell> image);

/// Whether a predicate has an internal name. Rules cannot call it, and it may change even in a rehearsal.
inline bool is_internal(const Store& store, const Predicate& predicate) {
    return store.atoms.is_internal(predicate.functor.name);
}

}  // namespace cornet::detail
