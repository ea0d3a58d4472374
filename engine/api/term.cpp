// The host's Term.
#include <charconv>
#include <cmath>
#include <ostream>
#include <set>

#include "api/one_term.hpp"
#include "api/scratch_store.hpp"
#include "base/fault.hpp"
#include "cornet/convert.hpp"
#include "syntax/writer.hpp"
#include "term/walk.hpp"

namespace cornet {
namespace {

using namespace detail::host;

Term text_term(Kind kind, std::string_view text) {
    auto block = std::make_shared<Block>();
    const Node node = block->text(kind, text);
    return Terms::make(node, std::move(block));
}

std::string_view checked(std::string_view text) {
    if (detail::is_utf8(text)) return text;
    constexpr std::size_t shown = 32;
    const auto bytes = std::span(reinterpret_cast<const unsigned char*>(text.data()), std::min(text.size(), shown));
    throw ConversionError("utf8", bytes);
}

Term integer_term(std::string_view digits) {
    std::int64_t value = 0;
    const bool fits = std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc();
    return fits ? Term(value) : text_term(Kind::integer, digits);
}

bool is_pair(const Node& node) { return node.kind == Kind::compound && node.count == 2 && node.text == "."; }
bool is_number(const Node& node) { return node.kind >= Kind::integer && node.kind <= Kind::floating; }

template <class T>
int order(const T& a, const T& b) {
    return a < b ? -1 : static_cast<int>(b < a);
}

/// By value, with NaN first, a float before an equal exact number, and -0.0 before 0.0.
int compare_numbers(const Node& a, const Node& b) {
    if (a.text.empty() && b.text.empty()) return order(a.integer, b.integer);
    const auto is_nan = [](const Node& node) { return node.kind == Kind::floating && std::isnan(node.floating); };
    if (is_nan(a) || is_nan(b)) return order(is_nan(b), is_nan(a));
    detail::Context context(scratch_memory);
    const auto by_value = compare(number_of(context, a), number_of(context, b));
    if (std::is_neq(by_value)) return std::is_lt(by_value) ? -1 : 1;
    if (a.kind != Kind::floating || b.kind != Kind::floating) return order(b.kind, a.kind);
    return order(std::signbit(b.floating), std::signbit(a.floating));
}

/// Compares all but the arguments.
int compare_nodes(const Node& a, const Node& b) {
    if (is_number(a) && is_number(b)) return compare_numbers(a, b);
    const auto rank = [](Kind kind) { return std::pair(kind == Kind::handle ? Kind::string : kind, kind); };
    if (a.kind != b.kind) return order(rank(a.kind), rank(b.kind));
    if (a.kind == Kind::handle && *a.object != *b.object) return order(*a.object, *b.object);
    if (a.kind == Kind::handle && a.text == b.text)
        return order(b.object->owner_before(*a.object), a.object->owner_before(*b.object));
    if (a.count != b.count) return order(a.count, b.count);
    return a.kind == Kind::variable ? order(a.arguments, b.arguments) : a.text.compare(b.text);
}

}  // namespace

Term Term::variable() {
    auto block = std::make_shared<Block>();
    const Node node = block->variable();
    return Terms::make(node, std::move(block));
}

Term Term::atom(Chars text) { return text_term(Kind::atom, checked(text)); }
Term Term::string(Chars text) { return text_term(Kind::string, checked(text)); }

Term Term::compound(Chars name, std::span<const Term> arguments) {
    auto block = std::make_shared<Block>();
    auto [node, argument] = block->compound(block->text(Kind::atom, checked(name)).text, arguments.size());
    for (const Term& each : arguments) *argument++ = block->adopt(each);
    return Terms::make(node, std::move(block));
}

Term Term::list(std::span<const Term> elements) {
    auto block = std::make_shared<Block>();
    Node list;
    Node* end = &list;
    for (const Term& element : elements) block->append(end) = block->adopt(element);
    return Terms::make(list, std::move(block));
}

Term Term::handle(Chars type, std::shared_ptr<void> object) {
    if (object == nullptr) throw UsageError("A null pointer was given for a handle of type " + std::string(type));
    auto block = std::make_shared<Block>();
    const Node node = block->handle(checked(type), std::move(object));
    return Terms::make(node, std::move(block));
}

std::shared_ptr<void> Term::object(Chars type) const {
    if (kind() != Kind::handle || node_.text != type) throw ConversionError(type, *this);
    return *node_.object;
}

Term Term::parse(Chars text) {
    // A large integer is kept as its digits, so there is no need to compute it.
    const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
    if (!digits.empty() && digits[0] != '0' && digits.find_first_not_of("0123456789") == std::string_view::npos)
        return integer_term(text);
    return with_store([&](detail::Store& store, const detail::Operators& operators) {
        const auto read = [&](std::string_view part) { return read_text(store, part, operators).or_throw(); };
        return Exporter(store)(read_one_term(store, text, read).term);
    });
}

Term Term::of_unsigned(std::uint64_t value) {
    if (std::in_range<std::int64_t>(value)) return static_cast<std::int64_t>(value);
    return text_term(Kind::integer, std::to_string(value));
}

Term Term::of_floating(double value) {
    Term term;
    term.node_.kind = Kind::floating;
    term.node_.floating = value;
    return term;
}

std::string_view Term::name() const {
    if (kind() < Kind::atom) throw ConversionError("callable", *this);
    return node_.text;
}

Term Term::operator[](std::size_t index) const {
    if (index >= arity()) throw UsageError("The term has no argument at index " + std::to_string(index));
    return Terms::make(node_.arguments[index], block_);
}

bool Term::is_list() const noexcept {
    const Node* slow = &node_;
    const Node* fast = &node_;
    for (bool step = false; is_pair(*fast); step = !step) {
        fast = &fast->arguments[1];
        if (step) slow = &slow->arguments[1];
        if (fast == slow) return false;
    }
    return fast->kind == Kind::atom && fast->text == "[]";
}

bool Term::is_cyclic() const {
    enum class State { on_path, finished };
    detail::WordMap<State> states(std::pmr::new_delete_resource());
    const auto key = [](const Node* node) { return reinterpret_cast<std::uintptr_t>(node->arguments); };
    std::vector<std::pair<const Node*, std::size_t>> path;
    for (const Node* next = &node_;;) {
        if (next->kind == Kind::compound) {
            const State* state = next->shared ? states.find(key(next)) : nullptr;
            if (state != nullptr && *state == State::on_path) return true;
            if (state == nullptr) path.emplace_back(next, 0);
            if (state == nullptr && next->shared) states.add(key(next), State::on_path);
        }
        for (; !path.empty() && path.back().second == path.back().first->count; path.pop_back()) {
            if (path.back().first->shared) *states.find(key(path.back().first)) = State::finished;
        }
        if (path.empty()) return false;
        next = &path.back().first->arguments[path.back().second++];
    }
}

std::vector<Term> Term::elements() const {
    if (!is_list()) throw ConversionError("list", *this);
    std::vector<Term> elements;
    for (const Node* rest = &node_; is_pair(*rest); rest = &rest->arguments[1]) {
        elements.push_back(Terms::make(rest->arguments[0], block_));
    }
    return elements;
}

Term Term::numerator() const {
    if (kind() == Kind::integer) return *this;
    if (kind() != Kind::rational) throw ConversionError("rational", *this);
    return integer_term(node_.text.substr(0, node_.text.find('r')));
}

Term Term::denominator() const {
    if (kind() == Kind::integer) return 1;
    if (kind() != Kind::rational) throw ConversionError("rational", *this);
    return integer_term(node_.text.substr(node_.text.find('r') + 1));
}

std::uint64_t Term::to_unsigned() const {
    if (kind() != Kind::integer) throw ConversionError("integer", *this);
    if (is_int64() && node_.integer >= 0) return static_cast<std::uint64_t>(node_.integer);
    std::uint64_t value = 0;
    if (std::from_chars(node_.text.data(), node_.text.data() + node_.text.size(), value).ec == std::errc())
        return value;
    throw ConversionError("uint64", *this);
}

double Term::to_floating() const {
    if (kind() == Kind::floating) return node_.floating;
    if (!is_number(node_)) throw ConversionError("number", *this);
    try {
        detail::Context context(scratch_memory);
        return number_of(context, node_).to_float();
    } catch (const detail::Fault&) {
        throw ConversionError("float", *this);
    }
}

std::string_view Term::to_text() const {
    if (kind() != Kind::atom && kind() != Kind::string) throw ConversionError("text", *this);
    return node_.text;
}

std::string Term::to_string() const {
    if (kind() == Kind::integer) return is_int64() ? std::to_string(node_.integer) : std::string(node_.text);
    return with_store([&](detail::Store& store, const detail::Operators& operators) {
        const detail::Cell term = Importer(store)(*this);
        std::vector<detail::VariableName> names;
        for (const detail::Cell variable : variables_of(store, term)) {
            names.push_back({store.atom("_" + std::to_string(names.size() + 1)), variable});
        }
        detail::String text(&store.account);
        write_term(store, text, term, operators, {.quoted = true, .variable_names = names});
        return std::string(text);
    });
}

int Term::compare(const Term& other) const {
    if (arity() == 0) return compare_nodes(node_, other.node_);
    std::set<std::pair<const Node*, const Node*>> compared;  // taken to be equal when they are met again
    std::vector<std::pair<const Node*, const Node*>> pending{{&node_, &other.node_}};
    while (!pending.empty()) {
        const auto [a, b] = pending.back();
        pending.pop_back();
        if (const int difference = compare_nodes(*a, *b)) return difference;
        if (a->kind != Kind::compound || a->arguments == b->arguments) continue;
        if ((a->shared || b->shared) && !compared.emplace(a->arguments, b->arguments).second) continue;
        for (std::size_t i = a->count; i-- > 0;) pending.emplace_back(&a->arguments[i], &b->arguments[i]);
    }
    return 0;
}

std::ostream& Term::print(std::ostream& out) const { return out << to_string(); }

}  // namespace cornet
