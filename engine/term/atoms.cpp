#include "term/atoms.hpp"

#include <algorithm>
#include <limits>

#include "base/fault.hpp"

namespace cornet::detail {
namespace {

using Object = std::shared_ptr<void>;

constexpr std::size_t entry_overhead = 64;   // an atom's share of the tables, in bytes
constexpr std::size_t object_weight = 1024;  // a guess at what the host has behind a handle, which hastens the sweep
constexpr std::size_t usual_atoms = 600;     // in a new engine

std::uint64_t key_of(std::string_view name) { return std::hash<std::string_view>{}(name) | 1; }
std::uint64_t key_of(const Object& object) { return mix(0, reinterpret_cast<std::uintptr_t>(object.get())) | 1; }

}  // namespace

Object& Atoms::Entry::object() const {
    CORNET_ASSERT(is_object);
    return reinterpret_cast<Object*>(words + Shared::of(words).words)[-1];
}

std::uint64_t Atoms::Entry::key() const { return is_object ? key_of(object()) : key_of(Text(words).view()); }

std::size_t Atoms::Entry::weight() const {
    return Shared::of(words).bytes() + (is_object ? object_weight : entry_overhead);
}

void Atoms::Entry::hold() const {
    if (words != nullptr) Shared::of(words).hold();
}

void Atoms::Entry::let_go(Memory& memory) const {
    if (words == nullptr || !Shared::of(words).let_go()) return;
    if (is_object) std::destroy_at(&object());
    memory.free_shared(words);
}

Atoms::Atoms(Account& account) : account_(account), entries_(&account), by_name_(&account), visitors_(&account) {
    entries_.resize(usual_atoms);
    by_name_.reserve(usual_atoms);
    for (const std::string_view name : known_atoms) pin(intern(name, is_internal_spelling(name)));
}

Atom Atoms::intern(std::string_view name, bool is_internal) {
    const std::uint64_t key = key_of(name);
    const std::uint32_t* const known = by_name_.look_up(key, [&](std::uint32_t index) {
        const Entry& entry = entries_[index];
        return Text(entry.words).view() == name && entry.is_internal == is_internal && !entry.is_object;
    });
    return known != nullptr ? Atom{*known} : add(key, name, {.is_internal = is_internal}, nullptr);
}

Cell Atoms::handle_for(std::string_view type, const Object& object) {
    const std::uint32_t* const known = by_name_.look_up(key_of(object), [&](std::uint32_t index) {
        if (!entries_[index].is_object) return false;
        const Object& kept = entries_[index].object();
        return kept == object && !kept.owner_before(object) && !object.owner_before(kept) && name({index}) == type;
    });
    if (known != nullptr) return Cell::of_handle(Handle::object, *known);
    reserve_one(visitors_);
    const Atom added = add(key_of(object), type, {.is_object = true}, &object);
    ++objects_;
    return visitors_.emplace_back(Cell::of_handle(Handle::object, added.index));
}

Atom Atoms::add(std::uint64_t key, std::string_view name, Entry entry, const Object* object) {
    if (size_ == std::numeric_limits<std::uint32_t>::max()) resource_error("atoms");
    const std::uint32_t index = first_free_ != 0 ? first_free_ : size_;
    const std::size_t text_words = Text::words_for(name);
    entries_.resize(std::size_t{index} + 1);
    Entry& place = entries_.edit(index);
    entry.words = static_cast<std::uint64_t*>(
        account_.allocate_shared(text_words * sizeof(Cell) + (object != nullptr ? sizeof(Object) : 0)));
    try {
        by_name_.add(key, index);
    } catch (...) {
        account_.refund_shared(entry.words);
        account_.memory.free_shared(entry.words);
        throw;
    }
    Text::pack(name, {entry.words, text_words});
    if (object != nullptr) std::construct_at(&entry.object(), *object);
    first_free_ = std::exchange(place, entry).next_free;
    size_ = std::max(size_, index + 1);
    bytes_ += entry.weight();
    return {index};
}

Atom Atoms::new_character(char32_t code) {
    String name(&account_);
    append_utf8(name, code);
    return code < characters_.size() ? characters_[code] = pin(intern(name)) : intern(name);
}

void Atoms::share(const Atoms& other) {
    entries_.share(other.entries_);
    by_name_.share(other.by_name_);
    visitors_ = other.visitors_;
    characters_ = other.characters_;
    size_ = other.size_;
    first_free_ = other.first_free_;
    objects_ = other.objects_;
    bytes_ = other.bytes_;
}

void Atoms::sweep(const Bitmap& used) {
    std::erase_if(visitors_, [&](Cell handle) { return !used.test(entry_of(handle).index); });
    for (std::uint32_t index = 0; index < size_; ++index) {
        if (entries_[index].words != nullptr && !entries_[index].pinned && !used.test(index)) free(index);
    }
}

void Atoms::release_visitors(const std::function<bool(Cell)>& is_used) {
    for (std::size_t i = visitors_.size(); i-- > 0;) {
        const std::uint32_t index = entry_of(visitors_[i]).index;
        if (!entries_[index].is_stored) {
            if (is_used(visitors_[i])) continue;
            free(index);
        }
        visitors_[i] = visitors_.back();
        visitors_.pop_back();
    }
}

void Atoms::free(std::uint32_t index) {
    Entry& place = entries_.edit(index);
    by_name_.erase(place.key(), [&](std::uint32_t other) { return other == index; });
    const Entry freed = std::exchange(place, {.next_free = std::exchange(first_free_, index)});
    bytes_ -= freed.weight();
    objects_ -= freed.is_object ? 1 : 0;
    account_.refund_shared(freed.words);
    freed.let_go(account_.memory);
}

}  // namespace cornet::detail
