#pragma once

#include <array>

#include "database/clause_list.hpp"

namespace cornet::detail {

class Machine;
struct Module;
struct Predicate;

/// C++ code that takes over the registers, with its arguments in the current frame. It either fails or sets the next
/// instruction.
using Control = bool (*)(Machine&, Predicate&);

/// A predicate in C++: a deterministic function that gets its arguments dereferenced, or else a Control.
struct Builtin {
    static constexpr std::uint32_t max_arity = 8;

    std::string_view name;
    std::uint32_t arity;
    bool (*run)(Machine&, const Cell* arguments);
    Control control = nullptr;
};

/// A single instruction that runs a Control.
class Stub {
public:
    const CodeWord* set(Op op, Control control, Predicate& predicate, std::uint32_t live_slots) {
        Predicate* const address = &predicate;
        words_[0] = opcode(op);
        std::memcpy(&words_[1], &control, 2 * sizeof(CodeWord));
        std::memcpy(&words_[3], &address, 2 * sizeof(CodeWord));
        words_[5] = live_slots;
        return code();
    }
    [[nodiscard]] const CodeWord* code() const { return words_.data(); }

private:
    std::array<CodeWord, 6> words_{};
};

/// What a predicate needs once its clauses are scanned one by one.
struct ScanState {
    explicit ScanState(Account& account) : rules(&account), open(&account), waiting(&account) {}

    Stub call, retry_call, retry_inspect;
    WordMap<Owned<Code>> rules;  ///< those that have been run, by serial. Code is never shared with a clone

    /// A scan that has left a choice point, which may have gone since.
    struct Open {
        std::ptrdiff_t choice;  ///< its place on the stack
        Generation generation;
    };

    // An erased clause is freed once no scan can come to it.
    Vector<Open> open;           ///< the running fiber's, oldest first
    bool is_listed = false;      ///< among that fiber's scans
    Vector<Generation> waiting;  ///< that of the newest scan in each of the other fibers, sorted
};

/// What has been said about a predicate, beside its clauses: what a clone copies, and a transaction restores.
struct Traits {
    // In place of clauses: at most one of these.
    const Builtin* builtin = nullptr;
    Control control = nullptr;
    Predicate* import = nullptr;

    std::string_view unread;       ///< the text of a boot predicate's clauses, until they are first needed
    std::uint32_t host_index = 0;  ///< which of the host's callables the control runs

    bool defined = false;  ///< here, though perhaps with no clauses
    bool dynamic = false;
    bool multifile = false;
    bool discontiguous = false;
    bool iso = false;                  ///< no module may define its own
    bool autoloaded = false;           ///< no one asked for the import
    std::uint32_t meta_arguments = 0;  ///< a bit for each argument that is passed with the caller's module
    Atom file = "[]"_atom;             ///< the file that last added clauses

    // Tabling.
    Control wrapper = nullptr;  ///< runs in place of the clauses, and may then run them
    std::uint64_t aggregated_arguments = 0;
    std::uint8_t aggregation = 0;
    bool incremental = false;  ///< its tables follow changes, and if it is dynamic its own changes are followed

    friend bool operator==(const Traits&, const Traits&) = default;
};

/// A name and arity in one module. Calls always go through their own module's Predicate, even if the definition is
/// elsewhere, so that defining or importing it later needs no change to the callers.
struct Predicate : Traits {
    static constexpr std::uint32_t max_arity = 1024;

    Predicate(Account& account, Module& home, Functor name)
        : module(home), functor(name), clauses(account), users(&account) {
        entry = entry_stub.set(Op::link, nullptr, *this, functor.arity);
    }

    [[nodiscard]] bool has_clauses() const { return clauses.size() > 0 || !unread.empty(); }
    [[nodiscard]] bool is_foreign() const { return builtin != nullptr || control != nullptr; }

    /// Whether it belongs to the engine itself, and not to the user or a library.
    [[nodiscard]] bool is_system() const;

    [[nodiscard]] Owned<Image> copy_of_meta_declaration(Store& store) const {
        return meta_declaration ? make_owned<Image>(store.memory.clauses, *meta_declaration) : nullptr;
    }

    /// Calls `visit` with the code for the whole predicate, and that for each rule which has been run on its own.
    template <class Visit>
    void for_each_code(Visit visit) const {
        if (code) visit(*code);
        if (scans) scans->rules.for_each([&](std::uint64_t /*serial*/, const Owned<Code>& each) { visit(*each); });
    }

    const CodeWord* entry;  ///< where a call goes
    Module& module;
    Functor functor;
    ClauseList clauses;
    Owned<Image> meta_declaration;
    Generation spoilt_bookmark = 0;   ///< the latest from before which it has lost a clause, rehearsals aside
    bool inlined = false;             ///< compiled code assumes that this is the system's or a library's
    bool was_tabled = false;          ///< so tables may point here
    mutable bool is_reached = false;  ///< for the sweeper

    // What the machine has worked out.
    Owned<Code> code;
    const CodeWord* body = nullptr;  ///< the definition's code, once known
    Predicate* target = nullptr;     ///< the definition that `entry` leads to
    Vector<Predicate*> users;        ///< those whose target this is
    std::size_t place_among_users = 0;
    Accelerator* relier = nullptr;  ///< assumes that `entry` stays as it is
    Stub entry_stub;
    Owned<ScanState> scans;
};

}  // namespace cornet::detail
