#include "syntax/operators.hpp"

#include <algorithm>

namespace cornet::detail {
namespace {

using enum Operator::Type;

struct Row {
    int priority;
    Operator::Type type;
    std::string_view names;  ///< separated by spaces
};

constexpr auto common_rows = std::to_array<Row>({
    {1200, xfx, ":- -->"},
    {1200, fx, ":- ?-"},
    {1100, xfy, ";"},
    {1050, xfy, "->"},
    {1000, xfy, ","},
    {900, fy, "\\+"},
    {700, xfx, R"(= \= == \== @< @> @=< @>= =.. is =:= =\= < > =< >=)"},
    {600, xfy, ":"},
    {500, yfx, R"(+ - /\ \/)"},
    {400, yfx, "* / // rem mod div << >>"},
    {200, xfx, "**"},
    {200, xfy, "^"},
    {200, fy, "- + \\"},
});

constexpr auto dialect_rows = std::to_array<Row>({
    {1200, xfx, "=>"},
    {1150, fx, "dynamic discontiguous initialization meta_predicate module_transparent multifile public table"},
    {1150, fx, "thread_local volatile"},
    {1105, xfy, "|"},
    {1050, xfy, "*->"},
    {900, fy, "tnot"},
    {800, xfx, ":="},
    {700, xfx, R"(=@= \=@= as :< >:<)"},
    {400, yfx, "rdiv xor"},
    {1, fx, "$"},
});

constexpr auto constraint_rows = std::to_array<Row>({
    {760, yfx, "#<==>"},
    {750, xfy, "#==>"},
    {750, yfx, "#<=="},
    {740, yfx, R"(#\/)"},
    {730, yfx, R"(#\)"},
    {720, yfx, R"(#/\)"},
    {710, fy, R"(#\)"},
    {700, xfx, R"(#= #\= #< #> #=< #>= in ins in_set)"},
    {450, xfx, ".."},
});

template <class Define>
void for_each_operator(Store& store, std::span<const Row> rows, Define define) {
    for (const Row& row : rows) {
        for (std::size_t start = 0, end = 0; start < row.names.size(); start = end + 1) {
            end = std::min(row.names.find(' ', start), row.names.size());
            define(row.priority, row.type, store.atom(row.names.substr(start, end - start)));
        }
    }
}

}  // namespace

Operators::Operators(Store& store, const Operators* parent)
    : store_(store), parent_(parent), table_(&store.memory.clauses), conversions_(&store.account) {}

void Operators::add_defaults(bool iso) {
    const auto add = [this](int priority, Operator::Type type, Atom name) { define(priority, type, name); };
    for_each_operator(store_, common_rows, add);
    if (!iso) for_each_operator(store_, dialect_rows, add);
}

Operators Operators::with_constraints() const {
    Operators more(store_, this);
    more.is_loan_ = true;
    if (store_.flags.iso) return more;
    for_each_operator(store_, constraint_rows, [&](int priority, Operator::Type type, Atom name) {
        if (!is_operator(name)) more.define(priority, type, name);
    });
    return more;
}

void Operators::define(int priority, Operator::Type type, Atom name) {
    const Operator op{priority, type};
    const std::uint64_t place = key(store_.atoms.pin(name), op.fixity());
    // A large table doubles in one step, which must not take the room that is kept for reloading.
    constexpr std::size_t large = 1024;
    constexpr std::size_t growth_per_entry = 48;
    if (table_.size() >= large && table_.find(place) == nullptr) {
        store_.memory.require(table_.size() * growth_per_entry, Memory::Line::lasting);
    }
    table_.reserve_one();
    table_.erase(place);
    table_.add(place, op);
    filter_.set(name.index % filter_size);
}

Operator Operators::look_up(Atom name, Fixity fixity) const {
    for (const Operators* table = this; table != nullptr; table = table->parent_) {
        if (const Operator* op = table->table_.find(key(name, fixity))) return *op;
    }
    return {};
}

bool Operators::is_operator(Atom name) const {
    if (is_loan_) return parent_->is_operator(name);
    return may_be_operator(name) &&
           (look_up(name, Fixity::infix) || look_up(name, Fixity::prefix) || look_up(name, Fixity::postfix));
}

Vector<Atom> Operators::names() const {
    Vector<Atom> names(&store_.account);
    for (const Operators* table = this; table != nullptr; table = table->parent_) {
        table->table_.for_each([&](std::uint64_t place, Operator) { names.push_back(Cell(place).as_atom()); });
    }
    std::ranges::sort(names, {}, &Atom::index);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

const Operators::Conversions& Operators::conversions() const {
    const Operators* table = this;
    while (table->conversions_.empty() && table->parent_ != nullptr) table = table->parent_;
    return table->conversions_;
}

void Operators::convert(char32_t from, char32_t to) {
    conversions_[from] = to;
    if (from == to) conversions_.erase(from);
}

}  // namespace cornet::detail
