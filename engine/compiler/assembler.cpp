#include "compiler/assembler.hpp"

#include <algorithm>

#include "base/fault.hpp"

namespace cornet::detail {
namespace {

/// A word of code puts at most a cell on any stack.
constexpr std::size_t stretch_words = stretch_bytes / sizeof(Cell);

/// Distances in bytes must fit a word.
constexpr std::size_t most_words = std::size_t{1} << 28;

}  // namespace

Assembler::Assembler(Store& store)
    : store_(store),
      code_(make_owned<Code>(store.memory.clauses, store.memory.clauses)),
      targets_(failure().id + 1, &store.account),
      jumps_(&store.account),
      constants_(&store.account),
      frame_sizes_(&store.account) {}

Label Assembler::label() {
    targets_.emplace_back();
    return {targets_.size() - 1};
}

void Assembler::place(Label label) {
    Target& target = targets_[label.id];
    target.address = code_->words.size();
    unchecked_ = std::max(reachable_ ? unchecked_ : 0, target.unchecked);
    reachable_ = reachable_ || target.used;
}

const Image* Assembler::keep(Image&& image) {
    return code_->images.emplace_back(make_owned<Image>(store_.memory.clauses, std::move(image))).get();
}

void Assembler::set_frame_size(Slot size) {
    for (const std::size_t at : frame_sizes_) code_->words[at] = size;
    frame_sizes_.clear();
    largest_frame_ = std::max(largest_frame_, size);
}

Owned<Code> Assembler::finish() {
    place(failure());
    emit(Op::fail);
    Vector<CodeWord>& words = code_->words;
    code_->length = words.size();
    for (const auto& [at, label] : jumps_) words[at] = static_cast<CodeWord>(targets_[label.id].address - at);
    for (const auto& [at, constant] : constants_) {
        words[at] =
            static_cast<CodeWord>((words.size() - at) * sizeof(CodeWord)) | static_cast<CodeWord>(Source::constant);
        put(constant);
    }
    // A call steps over the whole frame at once. Nothing refers to an absolute place, so the check can go in front.
    if (largest_frame_ > stretch_bytes) {
        words.insert(words.begin(), {opcode(Op::reserve), largest_frame_, 0});
        code_->length += 3;
    }
    words.shrink_to_fit();
    return std::move(code_);
}

/// A call and a return each take fuel, and so end a stretch. Any other long stretch is ended here.
void Assembler::begin(Op op, std::size_t listed) {
    store_.fuel.burn(1 + listed);
    if (code_->words.size() > most_words) resource_error("clause_size");
    const bool follows_its_call = op == Op::catching || op == Op::delimiting;
    if (unchecked_ + listed > stretch_words && !follows_its_call && op != Op::reserve) {
        emit(Op::reserve, FrameSize(), static_cast<CodeWord>(listed > stretch_words ? listed : 0));
        unchecked_ = 0;
    }
    put(opcode(op));
}

void Assembler::put(CodeWord word) {
    code_->words.push_back(word);
    ++unchecked_;
}

void Assembler::put(Operand operand) {
    if (operand.kind == Source::constant) constants_.emplace_back(code_->words.size(), operand.constant);
    put(operand.slot | static_cast<CodeWord>(operand.kind));
}

void Assembler::put(Label label) {
    if (label.id != 0) jumps_.emplace_back(code_->words.size(), label);
    Target& target = targets_[label.id];
    target.used = true;
    target.unchecked = std::max(target.unchecked, unchecked_);
    put(CodeWord{0});
}

void Assembler::put(FrameSize /*unknown*/) {
    frame_sizes_.push_back(code_->words.size());
    put(CodeWord{0});
}

void Assembler::put(Cell cell) {
    if (cell.is_atom() || cell.is_functor() || cell.is_private()) code_->constants.push_back(cell);
    put_wide(cell.bits);
}

void Assembler::put(Case entry) {
    put(entry.key);
    put(entry.label);
}

void Assembler::put_wide(std::uint64_t bits) {
    for (const CodeWord half : std::bit_cast<std::array<CodeWord, 2>>(bits)) put(half);
}

}  // namespace cornet::detail
