#include "term/atoms.hpp"

#include <algorithm>
#include <limits>

#include "base/fault.hpp"

namespace cornet::detail {
namespace {

constexpr std::size_t entry_overhead = 64;  // an atom's share of the tables, in bytes
constexpr std::size_t usual_atoms = 600;    // in a new engine

std::uint64_t key_of(std::string_view name) { return std::hash<std::string_view>{}(name) | 1; }

}  // namespace

Atoms::Atoms(Account& account) : allocator_(&account), entries_(&account), by_name_(&account) {
    by_name_.reserve(usual_atoms);
    for (const std::string_view name : known_atoms) pin(intern(name, is_internal_spelling(name)));
}

Atoms::~Atoms() {
    for (const Entry& entry : entries_) {
        if (entry.words != nullptr) allocator_.deallocate(entry.words, entry.size);
    }
}

Atom Atoms::intern(std::string_view name, bool is_internal) {
    const std::uint64_t key = key_of(name);
    const auto has_name = [&](std::uint32_t index) {
        return this->name({index}) == name && entries_[index].is_internal == is_internal;
    };
    if (const std::uint32_t* index = by_name_.find(key, has_name)) return {*index};

    if (entries_.size() == std::numeric_limits<std::uint32_t>::max()) resource_error("atoms");
    by_name_.reserve_one();
    if (entries_.size() == entries_.capacity()) entries_.reserve(2 * entries_.size() + 1024);
    const auto size = static_cast<std::uint32_t>(Text::words_for(name));
    const Entry entry{allocator_.allocate(size), size, is_internal};
    Text::pack(name, {entry.words, size});

    auto index = static_cast<std::uint32_t>(entries_.size());
    if (first_free_ == 0) {
        entries_.push_back(entry);
    } else {
        index = std::exchange(first_free_, entries_[first_free_].size);
        entries_[index] = entry;
    }
    by_name_.add(key, index);
    bytes_ += size * sizeof(Cell) + entry_overhead;
    return {index};
}

Atom Atoms::new_character(char32_t code) {
    String name(allocator_);
    append_utf8(name, code);
    return code < characters_.size() ? characters_[code] = pin(intern(name)) : intern(name);
}

void Atoms::copy_from(const Atoms& other) {
    entries_.reserve(other.size());
    for (Entry entry : std::span(other.entries_).subspan(size())) {
        if (const std::uint64_t* words = entry.words) {
            entry.words = allocator_.allocate(entry.size);
            std::copy_n(words, entry.size, entry.words);
        }
        entries_.push_back(entry);
    }
    by_name_ = other.by_name_;
    first_free_ = other.first_free_;
    bytes_ = other.bytes_;
}

void Atoms::sweep(const Bitmap& used) {
    for (std::uint32_t index = 0; index < entries_.size(); ++index) {
        if (entries_[index].words != nullptr && !entries_[index].pinned && !used.test(index)) free(index);
    }
}

void Atoms::free(std::uint32_t index) {
    Entry& entry = entries_[index];
    by_name_.erase(key_of(name({index})), [&](std::uint32_t other) { return other == index; });
    allocator_.deallocate(entry.words, entry.size);
    bytes_ -= entry.size * sizeof(Cell) + entry_overhead;
    entry = {nullptr, std::exchange(first_free_, index)};
}

}  // namespace cornet::detail
