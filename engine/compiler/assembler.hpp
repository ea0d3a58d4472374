// Writes instructions, and fills in what is not known until later: labels, frame sizes and the places of constants.
#pragma once

#include "code/code.hpp"

namespace cornet::detail {

/// An operand of kind `s`.
struct Operand {
    Source kind;
    Slot slot;
    Cell constant;

    static Operand in(Slot slot) { return {Source::slot, slot, Cell::none()}; }
    static Operand fresh(Slot slot) { return {Source::fresh, slot, Cell::none()}; }
    static Operand of(Cell constant) { return {Source::constant, 0, constant}; }
    friend bool operator==(const Operand&, const Operand&) = default;
};

/// The default stands for no label.
struct Label {
    std::size_t id = 0;
};

/// Stands for an operand of kind `z`.
struct FrameSize {};

struct Case {
    Cell key;
    Label label;
};

class Assembler {
public:
    explicit Assembler(Store& store);

    /// Emits nothing where control cannot reach.
    template <class... Operands>
    void emit(Op op, const Operands&... operands) {
        if (!reachable_) return;
        begin(op, (listed(operands) + ... + 0));
        (put(operands), ...);
        if (op >= Op::call && op < Op::execute) unchecked_ = 0;
        const Flow flow = instructions[static_cast<std::size_t>(op)].flow;
        reachable_ = flow == Flow::unifies || flow == Flow::continues;
    }

    Label label();
    void place(Label label);
    [[nodiscard]] bool reachable() const { return reachable_; }

    /// A label whose code is just `fail`.
    [[nodiscard]] static Label failure() { return {1}; }

    /// Keeps an image for as long as the code.
    const Image* keep(Image&& image);

    /// Gives the instructions since the last such call their frame size.
    void set_frame_size(Slot size);

    Owned<Code> finish();

private:
    struct Target {
        std::size_t address = 0;
        std::size_t unchecked = 0;  ///< the most on any jump here
        bool used = false;
    };

    static std::size_t listed(const Vector<Operand>& sources) { return sources.size(); }
    static std::size_t listed(const auto& /*single*/) { return 0; }
    void begin(Op op, std::size_t listed);
    void put(CodeWord word);
    void put(Operand operand);
    void put(Label label);
    void put(FrameSize);
    void put(Cell cell);
    void put(Case entry);
    template <class T>
    void put(T* pointer) {
        put_wide(reinterpret_cast<std::uintptr_t>(pointer));
    }
    template <class T>
    void put(const Vector<T>& items) {
        put(static_cast<CodeWord>(items.size()));
        for (const T& item : items) put(item);
    }
    void put_wide(std::uint64_t bits);

    Store& store_;
    Owned<Code> code_;
    Vector<Target> targets_;
    Vector<std::pair<std::size_t, Label>> jumps_;
    Vector<std::pair<std::size_t, Cell>> constants_;
    Vector<std::size_t> frame_sizes_;
    std::size_t unchecked_ = 0;  ///< words that may have run since the room on the stacks was checked
    Slot largest_frame_ = 0;
    bool reachable_ = true;
};

}  // namespace cornet::detail
