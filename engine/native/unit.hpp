// What is known about one piece of bytecode: where its machine code is, and what it has been seen to do.
//
// While a unit is watched, each of its instructions that has no machine code is diverted, so that it can be looked at
// before the interpreter runs it. The translator then leaves out the paths and the kinds of term that never came up.
// These observations only ever decide what is fast, and never what is right.
#pragma once

#include <span>
#include <string>

#include "machine/fiber.hpp"

namespace cornet::detail::native {

/// A set of tags, as bits. One more bit says that a cell may be a reference which has yet to be followed.
using Kinds = std::uint16_t;
constexpr Kinds kind(Tag tag) { return static_cast<Kinds>(1U << static_cast<unsigned>(tag)); }

constexpr Kinds any_kind = 0xff;
constexpr Kinds indirect = 0x100;
constexpr Kinds unknown = any_kind | indirect;
constexpr Kinds unbound = kind(Tag::reference);
constexpr Kinds variables = unbound | kind(Tag::attributed);
constexpr Kinds integers = kind(Tag::integer);
constexpr Kinds reals = kind(Tag::real);
constexpr Kinds constants = integers | reals | kind(Tag::other);  ///< equal only if their bits are
constexpr Kinds pointers = kind(Tag::list) | kind(Tag::structure) | kind(Tag::box);

/// There is one for each word of code.
struct Seen {
    // For an operand that is a slot.
    Kinds kinds = 0;
    Kinds partner = 0;       ///< of the argument that `match` unifies it with
    std::uint8_t usual = 0;  ///< the one kind, if any, that a majority of the values had
    std::uint8_t votes = 0;

    // For an opcode.
    std::uint16_t hits = 0;
    bool has_trouble = false;  ///< native code sets this when a result or an operand is out of its range
};

/// An opcode's upper bytes are the offset of its machine code in the arena, or else zero.
constexpr int entry_shift = 8;

class Unit {
public:
    Unit(Account& account, Code& code, std::uint32_t arguments)
        : arity(arguments), words_(code.words.data(), code.length), seen_(&account) {}

    [[nodiscard]] const CodeWord* begin() const { return words_.data(); }
    [[nodiscard]] const CodeWord* end() const { return words_.data() + words_.size(); }
    [[nodiscard]] std::size_t size() const { return words_.size(); }
    [[nodiscard]] bool contains(const CodeWord* p) const { return p >= begin() && p < end(); }
    [[nodiscard]] Seen& seen(const CodeWord* word) { return seen_[static_cast<std::size_t>(word - begin())]; }

    template <class Visit>
    void for_each_instruction(Visit visit) const {
        for (const CodeWord* p = begin(); p != end(); p = after(p)) visit(p);
    }
    static const CodeWord* after(const CodeWord* p) {
        return for_each_operand(p, [](char /*kind*/, const CodeWord* /*operand*/) {});
    }

    void watch();
    void observe(const CodeWord* p, Frame& frame);

    /// For testing: makes up observations. With a seed of zero, everything has been seen everywhere.
    void imagine(std::uint64_t seed);

    /// A number that grows whenever something new is seen.
    [[nodiscard]] std::size_t knowledge() const;

    /// Ends the watch, and leaves diverted only the instructions that have machine code.
    void unwatch() noexcept;
    void remove_entries() noexcept;
    void set_entry(const CodeWord* p, std::uint32_t offset) noexcept { edit(p) |= offset << entry_shift | diverted; }

    /// The interpreter passes by an entry that is shut. Machine code still uses it.
    void shut_entry(const CodeWord* p) noexcept;
    void open_entries() noexcept;

    std::uint32_t arity;
    bool is_whole = false;  ///< the code of a predicate, and not of one rule that a scan comes to

    std::string name;  ///< only for a listing

    // When to watch and to translate: see native.cpp.
    std::size_t heat = 0;
    std::size_t watches = 0;
    std::size_t window = 0;      ///< instructions that are still to be observed
    std::size_t translated = 0;  ///< the knowledge that its machine code has, if it has any
    std::size_t bytes = 0;       ///< of that code

private:
    CodeWord& edit(const CodeWord* p) { return words_[static_cast<std::size_t>(p - begin())]; }

    std::span<CodeWord> words_;
    Vector<Seen> seen_;  ///< empty until it is first watched
    bool has_shut_entries_ = false;
};

}  // namespace cornet::detail::native
