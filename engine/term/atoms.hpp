#pragma once

#include <span>
#include <string_view>

#include "base/bitmap.hpp"
#include "base/text.hpp"
#include "base/word_map.hpp"
#include "term/known_atoms.hpp"

namespace cornet::detail {

/// The atom table. An atom that no term mentions is collected between calls, so C++ code that keeps one beyond the
/// current builtin must pin it.
class Atoms {
public:
    explicit Atoms(Account& account);
    ~Atoms();
    Atoms(const Atoms&) = delete;
    Atoms& operator=(const Atoms&) = delete;

    /// `name` must be valid UTF-8.
    Atom intern(std::string_view name, bool is_internal = false);

    /// The atom of one character.
    Atom character(char32_t code) {
        return code < characters_.size() && characters_[code] != Atom{} ? characters_[code] : new_character(code);
    }

    /// See term/known_atoms.hpp. The engine trusts a term with such a name, so rules may not make or change one.
    [[nodiscard]] bool is_internal(Atom atom) const { return entries_[atom.index].is_internal; }

    [[nodiscard]] Text text(Atom atom) const { return Text(entries_[atom.index].words); }
    [[nodiscard]] std::string_view name(Atom atom) const { return text(atom).view(); }

    /// Keeps an atom for the life of the engine.
    Atom pin(Atom atom) {
        entries_[atom.index].pinned = true;
        return atom;
    }

    /// One more than the highest index.
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] std::size_t count() const { return by_name_.size(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    /// Takes on another table's atoms, under the same indexes. This one must hold only what every new engine has.
    void copy_from(const Atoms& other);

    /// Frees the atoms that are neither pinned nor set in `used`.
    void sweep(const Bitmap& used);

private:
    struct Entry {
        std::uint64_t* words = nullptr;  ///< packed text; null when the entry is free
        std::uint32_t size = 0;          ///< in words; in a free entry, the next free index
        bool is_internal = false;
        bool pinned = false;
    };

    Atom new_character(char32_t code);
    void free(std::uint32_t index);

    std::pmr::polymorphic_allocator<std::uint64_t> allocator_;
    Vector<Entry> entries_;
    WordMap<std::uint32_t> by_name_;
    std::array<Atom, 0x80> characters_{};  ///< those of ASCII that have been asked for, which are pinned
    std::uint32_t first_free_ = 0;         ///< 0, which is never free, ends the list
    std::size_t bytes_ = 0;
};

}  // namespace cornet::detail
