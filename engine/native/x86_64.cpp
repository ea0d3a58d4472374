// The emitter for x86-64 with the System V calling convention, on Xbyak.
#define XBYAK_DISABLE_AVX512
#define XBYAK_NO_OP_NAMES
#include <xbyak/xbyak.h>

#include <array>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <unordered_map>
#include <vector>

#include "native/emitter.hpp"

namespace cornet::detail::native {
namespace {

using enum Xbyak::Operand::Code;

// In the order of Reg. C++ functions leave the machine's own five as they are.
constexpr std::array register_numbers{RAX, RCX, RDX, RBX, RBP, R15, R13, R14, RSP, RSI, RDI, R8, R9, R10, R11, R12};
constexpr std::array kept_for_caller{RBX, RBP, R12, R13, R14, R15};

/// With the return address and the kept registers, this leaves the stack aligned for a call.
constexpr int stack_bytes = stack_words * 8 + 8;

Xbyak::Reg64 named(Reg reg) { return Xbyak::Reg64(register_numbers.at(static_cast<std::size_t>(reg))); }
Xbyak::Xmm named(Real real) { return Xbyak::Xmm(static_cast<int>(real)); }

bool is_immediate(Location location) {
    return location.kind == Location::Kind::constant && location.value == static_cast<std::int16_t>(location.value);
}

}  // namespace

/// It keeps labels of its own. Xbyak's are in hash tables, which would take most of a translation's time.
class Emitter::Processor : public Xbyak::CodeGenerator {
public:
    Processor(Arena& arena, Arena::Extent limit)
        : CodeGenerator(limit.code, arena.code()), data_(arena.data()), used_(arena.used().data), limit_(limit.data) {
        setSize(arena.used().code);
    }

    using Label = native::Label;

    struct Target {
        std::optional<std::uint32_t> offset;
        std::optional<Label> same_as;
    };

    [[nodiscard]] std::uint32_t here() const { return static_cast<std::uint32_t>(getSize()); }

    [[nodiscard]] std::optional<std::uint32_t> offset_of(Label label) const {
        while (const std::optional<Label> other = targets[label.id].same_as) label = *other;
        return targets[label.id].offset;
    }

    /// Writes one byte and a distance of another, if there is such a form and the target is known to be that near.
    void branch(Label target, std::optional<int> near, std::initializer_list<int> far) {
        constexpr std::uint32_t reach = 126;
        if (const std::optional<std::uint32_t> offset = offset_of(target);
            near && offset && here() - *offset <= reach) {
            db(*near);
            return db(static_cast<int>(*offset - here() - 1));
        }
        for (const int byte : far) db(byte);
        jumps_.emplace_back(here(), target);
        dd(0);
    }

    Arena::Extent finish() {
        for (const auto& [from, target] : jumps_) rewrite(from, offset_of(target).value() - from - 4, 4);
        return {here(), used_};
    }

    /// Calls `emit` with a register or an address.
    template <class Emit>
    void with(Location location, Emit emit) {
        if (location.kind == Location::Kind::reg) return emit(named(location.reg));
        if (location.kind == Location::Kind::constant) return emit(qword[rip + pooled(location.value)]);
        emit(qword[named(location.reg) + static_cast<std::size_t>(location.value)]);
    }

    /// Calls `emit` with two operands that one instruction can take.
    template <class Emit>
    void with(Location to, Location from, Emit emit) {
        if (to.kind != Location::Kind::reg && from.kind != Location::Kind::reg && !is_immediate(from)) {
            with(from, [&](const Xbyak::Operand& source) { mov(rdx, source); });
            from = Reg::c;
        }
        with(to, [&](const Xbyak::Operand& target) {
            if (is_immediate(from)) return emit(target, from.value);
            with(from, [&](const Xbyak::Operand& source) { emit(target, source); });
        });
    }

