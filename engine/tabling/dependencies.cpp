#include "tabling/dependencies.hpp"

#include <algorithm>

namespace cornet::detail {
namespace {

/// Whether the running generator was the last to read something. A loop then adds nothing by reading it again.
bool is_repeat(const Evaluation& own, const Readers& readers) {
    return !readers.empty() && readers.front().generator == own.turns.back().generator->handle;
}

Dependency& new_read(const Evaluation& own, Reads& reads) {
    return reads.emplace_front(Dependency{.generator = own.turns.back().generator->handle});
}

Freshness freshness_after(const Reads& reads) {
    Freshness worst = Freshness::fresh;
    for (const Dependency& read : reads) {
        if (read.table == nullptr && read.lookup == nullptr) return Freshness::changed;
        if (read.table != nullptr && read.table->freshness != Freshness::fresh) worst = Freshness::suspect;
    }
    return worst;
}

}  // namespace

Dependencies::Dependencies(Machine& m, Cache& cache)
    : m_(m), cache_(cache), lookups_(&m.memory.tables), families_(&m.memory.tables) {}

void Dependencies::note(Evaluation& own, Subgoal& table) {
    if (is_repeat(own, table.following->readers)) return;
    Dependency& read = new_read(own, own.reads);
    read.table = &table;
    table.following->readers.push_front(read);
}

void Dependencies::note(Evaluation& own, const Predicate& predicate, std::span<const Cell> arguments) {
    const Outline outline = Outline::of_call(arguments);
    Lookup* lookup = find(predicate, outline.symbols());
    if (lookup != nullptr && is_repeat(own, lookup->readers)) return;
    Reads made(own.reads.get_allocator());
    Dependency& read = new_read(own, made);
    if (lookup == nullptr) {
        Account& account = m_.memory.tables;
        Family& family = families_[{&predicate, outline.holes()}];
        Owned<Lookup> added = make_owned<Lookup>(account, account, predicate, outline.symbols());
        lookup = lookups_.add(hash_call(predicate, outline.symbols()), std::move(added)).get();
        family.push_front(*lookup);
    }
    read.lookup = lookup;
    lookup->readers.push_front(read);
    own.reads.splice_after(own.reads.before_begin(), made);
}

Lookup* Dependencies::find(const Predicate& predicate, std::span<const Cell> symbols) {
    const Owned<Lookup>* const found = lookups_.find(hash_call(predicate, symbols), [&](const Owned<Lookup>& each) {
        return each->predicate == &predicate && std::ranges::equal(each->symbols, symbols);
    });
    return found != nullptr ? found->get() : nullptr;
}

Subgoal& Dependencies::represent(std::span<Subgoal* const> component) {
    const auto follows = [](const Subgoal* member) { return member->following != nullptr; };
    Subgoal& oldest = **std::ranges::find_if(component, follows);
    for (Subgoal* const member : component) {
        if (member == &oldest || !follows(member)) continue;
        member->following->is_represented = true;
        oldest.following->readers.push_front(
            member->following->reads.emplace_front(Dependency{.table = &oldest, .reader = member}));
    }
    return oldest;
}

void Dependencies::adopt(Evaluation& own, Subgoal& table) {
    Reads& reads = table.following->reads;
    while (own.reads.begin() != own.turns.back().earlier_reads) {
        reads.splice_after(reads.before_begin(), own.reads, own.reads.before_begin());
        reads.front().reader = &table;
    }
    table.freshness = freshness_after(reads);
    for (const Dependency& member : table.following->readers) member.reader->freshness = table.freshness;
}

void Dependencies::note_change(const Predicate& predicate, const Clause* clause) {
    const std::size_t arity = predicate.functor.arity;
    for_each_family(families_, predicate, m_.fuel, [&](Outline::Holes holes, Family& lookups) {
        if (const auto only = clause != nullptr ? Outline::of_clause(*clause, arity, holes) : std::nullopt) {
            if (Lookup* const lookup = find(predicate, only->symbols())) invalidate(*lookup);
        } else {
            for (auto next = lookups.begin(); next != lookups.end(); m_.fuel.owe(1)) {
                Lookup& lookup = *next++;
                if (clause == nullptr || Outline::may_match(lookup.symbols, *clause, arity)) invalidate(lookup);
            }
        }
    });
}

void Dependencies::invalidate(Lookup& lookup) {
    cut_off(lookup.readers);
    free(lookup);
}

void Dependencies::free(Lookup& lookup) {
    lookups_.erase(hash_call(*lookup.predicate, lookup.symbols),
                   [&](const Owned<Lookup>& each) { return each.get() == &lookup; });
    if (lookups_.size() == 0) lookups_.clear();
}

void Dependencies::cut_off(Readers& readers) const {
    readers.clear_and_dispose([&](Dependency* read) {
        read->table = nullptr;
        read->lookup = nullptr;
        if (read->reader != nullptr) outdate(*read->reader);
    });
}

/// Whatever lies downstream of a table that is not fresh has been marked already.
void Dependencies::outdate(Subgoal& table) const {
    m_.fuel.owe(1);
    if (std::exchange(table.freshness, Freshness::changed) != Freshness::fresh) return;
    table.following->next_outdated = nullptr;
    for (const Subgoal* rest = &table; rest != nullptr;) {
        const Following& source = *rest->following;
        Subgoal* next = source.next_outdated;
        for (const Dependency& read : source.readers) {
            m_.fuel.owe(1);
            if (read.reader == nullptr || read.reader->freshness != Freshness::fresh) continue;
            read.reader->freshness = Freshness::suspect;
            read.reader->following->next_outdated = std::exchange(next, read.reader);
        }
        rest = next;
    }
}

Subgoal& Dependencies::representative(Subgoal& table) {
    const bool is_represented = table.following->is_represented && table.freshness == Freshness::suspect;
    return is_represented ? *table.following->reads.front().table : table;
}

void Dependencies::confirm(Subgoal& table) const {
    for (Subgoal* const each : {&representative(table), &table}) {
        if (each->freshness != Freshness::suspect) continue;
        m_.fuel.owe(1);
        const bool stands = freshness_after(each->following->reads) == Freshness::fresh;
        each->freshness = stands ? Freshness::fresh : Freshness::changed;
    }
}

/// Those that it only represents stay behind, since its answers say nothing about theirs.
void Dependencies::pass_on(Subgoal& outdated, Subgoal& fresh) {
    outdated.following->readers.remove_and_dispose_if(
        [](const Dependency& read) { return read.reader == nullptr || !read.reader->following->is_represented; },
        [&](Dependency* read) {
            read->table = &fresh;
            fresh.following->readers.push_back(*read);
        });
}

void Dependencies::remove(Subgoal& table) {
    table.freshness = Freshness::changed;
    cut_off(table.following->readers);
    forget(table.following->reads);
}

void Dependencies::forget(Reads& reads) {
    for (; !reads.empty(); m_.fuel.owe(1)) {
        Subgoal* const table = reads.front().table;
        Lookup* const lookup = reads.front().lookup;
        reads.pop_front();
        if (lookup != nullptr && lookup->readers.empty()) free(*lookup);
        const bool is_released = table != nullptr && table->following->readers.empty() && !table->in_cache.is_linked();
        if (is_released && table->owner == nullptr && !table->is_abolished) cache_.push_front(*table);
    }
}

void Dependencies::for_each_image(const std::function<void(std::span<const Cell>)>& visit) {
    lookups_.for_each([&](std::uint64_t /*key*/, const Owned<Lookup>& each) { visit(each->symbols); });
}

}  // namespace cornet::detail
