// Following paths through the bytecode: where they start, fork, meet and end.
#include <set>
#include <stdexcept>

#include "native/translator.hpp"

namespace cornet::detail::native {
namespace {

/// Paths that meet and cannot share code get this many copies. Any more must do with one that assumes nothing.
constexpr std::size_t most_versions = 3;

bool goes_on(const CodeWord* p) {
    return instruction_at(p).flow == Flow::unifies || instruction_at(p).flow == Flow::continues;
}

bool is_between(Op op, Op first, Op last) { return op >= first && op <= last; }

}  // namespace

Translator::Translator(Machine& m, Emitter& emitter, const std::byte* arena, const Routines& routines, Unit& unit)
    : Fragments(m, emitter, arena),
      routines_(routines),
      unit_(unit),
      values_(emitter),
      live_(unit.size() + 1),
      is_join_(unit.size() + 1) {
    find_live_slots();
}

/// What Liveness finds for one instruction, for all at once. Jumps go forward, so one pass backwards is enough.
void Translator::find_live_slots() {
    std::vector<const CodeWord*> order;
    unit_.for_each_instruction([&](const CodeWord* p) { order.push_back(p); });
    for (; !order.empty(); order.pop_back()) {
        const CodeWord* const p = order.back();
        Slots read;
        Slots written;
        Slots needed;
        const auto place = [](CodeWord operand) {
            if (index_of(operand) >= frame_slots) throw std::length_error("too many slots");
            return index_of(operand);
        };
        const CodeWord* const next = for_each_operand(p, [&](char what, const CodeWord* operand) {
            const bool is_source = what == 's' && source_kind(*operand) != Source::constant;
            const bool is_fresh = is_source && source_kind(*operand) == Source::fresh;
            if (what == 'd' || is_fresh) written.set(place(*operand));
            if ((what == 'u' || what == 'b' || is_source) && !written[place(*operand)]) read.set(place(*operand));
            for (CodeWord i = 0; what == 'w' && i < operand[1]; ++i) written.set(place(*operand + i * slot_size));
            if (what == 'z' && *operand > slot_at(0)) place(*operand - slot_size);
            if (what != 'l' || *operand == 0) return;
            const auto offset = static_cast<std::size_t>(label_target(operand) - unit_.begin());
            needed |= live_[offset];
            is_join_[offset] = true;
        });
        if (goes_on(p)) needed |= live_[static_cast<std::size_t>(next - unit_.begin())];
        live_[static_cast<std::size_t>(p - unit_.begin())] = (needed & ~written) | read;
    }
}

/// A trap goes back to a pending `try_else`, so all that was live there stays so.
Slots Translator::live_at(const CodeWord* p) const {
    const auto at = [&](const CodeWord* place) { return live_[static_cast<std::size_t>(place - unit_.begin())]; };
    return now_.pending != nullptr ? at(p) | at(now_.pending) : at(p);
}

std::map<const CodeWord*, std::uint32_t> Translator::run() {
    wanted_entries_.emplace(unit_.begin(), unit_.is_whole ? Door::call : Door::plain);
    std::set<const CodeWord*> alternatives;
    unit_.for_each_instruction([&](const CodeWord* p) {
        if (const CodeWord* const next = Unit::after(p); is_between(op_at(p), Op::call, Op::call_6))
            wanted_entries_.emplace(next, alternatives.contains(next) ? Door::retry : Door::plain);
        if (op_at(p) != Op::try_else) return;
        alternatives.insert(label_target(p + 3));
        // The others get an entry when their choice point is made. This one's may be standing already.
        if (hits(p) == 0) wanted_entries_.emplace(label_target(p + 3), Door::retry);
    });
    while (!branches_.empty() || !wanted_entries_.empty() || !rare_branches_.empty()) {
        if (branches_.empty() && !wanted_entries_.empty()) {
            const auto [p, door] = *wanted_entries_.begin();
            wanted_entries_.erase(p);
            if (hits(p) > 0 && !entries_.contains(p)) write_entry(p, door);
            continue;
        }
        std::deque<Branch>& queue = branches_.empty() ? rare_branches_ : branches_;
        const Branch next = std::move(queue.front());
        queue.pop_front();
        out.place(next.label);
        now_ = next.situation;
        p_ = next.p;
        next_ = Unit::after(p_);
        follow(next.rest());
    }
    return std::move(entries_);
}

/// The plain door comes first, and makes things as the other door finds them.
void Translator::write_entry(const CodeWord* p, Door door) {
    entries_.emplace(p, out.align(16));
    now_ = {};
    p_ = p;
    if (door == Door::retry) {
        out.call(routine(routines_.push_back));
        out.align(static_cast<std::uint32_t>(door));
        rewind(routine(routines_.sink));
        now_.has_spare = true;
    } else if (door == Door::call) {
        const int count = std::min(static_cast<int>(unit_.arity), register_arguments);
        const Label start = out.label();
        out.jump(later([this, count, start] {
            out.compare(Reg::frame, of_choice(offsetof(Choice, protect)));  // as after a goal that was woken here
            out.jump_if(If::below, trap());
            for (int i = 0; i < count; ++i)
                out.move(value_register(i), at(Reg::frame, slot_at(static_cast<std::size_t>(i))));
            out.jump(start);
            return nullptr;
        }));
        out.align(static_cast<std::uint32_t>(door));
        out.place(start);
        for (int i = 0; i < count; ++i) values_.define(static_cast<std::size_t>(i), unknown);
        now_.owns_frame = true;
        return follow(recur());
    }
    follow(p);
}

void Translator::follow(Next p) {
    while (p != nullptr) {
        values_.keep(live_at(p));
        p_ = p;
        next_ = Unit::after(p);
        const bool is_short = op_at(p) == Op::fail || op_at(p) == Op::proceed || op_at(p) == Op::jump;
        if (is_short) {
            p = instruction();
        } else if (hits(p) == 0) {
            p = leave();
        } else {
            p = is_join_[static_cast<std::size_t>(p - unit_.begin())] && join(p) ? nullptr : instruction();
        }
    }
}

/// Jumps to code that is there already, if any will serve. Otherwise notes that some begins here.
bool Translator::join(const CodeWord* p) {
    std::vector<Version>& versions = versions_[{p, now_.version}];
    const auto serves = [&](const Version& version) { return values_.can_become(version.situation); };
    auto found = std::ranges::find_if(versions, serves);
    if (found == versions.end() && versions.size() >= most_versions) {
        settle();
        values_.save(live_at(p));
        now_ = {.version = now_.version};
        found = std::ranges::find_if(versions, serves);
    }
    if (found == versions.end()) {
        out.place(versions.emplace_back(Version{now_, out.label()}).label);
        return false;
    }
    values_.become(found->situation);
    out.jump(found->label);
    return true;
}

Translator::Next Translator::instruction() {
    const Op op = op_at(p_);
    if (is_between(op, Op::match, Op::match_list_slot)) return match();
    if (is_between(op, Op::build, Op::build_list)) return build();
    if (is_between(op, Op::unless_less, Op::unless_unequal)) return compare_numbers();
    if (is_between(op, Op::add, Op::maximum)) return binary();
    if (is_between(op, Op::call, Op::execute_8)) return call(op >= Op::execute);
    if (is_between(op, Op::builtin, Op::builtin_3)) return builtin();
    switch (op) {
    case Op::unify: unify(term(1), term(2)); return next_;
    case Op::unify_constant: unify(term(1), known(wide<Cell>(p_ + 2), 2)); return next_;
    case Op::move: return move();
    case Op::load: return load();
    case Op::argument: return argument();
    case Op::order: return order();
    case Op::select: return select();
    case Op::select_list: return select_list();
    case Op::unless_type: return unless_type();
    case Op::unless_constant: return unless_constant();
    case Op::unless_ordered: return unless_ordered();
    case Op::if_decided: return if_decided();
    case Op::if_unbound: return classify(1, {unbound, any_kind & ~unbound}) == unbound ? target(2) : next_;
    case Op::jump: return target(1);
    case Op::negate: return unary("-"_atom, 1);
    case Op::absolute: return unary("abs"_atom, 1);
    case Op::evaluate: return unary("+"_atom, 1);
    case Op::function: return p_[3] == 1 ? unary(wide<Cell>(p_ + 1).as_atom(), 4) : step();
    case Op::mark: return mark();
    case Op::try_else: return try_else();
    case Op::cut: return cut();
    case Op::fail: return fail();
    case Op::proceed: return proceed();
    case Op::catching: return catching();
    case Op::reserve:
        if (p_[2] > 0) return leave();
        spend_step();  // the frame is small enough for the stacks' slack
        return next_;
    default: return step();
    }
}

/// A label for code that is to be written in the present situation, once the present path has ended.
Label Translator::later(std::function<Next()> rest) {
    return branches_.emplace_back(Branch{out.label(), now_, p_, std::move(rest)}).label;
}

Label Translator::rarely(std::function<Next()> rest) {
    return rare_branches_.emplace_back(Branch{out.label(), now_, p_, std::move(rest)}).label;
}

Label Translator::edge(const CodeWord* target) {
    if (op_at(target) == Op::fail) return failure();
    const auto rest = [target] { return target; };
    return hits(target) > 0 ? later(rest) : rarely(rest);
}

/// The path that has been taken more often goes straight on.
Translator::Next Translator::branch(If condition, const CodeWord* target, const CodeWord* otherwise) {
    const bool is_usual = op_at(target) != Op::fail && hits(target) > hits(otherwise);
    out.jump_if(is_usual ? !condition : condition, edge(is_usual ? otherwise : target));
    return is_usual ? target : otherwise;
}

/// For before the instruction has had any effect, or none that it would not have again.
Label Translator::trap() {
    return rarely([this] { return leave(); });
}

/// The same for what no observation of kinds would foresee, such as an overflow. The next translation has a step here.
Label Translator::trouble() {
    return rarely([this] {
        Seen& seen = unit_.seen(p_);
        if (seen.has_trouble) return step();
        out.move(Reg::a, address_of(&seen.has_trouble));
        out.store_byte(at(Reg::a), 1);
        return leave();
    });
}

Translator::Next Translator::leave() {
    const CodeWord* const p = now_.pending != nullptr ? now_.pending : p_;
    now_.pending = nullptr;
    values_.save(live_at(p));
    out.move(Reg::a, address_of(p));
    out.jump(routine(routines_.leave));
    return nullptr;
}

Translator::Next Translator::step() {
    if (step_function(op_at(p_)) == nullptr) return leave();
    settle();
    values_.save(live_at(p_));
    now_ = {.version = now_.version};
    out.move(field(m_.p), address_of(p_));
    out.move(Reg::a, address_of(step_function(op_at(p_))));
    out.call(routine(routines_.host));
    for_each_operand(p_, [&](char what, const CodeWord* operand) {
        if (what != 'l' || *operand == 0) return;
        out.compare(Reg::a, address_of(label_target(operand)));
        out.jump_if(If::equal, edge(label_target(operand)));
    });
    out.compare(Reg::a, address_of(next_));
    out.jump_if(If::unequal, routine(routines_.resume));
    return next_;
}

}  // namespace cornet::detail::native
