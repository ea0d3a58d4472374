#include "tabling/outline.hpp"

namespace cornet::detail {
namespace {

constexpr Cell hole = Cell::none();
constexpr int deepest = 5;

/// A term that is not a variable, as one cell and its arguments. `cells` is what it points to, if it does.
struct Node {
    Node(Cell term, const Cell* cells) : symbol(term) {
        if (term.is_box()) {
            symbol = Cell::of_integer(static_cast<std::int64_t>(hash_of_box(cells) >> 4));
        } else if (term.is_compound()) {
            symbol = term.is_list() ? Cell("."_atom / 2) : *cells++;
            arguments = {cells, symbol.as_functor().arity};
        }
    }

    static Node in(const Cell* image, Cell term) {
        return {term, term.is_pointer() ? image_target(image, term) : nullptr};
    }

    Cell symbol;
    std::span<const Cell> arguments;
};

std::span<const Cell> head_of(const Clause& clause, std::size_t arity) {
    return clause.image().subspan(clause.head_position(arity), arity);
}

/// Takes the symbols of as many terms from the front of `rest`.
bool match(std::span<const Cell>& rest, const Cell* image, std::span<const Cell> terms) {
    for (const Cell term : terms) {
        if (rest.empty()) return true;
        if (term.is_variable() || rest[0] == hole) {
            for (std::size_t open = 1; open > 0 && !rest.empty(); --open, rest = rest.subspan(1)) {
                if (rest[0].is_functor()) open += rest[0].as_functor().arity;
            }
            continue;
        }
        const Node node = Node::in(image, term);
        if (std::exchange(rest, rest.subspan(1))[0] != node.symbol || !match(rest, image, node.arguments)) return false;
    }
    return true;
}

}  // namespace

Outline Outline::of_call(std::span<const Cell> arguments) {
    Outline outline;
    outline.add_call(arguments, 0);
    return outline;
}

void Outline::add_call(std::span<const Cell> terms, int depth) {
    for (std::size_t i = 0; i < terms.size() && size_ < symbols_.size(); ++i) {
        const Cell term = terms[i].deref();
        if (term.is_variable() || depth == deepest) {
            holes_ |= Holes{1} << size_;
            symbols_[size_++] = hole;
            continue;
        }
        const Node node(term, term.is_pointer() ? term.address() : nullptr);
        symbols_[size_++] = node.symbol;
        if (!node.arguments.empty()) add_call(node.arguments, depth + 1);
    }
}

std::optional<Outline> Outline::of_clause(const Clause& clause, std::size_t arity, Holes holes) {
    Outline outline;
    outline.holes_ = holes;
    if (!outline.add_clause(clause.image().data(), head_of(clause, arity))) return std::nullopt;
    return outline;
}

bool Outline::add_clause(const Cell* image, std::span<const Cell> terms) {
    for (std::size_t i = 0; i < terms.size() && size_ < symbols_.size(); ++i) {
        if ((holes_ >> size_ & 1) != 0) {
            symbols_[size_++] = hole;
            continue;
        }
        if (terms[i].is_variable()) return false;
        const Node node = Node::in(image, terms[i]);
        symbols_[size_++] = node.symbol;
        if (!add_clause(image, node.arguments)) return false;
    }
    return true;
}

bool Outline::may_match(std::span<const Cell> symbols, const Clause& clause, std::size_t arity) {
    return match(symbols, clause.image().data(), head_of(clause, arity));
}

}  // namespace cornet::detail
