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
///
/// The host's objects are kept here too, since they are found, shared with clones and collected just as atoms are. No
/// term has such an entry as an atom: its index is the number of a handle, and its text is the object's type.
class Atoms {
public:
    explicit Atoms(Account& account);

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
        if (!entries_[atom.index].pinned) entries_.edit(atom.index).pinned = true;
        return atom;
    }

    /// One more than the highest index.
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t count() const { return by_name_.size(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    /// Takes on another table's atoms, under the same indexes. This one must hold only what every new engine has.
    void share(const Atoms& other);

    /// Frees the atoms and objects that are neither pinned nor set in `used`.
    void sweep(const Bitmap& used);

    // The host's objects.

    /// The same address, owner and type give the same handle, for as long as that is in use.
    Cell handle_for(std::string_view type, const std::shared_ptr<void>& object);
    static Atom entry_of(Cell handle) { return {static_cast<std::uint32_t>(handle.handle_number())}; }
    [[nodiscard]] const std::shared_ptr<void>& object(Cell handle) const {
        return entries_[entry_of(handle).index].object();
    }
    [[nodiscard]] bool has_objects() const { return objects_ > 0; }

    /// Those that have not been stored. They can be released without a look at the clauses.
    [[nodiscard]] std::span<const Cell> visitors() const { return visitors_; }
    void note_stored(Cell handle) { entries_.edit(entry_of(handle).index).is_stored = true; }
    void release_visitors(const std::function<bool(Cell)>& is_used);

private:
    struct alignas(8) Entry {
        std::uint64_t* words = nullptr;  ///< a shared block with packed text, and then any object; null if it is free
        std::uint32_t next_free = 0;
        bool is_internal = false;
        bool pinned = false;
        bool is_object = false;
        bool is_stored = false;

        [[nodiscard]] std::shared_ptr<void>& object() const;
        [[nodiscard]] std::uint64_t key() const;
        [[nodiscard]] std::size_t weight() const;
        void hold() const;
        void let_go(Memory& memory) const;
    };

    Atom add(std::uint64_t key, std::string_view name, Entry entry, const std::shared_ptr<void>* object);
    Atom new_character(char32_t code);
    void free(std::uint32_t index);

    Account& account_;
    SharedArray<Entry> entries_;
    WordMap<std::uint32_t, SharedArray> by_name_;
    Vector<Cell> visitors_;
    std::array<Atom, 0x80> characters_{};  ///< those of ASCII that have been asked for, which are pinned
    std::uint32_t size_ = 0;
    std::uint32_t first_free_ = 0;  ///< 0, which is never free, ends the list
    std::size_t objects_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace cornet::detail
