// The store is where an engine's terms live: the atom table, the heap, and the trail that undoes changes to the heap.
// The heap never moves while a builtin runs, so a builtin may hold cells and pointers while it allocates.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "base/bits.hpp"
#include "base/stacks.hpp"
#include "number/number.hpp"
#include "term/atoms.hpp"

namespace cornet::detail {

/// Where a fiber's heap and trail stand. The store has those of the running fiber.
///
/// An entry on the trail is a reference to a cell that was a plain variable, or a cell's old value followed by its
/// address with Tag::attributed.
struct HeapRegisters {
    Cell* top = nullptr;       ///< the first free heap cell
    Cell* boundary = nullptr;  ///< changes below are trailed: the floor, or the heap top of the newest choice point
    Cell* old_top = nullptr;   ///< cells below have survived a collection
    Cell* pinned = nullptr;    ///< backtracking frees nothing below
    Cell* floor = nullptr;     ///< the higher of old_top and pinned
    Cell* trail_top = nullptr;
};

class Store : public HeapRegisters, public Context {
public:
    explicit Store(std::size_t memory_limit);

    // Building terms.

    /// Room on the heap, or else runs out of memory. The caller must fill it before anything else can fail: a heap is
    /// always a sequence of whole cells and boxes.
    Cell* allocate(std::size_t cells) {
        constexpr std::size_t few = 64;
        if (cells > few || static_cast<std::ptrdiff_t>(cells) > heap_limit_ - top) make_room(cells);
        return std::exchange(top, top + cells);
    }

    Cell variable() {
        Cell* cell = allocate(1);
        return *cell = Cell(Tag::reference, cell);
    }
    Atom atom(std::string_view name) {
        fuel.owe(name.size() / Fuel::bytes_per_unit);
        return atoms.intern(name);
    }
    /// The atom that the engine's own text means by a name.
    Atom own_atom(std::string_view name) { return atoms.intern(name, is_internal_spelling(name)); }
    Cell string(std::string_view text);
    Cell number(const Number& value);
    Cell real(double value);
    Cell box(Box kind, std::size_t words);  ///< whose payload is yet to be written
    template <std::integral T>
    Cell integer(T value) {
        const auto wide = static_cast<std::int64_t>(value);
        return Cell::fits(wide) ? Cell::of_integer(wide) : number(wide);
    }

    /// A compound term whose arguments are new variables. '.'/2 gives a list cell.
    Cell compound(Atom name, std::size_t arity);
    [[gnu::always_inline]] Cell compound(Atom name, std::span<const Cell> arguments) {
        const Cell term = blank_compound(name, arguments.size());
        for (Cell* next = top - arguments.size(); const Cell argument : arguments) *next++ = argument;
        return term;
    }
    Cell compound(Atom name, std::initializer_list<Cell> arguments) { return compound(name, std::span(arguments)); }
    Cell compound(std::string_view name, std::initializer_list<Cell> arguments) {
        return compound(atom(name), arguments);
    }
    Cell list(std::span<const Cell> items, Cell tail = nil);
    /// A list of new variables, whose pairs of cells follow each other.
    Cell fresh_list(std::size_t length, Cell tail = nil);
    /// Name/Arity.
    Cell indicator(Functor functor) { return compound("/"_atom, {functor.name, integer(functor.arity)}); }

    // Changing terms.

    /// Unifies two terms, cyclic ones too. Attributed variables that it binds are noted in `woken`.
    bool unify(Cell a, Cell b) {
        // Most often, a builtin is giving its result to an argument that is a new variable.
        const bool is_output = a.has_tag(Tag::reference) && !b.is_variable() && *a.address(Tag::reference) == a;
        if (!is_output || flags.occurs_check != OccursCheck::none) return unify_terms(a, b);
        bind_plain(a, b);
        return true;
    }
    bool unify_terms(Cell a, Cell b);

    /// The same with the occurs check, whatever the flag says.
    bool unify_finitely(Cell a, Cell b, OccursCheck check);

    /// Binds an unbound variable to a dereferenced term other than itself.
    void bind(Cell variable, Cell value);

    /// The variable of two that is bound to the other: a plain one before an attributed one, and else the younger.
    [[gnu::always_inline]] static bool yields(Cell variable, Cell other) {
        return variable.tag() == other.tag() ? variable.bits > other.bits : other.is_attributed();
    }

    /// Binds an unbound variable without attributes.
    [[gnu::always_inline]] void bind_plain(Cell variable, Cell value) {
        if (trail_top >= trail_limit_) [[unlikely]] {
            grow_trail();
        }
        bind_in_slack(variable, value);
    }

    /// The same for instructions, which need not check the room on the trail: see base/stacks.hpp.
    [[gnu::always_inline]] void bind_in_slack(Cell variable, Cell value) {
        Cell* cell = variable.address(Tag::reference);
        *cell = value;
        if (cell < boundary) *trail_top++ = variable;
    }

    /// Overwrites a heap cell until backtracking.
    void assign(Cell* cell, Cell value);

    /// Overwrites a heap cell for good. Backtracking then keeps the heap as it stands.
    void assign_forever(Cell* cell, Cell value);