    std::vector<Target> targets;
    std::vector<Label> placed;              ///< those at `dead_end`
    std::optional<std::uint32_t> dead_end;  ///< the end of the last instruction that control does not run out of

private:
    const void* pooled(std::int64_t value) {
        const auto [entry, is_new] = pool_.try_emplace(value, data_ + used_);
        if (is_new && (used_ += sizeof value) > limit_) throw std::length_error("no room for constants");
        std::memcpy(entry->second, &value, sizeof value);
        return entry->second;
    }

    std::vector<std::pair<std::uint32_t, Label>> jumps_;
    std::unordered_map<std::int64_t, std::byte*> pool_;
    std::byte* data_;
    std::size_t used_;
    std::size_t limit_;
};

Emitter::Emitter(Arena& arena, Arena::Extent limit) : x_(std::make_unique<Processor>(arena, limit)) {}
Emitter::~Emitter() = default;

Arena::Extent Emitter::finish() { return x_->finish(); }

Label Emitter::label() {
    x_->targets.emplace_back();
    return {static_cast<std::uint32_t>(x_->targets.size() - 1)};
}

void Emitter::place(Label label) {
    x_->targets[label.id].offset = x_->here();
    if (x_->dead_end == x_->here()) x_->placed.push_back(label);
}

Label Emitter::existing(std::uint32_t offset) {
    const Label known = label();
    x_->targets[known.id].offset = offset;
    return known;
}

std::uint32_t Emitter::align(std::uint32_t unit) {
    x_->nop(round_up(x_->here(), unit) - x_->here());
    x_->dead_end.reset();
    return x_->here();
}

/// A jump that only other jumps lead to is left out, and they go straight to its target.
void Emitter::jump(Label target) {
    if (x_->dead_end == x_->here() && x_->offset_of(target) != x_->here()) {
        for (const Label each : x_->placed) x_->targets[each.id].same_as = target;
    } else {
        x_->branch(target, 0xeb, {0xe9});
        x_->dead_end = x_->here();
    }
    x_->placed.clear();
}

void Emitter::jump(Reg target) {
    x_->jmp(named(target));
    x_->dead_end = x_->here();
    x_->placed.clear();
}

/// The conditions are numbered as the processor numbers them.
void Emitter::jump_if(If condition, Label target) {
    x_->branch(target, 0x70 + static_cast<int>(condition), {0x0f, 0x80 + static_cast<int>(condition)});
}

void Emitter::call(Label routine) { x_->branch(routine, std::nullopt, {0xe8}); }
void Emitter::return_to_caller() { x_->ret(); }

void Emitter::enter() {
    for (const auto kept : kept_for_caller) x_->push(Xbyak::Reg64(kept));
    x_->sub(x_->rsp, stack_bytes);
    x_->mov(named(Reg::machine), x_->rdi);
    x_->mov(named(Reg::a), x_->rsi);
}

void Emitter::leave() {
    x_->add(x_->rsp, stack_bytes);
    for (std::size_t i = kept_for_caller.size(); i > 0; --i) x_->pop(Xbyak::Reg64(kept_for_caller.at(i - 1)));
    x_->ret();
}

void Emitter::call_host(int depth) {
    x_->mov(x_->rdi, named(Reg::machine));
    x_->mov(x_->rsi, named(Reg::b));
    if (depth % 2 != 0) x_->push(x_->rax);
    x_->call(x_->rax);
    if (depth % 2 != 0) x_->pop(x_->rcx);
}

void Emitter::move(Location to, Location from) {
    if (to == from) return;
    x_->with(to, from, [&](const auto& target, const auto& source) { x_->mov(target, source); });
}

void Emitter::move_if(If condition, Reg to, Location from) {
    x_->with(from, [&](const Xbyak::Operand& source) {
        switch (condition) {
        case If::below: return x_->cmovb(named(to), source);
        case If::above: return x_->cmova(named(to), source);
        case If::less: return x_->cmovl(named(to), source);
        case If::greater: return x_->cmovg(named(to), source);
        default: throw std::logic_error("no move on that condition");
        }
    });
}

void Emitter::load_half(Reg to, Location from) {
    x_->mov(named(to).cvt32(), x_->dword[named(from.reg) + static_cast<std::size_t>(from.value)]);
}

void Emitter::store_byte(Location to, std::uint8_t value) {
    x_->mov(x_->byte[named(to.reg) + static_cast<std::size_t>(to.value)], value);
}

void Emitter::sum(Reg to, Reg base, std::int32_t offset) {
    if (offset == 0) return move(to, base);
    x_->lea(named(to), x_->ptr[named(base) + static_cast<std::size_t>(offset)]);
}

void Emitter::apply(Word operation, Location to, Location from) {
    if (operation == Word::multiply) {
        if (is_immediate(from)) return x_->imul(named(to.reg), named(to.reg), static_cast<int>(from.value));
        return x_->with(from, [&](const Xbyak::Operand& factor) { x_->imul(named(to.reg), factor); });
    }
    x_->with(to, from, [&](const auto& target, const auto& source) {
        switch (operation) {
        case Word::add: return x_->add(target, source);
        case Word::subtract: return x_->sub(target, source);
        case Word::bit_and: return x_->and_(target, source);
        case Word::bit_or: return x_->or_(target, source);
        default: return x_->xor_(target, source);
        }
    });
}

void Emitter::shift(Shift direction, Reg word, Location count) {
    const auto emit = [&](const auto& by) {
        switch (direction) {
        case Shift::left: return x_->shl(named(word), by);
        case Shift::right: return x_->shr(named(word), by);
        case Shift::right_signed: return x_->sar(named(word), by);
        case Shift::rotate_left: return x_->rol(named(word), by);
        case Shift::rotate_right: return x_->ror(named(word), by);
        }
    };
    count == Reg::b ? emit(x_->cl) : emit(static_cast<int>(count.value));
}

void Emitter::compare(Location left, Location right) {
    x_->with(left, right, [&](const auto& first, const auto& second) { x_->cmp(first, second); });
}

void Emitter::test(Reg word, std::uint8_t mask) { x_->test(named(word).cvt8(), mask); }

void Emitter::multiply_high(Location factor) {
    x_->with(factor, [&](const Xbyak::Operand& source) { x_->mul(source); });
}

/// Many processors divide half words three times as fast.
void Emitter::divide() {
    const Label whole = label();
    const Label done = label();
    x_->mov(x_->rdx, x_->rax);
    x_->or_(x_->rdx, x_->rcx);
    x_->shr(x_->rdx, 32);
    jump_if(If::not_zero, whole);
    x_->div(x_->ecx);
    jump(done);
    place(whole);
    x_->cqo();
    x_->idiv(x_->rcx);
    place(done);
}

void Emitter::move(Real to, Real from) { x_->movaps(named(to), named(from)); }

void Emitter::from_bits(Real to, Location bits) {
    if (bits.kind == Location::Kind::reg) return x_->movq(named(to), named(bits.reg));
    x_->with(bits, [&](const Xbyak::Operand& source) { x_->movq(named(to), source.getAddress()); });
}

void Emitter::to_bits(Reg to, Real from) { x_->movq(named(to), named(from)); }

void Emitter::from_integer(Real to, Reg from) {
    x_->xorps(named(to), named(to));  // so that it need not wait for the register's last value
    x_->cvtsi2sd(named(to), named(from));
}

void Emitter::truncate(Reg to, Real from) { x_->cvttsd2si(named(to), named(from)); }

void Emitter::apply(Float operation, Real to, Real from) {
    switch (operation) {
    case Float::add: return x_->addsd(named(to), named(from));
    case Float::subtract: return x_->subsd(named(to), named(from));
    case Float::multiply: return x_->mulsd(named(to), named(from));
    case Float::divide: return x_->divsd(named(to), named(from));
    case Float::square_root: return x_->sqrtsd(named(to), named(from));
    }
}

void Emitter::compare(Real left, Real right) { x_->ucomisd(named(left), named(right)); }

}  // namespace cornet::detail::native
