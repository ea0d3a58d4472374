// Copying a database to another engine. The original is only read, so several threads may copy it at once.
#include "database/database.hpp"

namespace cornet::detail {

void forget_addresses(std::span<Cell> image) {
    for (std::size_t i = 0; i < image.size(); i += image[i].is_header() ? 1 + image[i].box_words() : 1) {
        if (image[i].is_private() && !image[i].is_handle()) image[i] = nil;
    }
}

void Database::copy_from(const Database& other) {
    for (const auto& original : other.modules_) {
        Module& copy = module(original->name, original->parent != nullptr ? &module(original->parent->name) : nullptr);
        copy.builtins = original->builtins;
        copy.widest = original->widest;
        copy.operators.copy_from(original->operators);
        for (const auto& each : original->predicates) copy_definition(predicate(copy, each->functor), *each);
    }
    for (const auto& original : other.modules_) {
        for (const auto& each : original->predicates) {
            if (each->import == nullptr) continue;
            module(original->name).find(each->functor)->import =
                module(each->import->module.name).find(each->import->functor);
        }
    }
    generation_ = other.generation_;
}

void Database::copy_definition(Predicate& copy, const Predicate& original) {
    copy.builtin = original.builtin;
    copy.control = original.control;
    copy.host_index = original.host_index;
    copy.defined = original.defined;
    copy.dynamic = original.dynamic;
    copy.multifile = original.multifile;
    copy.discontiguous = original.discontiguous;
    copy.iso = original.iso;
    copy.autoloaded = original.autoloaded;
    copy.meta_arguments = original.meta_arguments;
    if (original.meta_declaration)
        copy.meta_declaration = make_owned<Image>(store_.memory.clauses, *original.meta_declaration);
    copy.file = original.file;
    copy.unread = original.unread;
    copy.wrapper = original.wrapper;
    copy.aggregated_arguments = original.aggregated_arguments;
    copy.aggregation = original.aggregation;
    copy.incremental = original.incremental;

    const auto add_copy = [&](const Clause& clause) {
        Clause header = clause;
        header.link = {};
        header.code = nullptr;
        store_.scratch.assign(clause.image().begin(), clause.image().end());
        forget_addresses(store_.scratch);
        Clause& added = insert(copy, header, store_.scratch);
        if (added.referenced) references_.add(added.born, {&copy, &added});
    };
    // Those that were added at the front go in again in the order that they first did.
    Vector<const Clause*> front(&store_.account);
    original.clauses.for_each(
        [&](const Clause& clause) { clause.at_front ? front.push_back(&clause) : add_copy(clause); });
    for (; !front.empty(); front.pop_back()) add_copy(*front.back());
}

}  // namespace cornet::detail