    /// Stops backtracking from freeing anything that is now on the heap.
    void pin_heap() { boundary = floor = pinned = top; }

    /// The cell that holds the attributes of an unbound variable, as att(Module, Value, More) or []. A plain variable
    /// is first bound to a new attributed one.
    Cell* attributes(Cell variable);

    /// Undoes the changes recorded above `mark`.
    [[gnu::always_inline]] void undo(const Cell* mark) {
        Cell* entry = trail_top;
        while (entry != mark) {
            const Cell changed = *--entry;
            if (changed.has_tag(Tag::reference)) [[likely]] {
                *changed.address(Tag::reference) = changed;
            } else {
                *changed.address() = *--entry;
                woken.clear();
            }
        }
        trail_top = entry;
    }

    /// Undoes, when it goes out of scope, all changes made since it was constructed.
    class Trial {
    public:
        explicit Trial(Store& store)
            : store_(store), mark_(store.trail_top), boundary_(std::exchange(store.boundary, store.top)) {}
        ~Trial() {
            store_.undo(mark_);
            store_.boundary = boundary_;
        }
        Trial(const Trial&) = delete;
        Trial& operator=(const Trial&) = delete;

        [[nodiscard]] std::span<const Cell> trail() const { return {mark_, store_.trail_top}; }

    private:
        Store& store_;
        Cell* mark_;
        Cell* boundary_;
    };

    /// Throws if the fiber is rehearsing. To be called before anything that would outlast it: The ball is the internal
    /// atom `ball`, which is '$change' for adding or removing clauses, and '$effect' for all else.
    void require_effects(const char* ball = "$effect") const {
        if (rehearsal != 0) throw_fault(Fault::Kind::effect, ball);
    }

    /// To be called after the stacks, or what is paid of them, have changed.
    void note_paid_ends() {
        heap_limit_ = is_checked && memory.refusal_in > 0 ? top : stacks->heap.paid_end<Cell>();
        trail_limit_ = stacks->trail.paid_end<Cell>();
    }

    [[nodiscard]] Cell* heap_begin() const { return stacks->heap.begin<Cell>(); }
    [[nodiscard]] std::size_t heap_size() const { return static_cast<std::size_t>(top - heap_begin()); }

    std::unique_ptr<Stacks> stacks;
    Atoms atoms;

    /// Zero unless the running fiber is rehearsing, that is, running a goal again only to see what it does. It may
    /// then have no effects. This is the id of the first stream that it opened, which are the only ones it may use.
    std::int64_t rehearsal = 0;

    /// The error for which something is returning a Refusal: see term/error.hpp.
    std::optional<Fault> refusal;
    Fault take_refusal();

    Vector<Cell> woken;        ///< attributed variables that are bound and whose hooks have yet to run
    Vector<Cell*> remembered;  ///< old cells that were overwritten without a trail entry

    /// Arguments that a walk has yet to visit, in one term or in two side by side.
    struct Pending {
        const Cell* left;
        const Cell* right;
        std::size_t count;
    };

    // Kept between uses to save allocating.
    Vector<Pending> pending;
    Vector<Cell> marked;
    Vector<Cell> scratch;  ///< an image that is needed only for a moment

    WordMap<const Function*> functions;  ///< the evaluable functions used so far, by functor

private:
    /// The caller must fill in the arguments, which are the last cells on the heap.
    [[gnu::always_inline]] Cell blank_compound(Atom name, std::size_t arity) {
        if (arity > Functor::max_arity) resource_error("arity");
        const Functor functor = name / static_cast<std::uint32_t>(arity);
        const bool is_list = functor == "."_atom / 2;
        Cell* const cells = allocate(is_list ? 2 : 1 + arity);
        *cells = Cell(functor);
        return {is_list ? Tag::list : Tag::structure, cells};
    }

    void make_room(std::size_t cells);
    void grow_trail();
    void trail_value(Cell* cell);

    Cell* heap_limit_ = nullptr;  ///< the heap is paid for up to here
    Cell* trail_limit_ = nullptr;
};

/// The value of a cell that is a number.
Number number_of(Cell cell);

/// Negative, zero or positive.
int compare_integers(Cell a, Cell b);

/// The text of a cell that is a string.
inline Text string_of(Cell cell) { return Text(cell.payload().data()); }

/// What kind of thing a handle stands for, and how it is written: <stream>(3).
std::string_view type_of_handle(const Store& store, Cell handle);
std::string spell_handle(const Store& store, Cell handle);

/// Whether two boxes hold the same value.
bool same_box(Fuel& fuel, Cell a, Cell b);

/// Builds a list from the front.
class ListBuilder {
public:
    explicit ListBuilder(Store& store) : store_(store) {}
    ListBuilder(const ListBuilder&) = delete;
    ListBuilder& operator=(const ListBuilder&) = delete;

    void add(Cell item) {
        Cell* pair = store_.allocate(2);
        pair[0] = item;
        pair[1] = nil;
        *end_ = Cell(Tag::list, pair);
        end_ = pair + 1;
    }
    Cell finish(Cell tail = nil) {
        *end_ = tail;
        return list_;
    }

private:
    Store& store_;
    Cell list_ = nil;
    Cell* end_ = &list_;
};

}  // namespace cornet::detail
