// Making a database a clone of another. Its modules and predicates are its own, and their clauses are shared.
#include "database/database.hpp"

namespace cornet::detail {

void forget_addresses(std::span<Cell> image) {
    for (std::size_t i = 0; i < image.size(); i += image[i].is_header() ? 1 + image[i].box_words() : 1) {
        if (is_address(image[i])) image[i] = nil;
    }
}

void Database::share(Database& other) {
    for (const auto& original : other.modules_) {
        Module& copy = module(original->name, original->parent != nullptr ? &module(original->parent->name) : nullptr);
        copy.builtins = original->builtins;
        copy.widest = original->widest;
        copy.operators.copy_from(original->operators);
        copy.by_functor.reserve(original->predicates.size());
        for (const auto& each : original->predicates) {
            Predicate& own = predicate(copy, each->functor);
            static_cast<Traits&>(own) = *each;
            own.meta_declaration = each->copy_of_meta_declaration(store_);
            own.clauses.share(each->clauses);
        }
    }
    for (const auto& module : modules_) {
        for (const auto& each : module->predicates) {
            if (each->import != nullptr) each->import = &counterpart(*each->import);
        }
    }
    other.sources.for_each([&](std::uint64_t name, const Owned<Source>& original) {
        Source& copy = *sources.add(name, make_owned<Source>(store_.memory.clauses, store_.memory.clauses));
        copy.clauses = original->clauses;
        original->predicates.for_each([&](std::uint64_t /*key*/, Predicate* each) { copy.note(counterpart(*each)); });
    });
    references_.share(other.references_);
    generation_ = other.generation_;
    store_.memory.take_charges_of(other.store_.memory);
    transactions.settle_as_clone_of(other.transactions);
    drop_continuations();
}

Predicate& Database::counterpart(const Predicate& original) {
    return *find_module(original.module.name)->find(original.functor);
}

void Database::drop_continuations() {
    for (const auto& module : modules_) {
        for (const auto& each : module->predicates) {
            ClauseList& clauses = each->clauses;
            if (!clauses.has_had_addresses()) continue;
            clauses.for_each_place([&](Place place) {
                store_.scratch.assign(clauses[place].image().begin(), clauses[place].image().end());
                forget_addresses(store_.scratch);
                if (!std::ranges::equal(store_.scratch, clauses[place].image())) clauses.rewrite(place, store_.scratch);
            });
        }
    }
}

}  // namespace cornet::detail
