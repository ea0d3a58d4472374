#include "code/disassembler.hpp"

namespace cornet::detail {

Cell disassemble(Store& store, const Code& code, const std::function<Cell(const Predicate&)>& describe) {
    const CodeWord* const start = code.words.data();
    const auto slot = [&](std::string_view name, CodeWord word) {
        return store.compound(name, {store.integer((word - slot_at(0)) / slot_size)});
    };
    const auto constant = [&](Cell cell) {
        return cell.is_functor() ? store.indicator(cell.as_functor()) : store.compound("c", {cell});
    };
    const auto address = [&](Op op, const CodeWord* operand) {
        if (op == Op::load) return store.compound("c", {*restore(store, *wide<const Image*>(operand))});
        if (op != Op::function) return Cell::none();
        const auto* function = wide<const Function*>(operand);
        return store.indicator(store.atom(function->name) / function->arity);
    };
    const auto show = [&](Op op, char kind, const CodeWord* operand) {
        switch (kind) {
        case 's':
            if (source_kind(*operand) == Source::constant) return constant(constant_of(operand));
            return slot(source_kind(*operand) == Source::fresh ? "new" : "s", *operand);
        case 'l':
            return *operand == 0 ? Cell::none() : store.compound("to", {store.integer(label_target(operand) - start)});
        case 'c': return constant(wide<Cell>(operand));
        case 'p': return describe(*wide<const Predicate*>(operand));
        case 'x': return address(op, operand);
        case 'n': return store.integer(*operand);
        case 'z': return Cell::none();
        default: return slot("s", *operand);
        }
    };

    ListBuilder listing(store);
    Vector<Cell> operands(&store.account);
    for (const CodeWord* p = start; p != start + code.length;) {
        const CodeWord* const here = p;
        operands.clear();
        p = for_each_operand(here, [&](char kind, const CodeWord* operand) {
            if (const Cell shown = show(op_at(here), kind, operand)) operands.push_back(shown);
        });
        const Atom name = store.atom(instruction_at(here).name);
        listing.add(store.compound(
            "-"_atom, {store.integer(here - start), operands.empty() ? name : store.compound(name, operands)}));
    }
    return listing.finish();
}

}  // namespace cornet::detail
