#include "api/terms.hpp"

#include <algorithm>

#include "machine/machine.hpp"
#include "term/error.hpp"

namespace cornet::detail::host {
namespace {

/// To the engine this is a big integer, since its negation is.
constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min();

std::uint64_t identity(const Node& node) { return reinterpret_cast<std::uintptr_t>(node.arguments); }

Number signed_integer(Context& context, std::string_view digits) {
    const bool negative = digits.starts_with('-');
    const Number size = parse_integer(context, digits.substr(negative ? 1 : 0), 10);
    return negative ? negate(size) : size;
}

}  // namespace

/// Takes over the parts of the parts that die with it, so that a long chain of blocks needs no recursion.
Block::~Block() {
    while (!parts_.empty()) {
        const std::shared_ptr<Block> part = std::move(parts_.back());
        parts_.pop_back();
        if (part.use_count() > 1) continue;
        std::ranges::move(part->parts_, std::back_inserter(parts_));
        part->parts_.clear();
    }
}

Node Block::text(Kind kind, std::string_view text) {
    auto* const kept = static_cast<char*>(allocate(text.size() + 1, 1));
    *std::ranges::copy(text, kept).out = '\0';
    Node node;
    node.kind = kind;
    node.text = {kept, text.size()};
    return node;
}

Node Block::variable() {
    Node node;
    node.kind = Kind::variable;
    node.count = variable_count_++;
    node.arguments = static_cast<const Node*>(allocate(1, alignof(Node)));
    return node;
}

Node Block::handle(std::string_view type, std::shared_ptr<void> object) {
    Node node = text(Kind::handle, type);
    node.object = &objects_.emplace_front(std::move(object));
    return node;
}

std::pair<Node, Node*> Block::compound(std::string_view name, std::size_t arity) {
    auto* const arguments = static_cast<Node*>(allocate(std::max<std::size_t>(arity * sizeof(Node), 1), alignof(Node)));
    std::uninitialized_default_construct_n(arguments, arity);
    Node node;
    node.kind = Kind::compound;
    node.count = static_cast<std::uint32_t>(arity);
    node.text = name;
    node.arguments = arguments;
    return {node, arguments};
}

Node Block::adopt(const Term& term) {
    constexpr std::size_t short_text = 64;
    Node node = Terms::node(term);
    const std::shared_ptr<Block>& owner = Terms::block(term);
    if (owner == nullptr) return node;
    if (node.kind == Kind::atom && node.text.size() < short_text && !is_handle(node)) return text(node.kind, node.text);
    if (parts_.empty() || parts_.back() != owner) parts_.push_back(owner);
    node.shared = true;
    return node;
}

Number number_of(Context& context, const Node& node) {
    if (node.kind == Kind::floating) return Number::of_float(node.floating);
    if (node.text.empty())
        return node.integer == lowest ? signed_integer(context, std::to_string(lowest)) : node.integer;
    if (node.kind == Kind::integer) return signed_integer(context, node.text);
    const std::size_t bar = node.text.find('r');
    return ratio(context, signed_integer(context, node.text.substr(0, bar)),
                 signed_integer(context, node.text.substr(bar + 1)));
}

Term Exporter::copy(Cell cell) {
    if (cell.is_float()) return Terms::make(translate(cell), nullptr);
    if (block_ == nullptr) block_ = std::make_shared<Block>();
    if (cell.is_atom()) return Terms::make(block_->text(Kind::atom, store_.atoms.name(cell.as_atom())), block_);
    if (walk_ == nullptr) walk_ = std::make_unique<Walk>();
    Node& root = *block_->compound({}, 1).second;
    place(cell, root);
    while (!walk_->unfinished.empty()) {
        auto [compound, argument] = walk_->unfinished.back();
        walk_->unfinished.pop_back();
        store_.fuel.burn(4 * std::size_t{compound.arity()});
        for (const Cell each : compound.arguments()) place(each.deref(), *argument++);
    }
    return Terms::make(root, block_);
}

void Exporter::place(Cell cell, Node& node) {
    if (cell.is_small_integer() || cell.is_float()) {
        node = translate(cell);
    } else if (!cell.is_compound()) {
        const Node* known = walk_->known.find(cell.bits);
        node = known != nullptr ? *known : walk_->known.add(cell.bits, translate(cell));
    } else if (Node** first = walk_->first_places.find(cell.bits)) {
        (*first)->shared = true;
        node = **first;
    } else {
        const auto [made, arguments] = block_->compound(name(cell.functor().name), cell.arity());
        node = made;
        walk_->first_places.add(cell.bits, &node);
        walk_->unfinished.emplace_back(cell, arguments);
    }
}

std::string_view Exporter::name(Atom atom) {
    Node node;
    place(atom, node);
    return node.text;
}

Node Exporter::translate(Cell cell) {
    if (cell.is_small_integer()) return Terms::node(Terms::integer(cell.as_integer()));
    if (cell.is_atom()) return block_->text(Kind::atom, store_.atoms.name(cell.as_atom()));
    if (cell.is_string()) return block_->text(Kind::string, string_of(cell).view());
    if (cell.is_handle(Handle::object)) return block_->handle(type_of_handle(store_, cell), store_.atoms.object(cell));
    if (cell.is_handle()) {
        Node node = block_->text(Kind::atom, spell_handle(store_, cell));
        node.integer = static_cast<std::int64_t>(cell.bits);
        return node;
    }
    if (cell.is_private()) return block_->text(Kind::atom, "<code>");
    if (cell.is_variable()) {
        met_attributes_ = met_attributes_ || cell.is_attributed();
        return block_->variable();
    }
    const Number number = detail::number_of(cell);
    if (number.is_small_integer()) return Terms::node(Terms::integer(number.integer()));
    if (number.is_float()) {
        Node node;
        node.kind = Kind::floating;
        node.floating = number.real();
        return node;
    }
    String digits(&store_.account);
    append_number(store_, digits, number);
    if (std::string_view(digits) == std::to_string(lowest)) return Terms::node(Terms::integer(lowest));
    return block_->text(number.is_integer() ? Kind::integer : Kind::rational, digits);
}

Importer::Walk& Importer::walk() {
    if (walk_ == nullptr) walk_ = std::make_unique<Walk>(Walk{WordMap<Cell>(&store_.account)});
    return *walk_;
}

Cell Importer::copy(const Node& root) {
    if (root.kind != Kind::compound) return translate(root);
    const Cell whole = compound(root);
    while (!walk().unfinished.empty()) {
        auto [argument, made] = walk().unfinished.back();
        walk().unfinished.pop_back();
        for (Cell& each : made.arguments()) each = translate(*argument++);
    }
    return whole;
}

Cell Importer::translate(const Node& node) {
    switch (node.kind) {
    case Kind::atom: return is_handle(node) ? Cell(static_cast<std::uint64_t>(node.integer)) : store_.atom(node.text);
    case Kind::string: return store_.string(node.text);
    case Kind::compound: return compound(node);
    case Kind::handle: return store_.atoms.handle_for(node.text, *node.object);
    case Kind::variable: {
        ++occurrences_;
        if (!variables_.empty()) return variables_[node.count];
        const Cell* known = walk().known.find(identity(node));
        return known != nullptr ? *known : walk().known.add(identity(node), store_.variable());
    }
    default: return store_.number(number_of(store_, node));
    }
}

Cell Importer::compound(const Node& node) {
    if (const Cell* known = node.shared ? walk().known.find(identity(node)) : nullptr) {
        ++occurrences_;  // since it may hold one
        return *known;
    }
    const Cell made = store_.compound(node.text == "." ? "."_atom : store_.atom(node.text), node.count);
    if (node.shared) walk().known.add(identity(node), made);
    walk().unfinished.emplace_back(node.arguments, made);
    return made;
}

void rethrow_for_host(Store& store) {
    using Resource = BudgetError::Resource;
    try {
        throw;
    } catch (const Fault& fault) {
        if (fault.kind == Fault::Kind::stop) throw StopError();
        if (fault.is_limit())
            throw BudgetError(fault.kind == Fault::Kind::time ? Resource::time : Resource::inferences);
        if (fault.kind == Fault::Kind::memory) {
            const std::string cause = Shortage{store.memory.largest_use(), fault.amount, nullptr}.describe();
            throw BudgetError(Resource::memory,
                              Error(BudgetError(Resource::memory).term(), std::string(spent_memory) + cause));
        }
        Term formal;
        try {
            const Memory::Overdraft room_for_the_error(store.memory);
            formal = Exporter(store)(formal_of(store, fault));
        } catch (const Fault&) {
            rethrow_for_host(store);
        }
        throw Error(Term::compound("error", {formal, Term::variable()}));
    }
}

}  // namespace cornet::detail::host
