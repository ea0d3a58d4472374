#include "term/store.hpp"

#include <algorithm>

namespace cornet::detail {

Store::Store(std::size_t memory_limit)
    : Context(memory_limit),
      stacks(Stacks::first(memory)),
      atoms(memory.atoms),
      woken(&account),
      remembered(&account),
      pending(&account),
      marked(&account),
      scratch(&account),
      functions(&account) {
    top = boundary = old_top = pinned = floor = heap_begin();
    trail_top = stacks->trail.begin<Cell>();
    note_paid_ends();
    fuel.stride = stacks->shape().stride();
}

/// Whatever builds a large term is charged for it here.
void Store::make_room(std::size_t cells) {
    if (cells > largest_size / sizeof(Cell)) out_of_memory(largest_size);
    if (static_cast<std::ptrdiff_t>(cells) > heap_limit_ - top) {
        fuel.expire();  // so that the next call considers collecting
        if (is_checked) memory.require(0);
        stacks->heap.extend(top, cells * sizeof(Cell));
        note_paid_ends();
        heap_limit_ = std::max(heap_limit_, top + cells);
    }
    fuel.owe(cells * sizeof(Cell) / Fuel::bytes_per_unit);
}

Fault Store::take_refusal() {
    Fault taken = std::move(refusal.value());  // NOLINT(bugprone-unchecked-optional-access)
    refusal.reset();
    return taken;
}

void Store::grow_trail() {
    stacks->trail.extend(trail_top, 2 * sizeof(Cell));
    note_paid_ends();
}

Cell Store::box(Box kind, std::size_t words) {
    Cell* header = allocate(1 + words);
    *header = Cell::of_header(kind, words);
    return {Tag::box, header};
}

Cell Store::string(std::string_view text) {
    const Cell cell = box(Box::string, Text::words_for(text));
    Text::pack(text, cell.payload());
    return cell;
}

Cell Store::real(double value) {
    if (const Cell small = Cell::of_float(value); small.is_small_float()) return small;
    const Cell cell = box(Box::real, 1);
    cell.payload()[0] = std::bit_cast<std::uint64_t>(value);
    return cell;
}

Cell Store::number(const Number& value) {
    if (value.is_small_integer() && Cell::fits(value.integer())) return Cell::of_integer(value.integer());
    if (value.is_float()) return real(value.real());
    if (value.kind() == Number::Kind::fraction && Cell::fits(value.fraction())) {
        return Cell::of_fraction(value.fraction());
    }
    CORNET_ASSERT(!value.is_error());
    const Cell cell = box(value.is_integer() ? Box::integer : Box::rational, value.packed_size());
    value.pack(cell.payload());
    return cell;
}

Number number_of(Cell cell) {
    if (cell.is_small_integer()) return cell.as_integer();
    if (cell.is_small_float()) return Number::of_float(cell.as_float());
    if (cell.is_small_rational()) return Number(cell.as_fraction());
    if (cell.is_box(Box::real)) return Number::of_float(std::bit_cast<double>(cell.payload()[0]));
    return Number::unpack(cell.payload());
}

int compare_integers(Cell a, Cell b) {
    const auto order = [](auto x, auto y) { return static_cast<int>(x > y) - static_cast<int>(x < y); };
    if (!a.is_box() && !b.is_box()) return order(a.as_integer(), b.as_integer());
    // A box is larger in size than any small integer, and starts with its count of words, negated if it is negative.
    const auto length = [](Cell cell) { return cell.is_box() ? static_cast<std::int64_t>(cell.payload()[0]) : 0; };
    if (length(a) != length(b)) return order(length(a), length(b));
    std::size_t i = a.payload().size() - 1;
    while (i > 1 && a.payload()[i] == b.payload()[i]) --i;
    return order(a.payload()[i], b.payload()[i]) * (length(a) < 0 ? -1 : 1);
}

std::string_view type_of_handle(const Store& store, Cell handle) {
    if (handle.is_handle(Handle::object)) return store.atoms.name(Atoms::entry_of(handle));
    return handle_names.at(static_cast<std::size_t>(handle.handle_kind()));
}

std::string spell_handle(const Store& store, Cell handle) {
    return "<" + std::string(type_of_handle(store, handle)) + ">(" + std::to_string(handle.handle_number()) + ")";
}

bool same_box(Fuel& fuel, Cell a, Cell b) {
    if (*a.address() != *b.address()) return false;
    fuel.burn_bytes(a.payload().size_bytes());
    return std::ranges::equal(a.payload(), b.payload());
}

Cell Store::compound(Atom name, std::size_t arity) {
    const Cell term = blank_compound(name, arity);
    for (Cell& argument : std::span(top - arity, arity)) argument = Cell(Tag::reference, &argument);
    return term;
}

Cell Store::fresh_list(std::size_t length, Cell tail) {
    if (length == 0) return tail;
    Cell* const cells = allocate(2 * length);
    for (Cell* pair = cells; pair != cells + 2 * length; pair += 2) {
        pair[0] = Cell(Tag::reference, pair);
        pair[1] = Cell(Tag::list, pair + 2);
    }
    cells[2 * length - 1] = tail;
    return {Tag::list, cells};
}

Cell Store::list(std::span<const Cell> items, Cell tail) {
    fuel.owe(items.size());
    const Cell list = fresh_list(items.size(), tail);
    for (std::size_t i = 0; i < items.size(); ++i) list.address()[2 * i] = items[i];
    return list;
}

void Store::bind(Cell variable, Cell value) {
    if (value.is_variable() && !yields(variable, value)) std::swap(variable, value);
    if (!variable.is_attributed()) return bind_plain(variable, value);
    trail_value(variable.address());  // always, since undoing it is what cancels the wake-up
    woken.push_back(variable);
    *variable.address() = value;
}

void Store::trail_value(Cell* cell) {
    if (trail_top + 2 > trail_limit_) grow_trail();
    *trail_top++ = *cell;
    *trail_top++ = Cell(Tag::attributed, cell);
}

void Store::assign(Cell* cell, Cell value) {
    if (cell < boundary) trail_value(cell);
    *cell = value;
}

void Store::assign_forever(Cell* cell, Cell value) {
    if (value.is_pointer()) {
        if (cell < old_top && (remembered.empty() || remembered.back() != cell)) remembered.push_back(cell);
        pin_heap();
    }
    *cell = value;
}

Cell* Store::attributes(Cell variable) {
    if (variable.is_attributed()) return variable.address() + 1;
    Cell* cells = allocate(2);
    cells[0] = Cell(Tag::attributed, cells);
    cells[1] = nil;
    bind_plain(variable, cells[0]);
    return cells + 1;
}

}  // namespace cornet::detail
