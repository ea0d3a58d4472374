#include "database/transactions.hpp"

#include "database/database.hpp"
#include "term/error.hpp"

namespace cornet::detail {
namespace {

using Reach = Transaction::Reach;
using Change = Transaction::Change;

std::uint64_t key_of(const void* address) { return reinterpret_cast<std::uintptr_t>(address); }

Change change_at(Predicate& predicate, Place place) {
    return {&predicate, place, static_cast<std::uint32_t>(predicate.clauses[place].serial)};
}

/// Whether its clause is still there, and may yet be seen.
bool stands(const Change& change) {
    if (change.place == nowhere) return false;
    const Seat& seat = change.predicate->clauses.seats()[change.place];
    return seat.clause != nullptr && !seat.is_doomed &&
           static_cast<std::uint32_t>(seat.clause->serial) == change.serial;
}

/// Makes room for `more`. A clause that came and went is forgotten first, so a loop that replaces one takes no memory.
template <class Changes>
void make_room(Changes& changes, std::size_t more) {
    if (changes.size() + more <= changes.capacity()) return;
    std::erase_if(changes, [](const Change& change) { return !stands(change); });
    changes.reserve(changes.size() + std::max(more, changes.size() / 2 + 1));
}

/// Which transaction a change belongs to while `innermost` is. The engine's own code is always left as it is.
Transaction* keeper_within(Transaction* innermost, const Predicate& predicate) {
    if (innermost == nullptr || innermost->reach == Reach::nothing) return nullptr;
    if (predicate.dynamic && !predicate.module.is_built_in()) return innermost;
    return predicate.dynamic || !predicate.is_system() ? innermost->whole : nullptr;
}

/// Moves the entries for which `heir` has none of its own. It must have room.
template <class Saved>
void bequeath(WordMap<Saved>& saved, WordMap<Saved>& heir) {
    saved.for_each([&](std::uint64_t key, Saved& each) {
        if (heir.find(key) == nullptr) heir.add(key, std::move(each));
    });
}

}  // namespace

Transactions::Transactions(Store& store, Database& database)
    : store_(store), database_(database), open_(&store.account) {}

Transaction* Transactions::find(std::uint64_t id) {
    const Owned<Transaction>* const found = open_.find(id);
    return found != nullptr ? found->get() : nullptr;
}

Transaction& Transactions::begin(Reach reach, TransactionOwner* owner) {
    Transaction& begun = *open_.add(++last_id_, make_owned<Transaction>(store_.account, store_.account));
    begun.id = last_id_;
    begun.reach = reach;
    begun.owner = owner;
    begun.flags = store_.flags;
    begun.is_rehearsal = reach == Reach::facts && !shown_.empty() && shown_.back().is_rehearsal;
    push(begun);
    return begun;
}

void Transactions::push(Transaction& transaction) noexcept {
    const bool inherits = transaction.reach == Reach::facts && !shown_.empty();
    transaction.whole = transaction.reach == Reach::everything ? &transaction
                        : inherits                             ? shown_.back().whole
                                                               : nullptr;
    transaction.is_shown = true;
    shown_.push_back(transaction);
    ++shown_count_;
}

Transaction* Transactions::find_keeper(const Predicate& predicate) {
    Transaction* const keeper = keeper_within(innermost(), predicate);
    if (keeper == nullptr) return nullptr;
    make_room(keeper->additions, 1);
    make_room(keeper->erasures, 1);
    ++changes_;
    return keeper;
}

void Transactions::note_addition(Transaction& keeper, Predicate& predicate, Place place) noexcept {
    keeper.additions.push_back(change_at(predicate, place));
    predicate.clauses.edit(place).note = keeper.mark();
}

bool Transactions::note_erasure(Transaction& keeper, Predicate& predicate, Place place, Generation died) {
    if (predicate.clauses.edit(place).note == keeper.mark()) return false;
    keeper.erasures.push_back({change_at(predicate, place), died});
    return true;
}

void Transactions::save_definition(Predicate& predicate) {
    if (shown_.back().reach == Reach::nothing) {  // the library now has a stake in it, and the library stays
        for (Transaction& each : shown_) each.definitions.erase(key_of(&predicate));
    }
    Transaction* const whole = shown_.back().whole;
    if (whole == nullptr || predicate.is_system() || whole->definitions.find(key_of(&predicate)) != nullptr) return;
    whole->definitions.add(key_of(&predicate), {&predicate, predicate, predicate.copy_of_meta_declaration(store_)});
}

void Transactions::remember(Module& module) {
    Transaction* const whole = shown_.empty() ? nullptr : shown_.back().whole;
    if (whole == nullptr || whole->operators.find(key_of(&module)) != nullptr) return;
    Owned<Operators> entries = make_owned<Operators>(store_.account, store_, nullptr);
    entries->copy_from(module.operators);
    whole->operators.add(key_of(&module), {&module, std::move(entries)});
}

void Transactions::hide_innermost() noexcept {
    Transaction& hidden = shown_.back();
    shown_.pop_back();
    --shown_count_;
    if (hidden.owner != nullptr) hidden.owner->hidden.push_front(hidden);
    hidden.is_shown = false;
    hidden.has_been_hidden = true;
    for (auto each = hidden.erasures.rbegin(); each != hidden.erasures.rend(); ++each) {
        if (stands(*each)) database_.set_death(*each->predicate, each->place, never);
    }
    for (const Change& each : hidden.additions) {
        if (stands(each)) database_.set_death(*each.predicate, each.place, 0);
    }
}

void Transactions::show_all_of(TransactionOwner& owner) noexcept {
    owner.hidden.clear_and_dispose([&](Transaction* each) { show(*each); });
}

/// Others have had the database meanwhile, and may have erased the same clause or abolished its predicate.
void Transactions::show(Transaction& hidden) noexcept {
    push(hidden);
    for (const Change& each : hidden.additions) {
        if (!stands(each)) continue;
        if (each.predicate->dynamic) {
            database_.set_death(*each.predicate, each.place, never);
        } else {
            database_.doom(*each.predicate, each.place);
            hidden.conflict = each.predicate;
        }
    }
    for (Transaction::Erasure& each : hidden.erasures) {
        if (each.place == nowhere) continue;
        if (stands(each) && !each.predicate->clauses.seats()[each.place].is_erased()) {
            database_.set_death(*each.predicate, each.place, each.died);
        } else {
            each.place = nowhere;
            hidden.conflict = each.predicate;
        }
    }
}

void Transactions::commit(Transaction& ending) {
    CORNET_ASSERT(&ending == innermost());
    if (ending.conflict != nullptr) {
        const Refusal refusal =
            permission_error(store_, "commit", "transaction", database_.indicator(*ending.conflict));
        store_.refusal->message = "another query has removed the same clause, or its predicate";
        throw_now(refusal);
    }
    Transaction* const outer = &ending != &shown_.front() ? &*std::prev(shown_.iterator_to(ending)) : nullptr;
    Transaction* const whole = outer != nullptr ? outer->whole : nullptr;
    for (Transaction* const heir : {outer, whole}) {
        if (heir == nullptr) continue;
        make_room(heir->additions, ending.additions.size());
        make_room(heir->erasures, ending.erasures.size());
    }
    if (whole != nullptr) {
        whole->definitions.reserve(whole->definitions.size() + ending.definitions.size());
        whole->operators.reserve(whole->operators.size() + ending.operators.size());
        bequeath(ending.definitions, whole->definitions);
        bequeath(ending.operators, whole->operators);
    }
    hand_over(ending, outer);
    end(ending);
}

/// A scan that began while the changes were hidden must never see them, so they then count as made now.
void Transactions::hand_over(Transaction& ending, Transaction* outer) noexcept {
    const Generation now = database_.next_generation();
    for (const Change& each : ending.additions) {
        if (!stands(each)) continue;
        Seat& seat = each.predicate->clauses.edit(each.place);
        seat.note = 0;
        if (ending.has_been_hidden) seat.born = now;
        Transaction* const heir = keeper_within(outer, *each.predicate);
        if (heir != nullptr) note_addition(*heir, *each.predicate, each.place);
    }
    for (const Transaction::Erasure& each : ending.erasures) {
        if (!stands(each)) continue;
        const Generation died = each.predicate->clauses.edit(each.place).died =
            ending.has_been_hidden ? now : each.died;
        Transaction* const heir = keeper_within(outer, *each.predicate);
        if (heir == nullptr || !note_erasure(*heir, *each.predicate, each.place, died))
            database_.doom(*each.predicate, each.place);
    }
}

void Transactions::roll_back(Transaction& ending) noexcept {
    while (ending.is_shown) hide_innermost();
    for (const Change& each : ending.additions) {
        if (stands(each)) database_.doom(*each.predicate, each.place);
    }
    if (ending.reach == Reach::everything) restore_settings(ending);
    end(ending);
}

void Transactions::restore_settings(Transaction& ending) noexcept {
    bool has_new_meanings = false;
    ending.definitions.for_each([&](std::uint64_t /*key*/, Transaction::SavedDefinition& saved) {
        Predicate& predicate = *saved.predicate;
        predicate.meta_declaration = std::move(saved.meta_declaration);
        if (saved.traits == predicate) return;
        predicate.was_tabled = predicate.was_tabled || predicate.wrapper != nullptr;
        const bool may_hide_another =
            saved.traits.import != predicate.import || (saved.traits.defined && !predicate.defined);
        has_new_meanings = has_new_meanings || may_hide_another || predicate.inlined;
        static_cast<Traits&>(predicate) = saved.traits;
        database_.relink(predicate);
        database_.retired_bytes += predicate.defined ? 0 : sizeof(Predicate);
    });
    if (has_new_meanings) database_.recompile_all();
    ending.operators.for_each([](std::uint64_t /*key*/, Transaction::SavedOperators& saved) {
        saved.module->operators.swap_entries(*saved.entries);
    });
    store_.flags = ending.flags;
    store_.fuel.expire();  // the interpreter looks at occurs_check when it polls
    database_.last_loaded = nullptr;
}

void Transactions::end(Transaction& ending) noexcept {
    const Owned<Transaction> ended = std::move(*open_.find(ending.id));
    open_.erase(ending.id);
    ending.in_stack.unlink();
    shown_count_ -= ending.is_shown ? 1 : 0;
    store_.fuel.owe(ending.additions.size() + ending.erasures.size());
    try {
        for (const Change& each : ending.additions) purge(*each.predicate);
        for (const Change& each : ending.erasures) purge(*each.predicate);
    } catch (const Fault&) {  // NOLINT(bugprone-empty-catch): the next scan tries again
    }
}

/// It touches every change, needed or not. That leaves the original the only holder of those pages again.
void Transactions::settle_as_clone_of(Transactions& original) {
    last_id_ = original.last_id_;
    const auto settle = [&](const Change& change, bool goes) {
        if (!stands(change)) return;
        Predicate& own = database_.counterpart(*change.predicate);
        own.clauses.touch(change.place, own.functor.arity);
        if (goes && !own.clauses.seats()[change.place].is_doomed) database_.doom(own, change.place);
    };
    original.open_.for_each([&](std::uint64_t /*id*/, const Owned<Transaction>& open) {
        for (const Change& each : open->additions) settle(each, !open->is_shown);
        for (const Change& each : open->erasures) settle(each, open->is_shown);
    });
}

void Transactions::for_each_mention(const std::function<void(const Predicate*)>& predicate,
                                    const std::function<void(std::span<const Cell>)>& cells) {
    open_.for_each([&](std::uint64_t /*id*/, const Owned<Transaction>& open) {
        predicate(open->conflict);
        for (const Change& each : open->additions) predicate(each.predicate);
        for (const Change& each : open->erasures) predicate(each.predicate);
        open->definitions.for_each([&](std::uint64_t /*key*/, const Transaction::SavedDefinition& saved) {
            predicate(saved.predicate);
            predicate(saved.traits.import);
            cells(std::array{Cell(saved.traits.file)});
            if (saved.meta_declaration) cells(*saved.meta_declaration);
        });
        open->operators.for_each([&](std::uint64_t /*key*/, const Transaction::SavedOperators& saved) {
            cells(std::array{Cell(saved.module->name)});
        });
    });
}

}  // namespace cornet::detail
