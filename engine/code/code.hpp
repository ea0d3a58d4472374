// Compiled code, and how its operands are encoded.
#pragma once

#include <cstring>
#include <optional>

#include "code/instructions.hpp"
#include "term/image.hpp"

namespace cornet::detail {

struct Predicate;

/// The unit of code. Elsewhere a word has 64 bits.
using CodeWord = std::uint32_t;

/// An instruction's first word has its Op above the lowest bit. That bit and the upper three bytes are the
/// accelerator's, if there is one: with the bit set, the interpreter hands over to it in place of running the Op.
constexpr CodeWord diverted = 1;
constexpr CodeWord opcode_bits = 0xff;
constexpr CodeWord opcode(Op op) { return static_cast<CodeWord>(op) << 1; }
constexpr Op op_at(const CodeWord* p) { return static_cast<Op>((*p & opcode_bits) >> 1); }
constexpr const Instruction& instruction_at(const CodeWord* p) { return instructions[(*p & opcode_bits) >> 1]; }
static_assert(2 * instructions.size() <= opcode_bits);

/// A slot is named by its byte offset in the frame. Two words of links come before the first.
using Slot = CodeWord;
constexpr Slot slot_size = sizeof(Cell);
constexpr Slot slot_at(std::size_t index) { return static_cast<Slot>((2 + index) * slot_size); }

/// A source's low bits. The rest is a slot, or the distance in bytes from the operand to its constant.
enum class Source : CodeWord { slot, constant, fresh };
constexpr Source source_kind(CodeWord operand) { return static_cast<Source>(operand & 3); }

/// The outcomes of a comparison, as bits.
enum Order : CodeWord { less = 1, equal = 2, greater = 4, unordered = 8 };

/// The kinds of term that type tests tell apart, as bits.
enum Type : CodeWord {
    variable_type = 1,
    atom_type = 2,
    integer_type = 4,
    fraction_type = 8,
    float_type = 16,
    string_type = 32,
    handle_type = 64,
    compound_type = 128,
};

/// Reads an operand of two words. A pointer may need only the first.
template <class T>
[[gnu::always_inline]] inline T wide(const CodeWord* operand) {
    constexpr std::size_t size = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
    static_assert(size <= 2 * sizeof(CodeWord));
    T value;
    std::memcpy(&value, operand, size);
    return value;
}

/// A label is the distance in words from the operand to its target. Zero means none.
inline const CodeWord* label_target(const CodeWord* operand) { return operand + *operand; }

inline Cell constant_of(const CodeWord* operand) {
    return wide<Cell>(reinterpret_cast<const CodeWord*>(reinterpret_cast<const char*>(operand) + *operand - 1));
}

/// The key by which `select` knows a term: a constant stands for itself, and a compound term is known by its functor.
/// A box has no key.
inline Cell selection_key(Cell term) {
    if (term.is_structure()) return *term.address(Tag::structure);
    return term.is_list() ? Cell("."_atom / 2) : term;
}

struct Code;

/// A part that runs code faster than the interpreter does, with the same results: see native/.
class Accelerator {
public:
    virtual ~Accelerator() = default;

    /// Told of all code once it is compiled, and again before it is freed.
    virtual void adopt(Code& code, const Predicate& predicate) = 0;
    virtual void release(const Code& code) noexcept = 0;

    /// Called at each poll, to learn where the time goes.
    virtual void sample() noexcept = 0;

    /// Takes over at a diverted instruction, and leaves the machine at one that the interpreter is to run.
    virtual void run() = 0;

    /// Drops all that it has made: a predicate that it has relied on is changing, or memory has run out.
    virtual void forget() noexcept = 0;
};

/// The code of a predicate, or of one clause. Its meaning never changes.
struct Code {
    explicit Code(Account& account) : words(&account), images(&account), constants(&account) {}
    ~Code() {
        if (accelerator != nullptr) accelerator->release(*this);
    }
    Code(const Code&) = delete;
    Code& operator=(const Code&) = delete;

    Vector<CodeWord> words;  ///< instructions, then the constants of their sources
    std::size_t length = 0;  ///< of the instructions
    Vector<Owned<Image>> images;
    Owned<Code> next_retired;  ///< a list, so that retiring needs no memory
    Vector<Cell> constants;    ///< every atom, functor and code address in the words, for the sweeper
    Accelerator* accelerator = nullptr;
};

/// Calls `visit(kind, operand)` on each operand of an instruction, with lists and tables spelled out, and returns the
/// next instruction.
template <class Visit>
const CodeWord* for_each_operand(const CodeWord* p, Visit visit) {
    const auto take = [&](char kind) {
        visit(kind, p);
        p += kind == 'c' || kind == 'p' || kind == 'x' || kind == 'w' ? 2 : 1;
    };
    for (const char kind : instruction_at(p++).operands) {
        if (kind != '*' && kind != 't') {
            take(kind);
            continue;
        }
        for (CodeWord count = *p++; count > 0; --count) {
            take(kind == '*' ? 's' : 'c');
            if (kind == 't') take('l');
        }
    }
    return p;
}

}  // namespace cornet::detail
