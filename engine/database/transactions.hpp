// Changes to the database that can be taken back.
//
// A transaction makes its changes in place, and lists them. An erased clause keeps its seat until the commit. So the
// changes can be hidden and shown again just by setting when each clause dies, which takes no memory and cannot fail.
// Rolling back is hiding for good.
//
// The same step keeps queries apart. A query may pause inside a transaction. If another then runs, the transaction is
// hidden until its own query goes on. Those that are shown form a stack, and the innermost lists each change. A commit
// hands the list to the one around it. If two transactions erase the same clause, the first to commit wins.
#pragma once

#include "base/chain.hpp"
#include "database/predicate.hpp"
#include "syntax/operators.hpp"

namespace cornet::detail {

class Database;
struct TransactionOwner;

struct Transaction {
    /// What it takes back. Other changes belong to a transaction around it that reaches them, if there is one.
    enum class Reach {
        facts,       ///< the clauses of the user's dynamic predicates
        everything,  ///< all clauses, definitions, operators and flags. It is the host's, and is never hidden
        nothing,     ///< and neither do those around it, since a library is loading
    };

    /// A seat may have gone to another clause since.
    struct Change {
        Predicate* predicate;
        Place place;
        std::uint32_t serial;  ///< the low bits
    };
    struct Erasure : Change {
        Generation died;
    };
    struct SavedDefinition {
        Predicate* predicate = nullptr;
        Traits traits;
        Owned<Image> meta_declaration;
    };
    struct SavedOperators {
        Module* module = nullptr;
        Owned<Operators> entries;
    };

    explicit Transaction(Account& account)
        : additions(&account), erasures(&account), definitions(&account), operators(&account) {}

    std::uint64_t id = 0;
    Reach reach = Reach::facts;
    TransactionOwner* owner = nullptr;  ///< null for the host's
    Hook in_stack;                      ///< of those that are shown, or else of its owner's hidden ones
    Transaction* whole = nullptr;       ///< while it is shown: the innermost that reaches everything
    bool is_shown = false;
    bool is_rehearsal = false;  ///< it or one around it is never committed, so a rehearsal may change facts in it
    bool has_been_hidden = false;
    const Predicate* conflict = nullptr;  ///< one of whose clauses another has erased as well

    Vector<Change> additions;
    Vector<Erasure> erasures;
    WordMap<SavedDefinition> definitions;
    WordMap<SavedOperators> operators;
    Flags flags;

    /// For Seat::note, and never 0.
    [[nodiscard]] std::uint32_t mark() const { return static_cast<std::uint32_t>(id) | 1U << 31; }
};

using TransactionStack = Chain<Transaction, &Transaction::in_stack>;

struct TransactionOwner {
    TransactionStack hidden;  ///< outermost first
};

class Transactions {
public:
    Transactions(Store& store, Database& database);

    [[nodiscard]] bool any() const { return open_.size() > 0; }
    [[nodiscard]] bool any_hidden() const { return open_.size() > shown_count_; }
    [[nodiscard]] Transaction* innermost() { return shown_.empty() ? nullptr : &shown_.back(); }
    [[nodiscard]] Transaction* find(std::uint64_t id);

    /// How many changes to clauses have ever been listed.
    [[nodiscard]] std::uint64_t changes() const { return changes_; }

    Transaction& begin(Transaction::Reach reach, TransactionOwner* owner);

    /// It must be the innermost. If this throws, it is still open.
    void commit(Transaction& ending);
    void roll_back(Transaction& ending) noexcept;

    void hide_innermost() noexcept;
    void show_all_of(TransactionOwner& owner) noexcept;

    // The database tells of each change beforehand.

    /// The transaction that must list a change to a predicate's clauses, and now has room to. Null if there is none.
    Transaction* keeper_for(const Predicate& predicate) { return shown_.empty() ? nullptr : find_keeper(predicate); }
    static void note_addition(Transaction& keeper, Predicate& predicate, Place place) noexcept;
    /// False if the same transaction added the clause, which can then go for good.
    static bool note_erasure(Transaction& keeper, Predicate& predicate, Place place, Generation died);

    void remember(Predicate& predicate) {
        if (!shown_.empty()) save_definition(predicate);
    }
    void remember(Module& module);

    /// Settles, in a new clone, what the original's transactions have left open: it keeps the changes that are shown.
    void settle_as_clone_of(Transactions& original);

    /// Shows the sweeper all that the lists refer to.
    void for_each_mention(const std::function<void(const Predicate*)>& predicate,
                          const std::function<void(std::span<const Cell>)>& cells);

    /// Frees a predicate's doomed clauses, if no scan can see them.
    std::function<void(Predicate&)> purge;

private:
    Transaction* find_keeper(const Predicate& predicate);
    void save_definition(Predicate& predicate);
    void show(Transaction& hidden) noexcept;
    void push(Transaction& transaction) noexcept;
    void hand_over(Transaction& ending, Transaction* outer) noexcept;
    void restore_settings(Transaction& ending) noexcept;
    void end(Transaction& ending) noexcept;

    Store& store_;
    Database& database_;
    TransactionStack shown_;
    std::size_t shown_count_ = 0;
    WordMap<Owned<Transaction>> open_;  ///< by id
    std::uint64_t last_id_ = 0;
    std::uint64_t changes_ = 0;
};

}  // namespace cornet::detail
