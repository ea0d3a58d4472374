#include "native/unit.hpp"

#include <limits>

namespace cornet::detail::native {
namespace {

Kinds kinds_of(Cell cell) { return kind(cell.deref().tag()) | (cell.deref() != cell ? indirect : 0); }

/// Boyer and Moore's vote, which finds a majority with one counter.
void vote(Seen& seen, Kinds candidate) {
    if (seen.votes == 0) seen.usual = static_cast<std::uint8_t>(candidate);
    if (seen.usual != candidate) {
        --seen.votes;
    } else if (seen.votes < std::numeric_limits<std::uint8_t>::max()) {
        ++seen.votes;
    }
}

/// The arguments that an instruction is about to unify its sources with, if it is a `match` that finds its functor.
const Cell* matched_arguments(const CodeWord* p, Frame& frame) {
    if (op_at(p) < Op::match || op_at(p) > Op::match_list_slot) return nullptr;
    const Cell term = frame.at(p[1]).deref();
    const bool fits = op_at(p) >= Op::match_list ? term.is_list() : term.is(wide<Cell>(p + 2).as_functor());
    return fits ? term.first_argument() : nullptr;
}

}  // namespace

void Unit::watch() {
    seen_.resize(size());
    for_each_instruction([&](const CodeWord* p) { edit(p) |= diverted; });
}

/// Once there is machine code, only the paths that it lacks are observed. They say nothing of what is usual.
void Unit::observe(const CodeWord* p, Frame& frame) {
    std::uint16_t& hits = seen(p).hits;
    const bool is_fair = translated == 0;
    if (hits == 0 || (is_fair && hits < std::numeric_limits<std::uint16_t>::max())) ++hits;
    if (instruction_at(p).operands.starts_with("pz")) return;  // a call only passes its arguments on

    const Cell* partner = matched_arguments(p, frame);
    const CodeWord* first_fresh = nullptr;
    for_each_operand(p, [&](char what, const CodeWord* operand) {
        if (what != 'u' && what != 's') return;
        Seen& here = seen(operand);
        if (what == 's' && partner != nullptr) here.partner |= kinds_of(*partner++);
        if (source_kind(*operand) == Source::fresh && first_fresh == nullptr) first_fresh = operand;
        if (source_kind(*operand) != Source::slot) return;
        // A slot that this very instruction is about to write holds nothing yet.
        const CodeWord as_fresh = *operand | static_cast<CodeWord>(Source::fresh);
        const bool is_set = first_fresh == nullptr || std::find(first_fresh, operand, as_fresh) == operand;
        const Kinds found = is_set ? kinds_of(frame.at(*operand)) : unknown;
        here.kinds |= found;
        if (is_set && (is_fair || here.usual == 0)) vote(here, found & any_kind);
    });
}

void Unit::imagine(std::uint64_t seed) {
    seen_.resize(size());
    for (std::uint64_t random = mix(seed, size()); Seen & each : seen_) {
        random = mix(random, seed);
        const auto bits = [&](int from) { return seed == 0 ? unknown : static_cast<Kinds>(random >> from & unknown); };
        each.kinds = bits(0) & bits(9);
        each.partner = bits(18) & bits(27);
        each.usual = seed == 0 ? 0 : static_cast<std::uint8_t>(kind(static_cast<Tag>(bits(54) % 8)));
        each.hits = seed == 0 ? 1 : bits(36) % 16;
        each.has_trouble = bits(45) % 2 != 0;
    }
}

std::size_t Unit::knowledge() const {
    std::size_t facts = 0;
    for (const Seen& each : seen_) {
        facts += static_cast<std::size_t>(std::popcount(each.kinds) + std::popcount(each.partner));
        facts += (each.hits > 0 ? 1 : 0) + (each.has_trouble ? 1 : 0);
    }
    return facts;
}

void Unit::unwatch() noexcept {
    window = 0;
    for_each_instruction([&](const CodeWord* p) {
        if (*p >> entry_shift == 0) edit(p) &= ~diverted;
    });
}

void Unit::shut_entry(const CodeWord* p) noexcept {
    edit(p) &= ~diverted;
    has_shut_entries_ = true;
}

void Unit::open_entries() noexcept {
    if (!std::exchange(has_shut_entries_, false)) return;
    for_each_instruction([&](const CodeWord* p) {
        if (*p >> entry_shift != 0) edit(p) |= diverted;
    });
}

void Unit::remove_entries() noexcept {
    window = translated = bytes = 0;
    for_each_instruction([&](const CodeWord* p) { edit(p) = opcode(op_at(p)); });
}

}  // namespace cornet::detail::native
