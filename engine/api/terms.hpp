// The inside of the host's Term, and its way to and from an engine's heap.
//
// A Term is one node and a share in the block that holds whatever the node points to. A term that leaves an engine
// is one block, however deep or cyclic it is. One that the host builds is a new block that keeps those of its parts.
#pragma once

#include <forward_list>
#include <memory_resource>

#include "cornet/error.hpp"
#include "term/store.hpp"

namespace cornet::detail::host {

/// The way in to Term's private parts.
class Terms {
public:
    using Node = Term::Node;

    static const Node& node(const Term& term) { return term.node_; }
    static const std::shared_ptr<Block>& block(const Term& term) { return term.block_; }
    static Term make(const Node& node, std::shared_ptr<Block> block) {
        Term term;
        term.node_ = node;
        term.block_ = std::move(block);
        return term;
    }
    static Term integer(std::int64_t value) { return Term(value, Term::Kind::integer); }
    static void set_integer(Term& empty, std::int64_t value) { new (&empty) Term(value, Term::Kind::integer); }
};

using Node = Terms::Node;
using Kind = Term::Kind;

/// To the host, a handle of the engine's own is an atom that spells it. Only such an atom has a number as well, and
/// goes back as a handle.
inline bool is_handle(const Node& atom) { return atom.integer != 0; }

class Block {
public:
    Block() = default;
    ~Block();
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;

    Node text(Kind kind, std::string_view text);
    Node variable();
    Node handle(std::string_view type, std::shared_ptr<void> object);

    /// A compound node, and its arguments to fill in. The name must outlive the block.
    std::pair<Node, Node*> compound(std::string_view name, std::size_t arity);

    /// Puts a list cell at the end of a list, moves `end` on, and gives the element to fill in.
    Node& append(Node*& end) {
        const auto [pair, parts] = compound(".", 2);
        *std::exchange(end, &parts[1]) = pair;
        return parts[0];
    }

    /// A term's node, made valid for as long as this block.
    Node adopt(const Term& term);

    [[nodiscard]] std::size_t variable_count() const { return variable_count_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    void* allocate(std::size_t bytes, std::size_t alignment) {
        bytes_ += bytes;
        return memory_.allocate(bytes, alignment);
    }

    std::array<std::byte, 96> first_bytes_;
    std::pmr::monotonic_buffer_resource memory_{first_bytes_.data(), first_bytes_.size(),
                                                std::pmr::new_delete_resource()};
    std::vector<std::shared_ptr<Block>> parts_;
    std::forward_list<std::shared_ptr<void>> objects_;
    std::size_t bytes_ = 0;
    std::uint32_t variable_count_ = 0;
};

/// The value of a node that is a number.
Number number_of(Context& context, const Node& node);

/// Copies terms off a heap. Those that one exporter copies share their variables.
class Exporter {
public:
    explicit Exporter(Store& store) : store_(store) {}

    Term operator()(Cell cell) {
        cell = cell.deref();
        return cell.is_small_integer() ? Terms::integer(cell.as_integer()) : copy(cell);
    }

    /// The same into a new Term, which spares an integer a copy that the processor stalls on.
    void operator()(Cell cell, Term& empty) {
        cell = cell.deref();
        if (cell.is_small_integer()) return Terms::set_integer(empty, cell.as_integer());
        empty = copy(cell);
    }

    [[nodiscard]] bool met_attributes() const { return met_attributes_; }
    [[nodiscard]] std::size_t bytes() const { return block_ != nullptr ? block_->bytes() : 0; }

private:
    Term copy(Cell cell);
    void place(Cell cell, Node& node);
    Node translate(Cell cell);
    std::string_view name(Atom atom);

    /// Made when first needed, so that numbers and atoms pay nothing for it.
    struct Walk {
        WordMap<Node> known{std::pmr::new_delete_resource()};
        WordMap<Node*> first_places{std::pmr::new_delete_resource()};  ///< of the compound terms
        std::vector<std::pair<Cell, Node*>> unfinished;
    };

    Store& store_;
    std::shared_ptr<Block> block_;
    std::unique_ptr<Walk> walk_;
    bool met_attributes_ = false;
};

/// Copies terms onto a heap. Those that one importer copies share their variables.
class Importer {
public:
    /// If there are `variables`, they stand for the variables of the one block that is imported, by number.
    explicit Importer(Store& store, std::span<const Cell> variables = {}) : store_(store), variables_(variables) {}

    Cell operator()(const Term& term) { return (*this)(Terms::node(term)); }
    Cell operator()(const Node& node) {
        if (node.kind == Kind::variable && !variables_.empty()) return variables_[node.count];
        const bool is_small = node.kind == Kind::integer && node.text.empty() && Cell::fits(node.integer);
        return is_small ? Cell::of_integer(node.integer) : copy(node);
    }

    /// How many times it has met a variable.
    [[nodiscard]] std::size_t occurrences() const { return occurrences_; }

private:
    Cell copy(const Node& root);
    Cell translate(const Node& node);
    Cell compound(const Node& node);

    struct Walk {
        WordMap<Cell> known;
        std::vector<std::pair<const Node*, Cell>> unfinished = {};
    };
    Walk& walk();

    Store& store_;
    std::span<const Cell> variables_;
    std::unique_ptr<Walk> walk_;
    std::size_t occurrences_ = 0;
};

constexpr std::string_view spent_memory = "Out of memory: the memory budget is spent: ";

/// Called in a handler: throws the host's form of what the engine has thrown, or else the same again.
[[noreturn]] void rethrow_for_host(Store& store);

}  // namespace cornet::detail::host
