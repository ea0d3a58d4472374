// The engine's own state: flags, statistics, the clock and the random generator.
#include <algorithm>
#include <cmath>
#include <sstream>

#include "builtins/families.hpp"
#include "builtins/helper.hpp"
#include "machine/globals.hpp"
#include "platform/process.hpp"
#include "term/evaluate.hpp"

namespace cornet::detail {
namespace {

constexpr std::array<std::string_view, 2> truth_names{"false", "true"};
constexpr std::array<std::string_view, 2> switch_names{"off", "on"};
constexpr std::array<std::string_view, 4> quoted_names{"codes", "chars", "atom", "string"};
constexpr std::array<std::string_view, 3> unknown_names{"error", "warning", "fail"};
constexpr std::array<std::string_view, 3> occurs_check_names{"false", "true", "error"};

// '$flag'(+Name, -Old, ?New): exchanges the value of a flag that C++ reads. Fails for other flags and bad values.
bool exchange_flag(Machine& m, Atom name, Cell old_value, Cell new_value) {
    const auto exchange = [&]<class Value>(Value& flag, std::span<const std::string_view> names) {
        if (!m.unify(old_value, m.atom(names[static_cast<std::size_t>(flag)])) || !new_value.deref().is_atom())
            return false;
        const auto found = std::ranges::find(names, m.atoms.name(new_value.deref().as_atom()));
        if (found != names.end() && static_cast<Value>(found - names.begin()) != flag) {
            m.require_effects();
            flag = static_cast<Value>(found - names.begin());
            m.fuel.expire();  // the interpreter looks at occurs_check when it polls
        }
        return found != names.end();
    };
    const std::string_view flag = m.atoms.name(name);
    if (flag == "iso") return exchange(m.flags.iso, truth_names);
    if (flag == "prefer_rationals") return exchange(m.flags.prefer_rationals, truth_names);
    if (flag == "char_conversion") return exchange(m.flags.char_conversion, switch_names);
    if (flag == "double_quotes") return exchange(m.flags.double_quotes, quoted_names);
    if (flag == "back_quotes") return exchange(m.flags.back_quotes, quoted_names);
    if (flag == "occurs_check") return exchange(m.flags.occurs_check, occurs_check_names);
    return flag == "unknown" && exchange(m.flags.unknown, unknown_names);
}

// '$is_iso': the flag iso is true.
bool is_iso(Machine& m) { return m.flags.iso; }

// '$system_family'(-Flag)
bool system_family(Machine& m, Cell flag) { return m.unify(flag, m.atom(platform::family)); }

// '$statistic'(+Key, -Value)
bool statistic(Machine& m, Atom key, Cell value) {
    const std::string_view name = m.atoms.name(key);
    if (name == "inferences") return m.unify(value, m.integer(m.fuel.inferences() - m.fuel.personal.missed));
    if (name == "cputime") return m.unify(value, m.real(platform::thread_seconds()));
    if (name == "process_cputime") return m.unify(value, m.real(platform::process_seconds()));
    if (name == "cpu_count") return m.unify(value, m.integer(std::max(std::thread::hardware_concurrency(), 1U)));
    if (name == "uptime") return m.unify(value, m.integer((Clock::now() - m.started) / std::chrono::milliseconds(1)));
    if (name == "generation") return m.unify(value, m.integer(m.database.generation()));
    if (name == "inferences_left") return m.unify(value, m.integer(m.fuel.tightest().inferences - m.fuel.inferences()));
    if (name == "seconds_left")
        return m.unify(value, m.real(std::chrono::duration<double>(m.fuel.tightest().deadline - Clock::now()).count()));
    const auto sizes = std::to_array<std::pair<std::string_view, std::size_t>>({
        {"modules", m.database.modules().size()},
        {"atoms", m.atoms.count()},
        {"collections", m.collections},
        {"globalused", m.stacks->heap.bytes_below(m.top)},
        {"localused",
         m.stacks->frames.bytes_below(std::max(m.frame, m.choice->protect)) + m.stacks->choices.bytes_below(m.choice)},
        {"trailused", m.stacks->trail.bytes_below(m.trail_top)},
        {"memory_used", m.memory.used()},
        {"memory_limit", m.memory.limit()},
        {"table_space_used", m.memory.spent_on(Use::cache)},
    });
    const auto found = std::ranges::find(sizes, name, [](const auto& row) { return row.first; });
    return found != sizes.end() && m.unify(value, m.integer(found->second));
}

//! get_time(-Seconds)
//  The time since 1970, as a float.
bool get_time(Machine& m, Cell seconds) {
    const std::chrono::duration<double> since = std::chrono::system_clock::now().time_since_epoch();
    return m.unify(seconds, m.real(since.count()));
}

// '$nap'(+Start, +Seconds): succeeds if Seconds have passed since Start, and otherwise waits a little and fails.
bool nap(Machine& m, std::int64_t start, Cell seconds) {
    using Seconds = std::chrono::duration<double>;
    constexpr Seconds longest(0.01);
    if (!seconds.is_number()) throw_now(type_error(m, "float", seconds));
    const Seconds left =
        Seconds(number_of(seconds).to_float()) - (Clock::now().time_since_epoch() - Clock::duration(start));
    m.require_effects();
    m.streams.flush_all();
    if (std::isnan(left.count()) || left <= Seconds::zero()) return true;
    const bool has_slept = platform::sleep(std::min(left, longest).count());
    if (!has_slept && m.pause_at) m.pause_at = Clock::now();
    m.fuel.check_in_builtin();
    return false;
}

// '$random_state'(-Old, ?New): the generator's state, an integer.
bool random_state(Machine& m, Cell old_state, Cell new_state) {
    std::stringstream text;
    text.imbue(std::locale::classic());
    text << m.random;
    if (!m.unify(old_state, m.number(parse_integer(m, text.str(), 10)))) return false;
    const Cell state = new_state.deref();
    if (!state.is_integer()) return type_error(m, "integer", state);
    m.require_effects();
    const bool is_wide = state.is_box() && state.payload().size() > 2;
    const std::uint64_t word = state.is_box() ? state.payload()[1] : static_cast<std::uint64_t>(state.as_integer());
    m.random.seed(is_wide ? hash_cells({state.address(), 1 + state.payload().size()}) : word);
    return true;
}

// '$seeded'(+Bool): whether clones are to repeat the random numbers.
void set_seeded(Machine& m, bool is_seeded) { m.is_seeded = is_seeded; }

// '$rehearsal'(-Old, ?New): 0, or else the id of the first stream that the rehearsal may use. `begin` is a new id.
bool exchange_rehearsal(Machine& m, Cell old_value, Cell new_value) {
    if (!m.unify(old_value, m.integer(m.rehearsal))) return false;
    const Cell wanted = new_value.deref();
    m.rehearsal = wanted.is_atom() ? m.streams.next_id() : expect<std::int64_t>(m, wanted);
    if (wanted.is_atom()) m.streams.skip_to(m.rehearsal + 1);  // so that no other rehearsal has the same
    return true;
}

// '$close_rehearsed': closes the streams that the rehearsal has left open.
void close_rehearsed(Machine& m) {
    for (auto next = m.streams.all().lower_bound(m.rehearsal); next != m.streams.all().end();) {
        Stream& stream = (next++)->second;
        if (stream.rehearsal == m.rehearsal && stream.is_input()) m.streams.forget(stream);
    }
}

// '$require_effects': for an effect that the library has on the engine's own state.
void require_effects(Machine& m) { m.require_effects(); }

// '$require_room': before the library keeps something new for the rules in a '$' predicate.
void require_room(Machine& m) { m.memory.require(0, Memory::Line::lasting); }

// '$delays'(-Old, ?New): exchanges the list of delays, which stays empty without tabling.
bool exchange_delays(Machine& m, Cell old_list, Cell new_list) {
    if (!m.unify(old_list, delays(m))) return false;
    set_delays(m, new_list.deref());
    return true;
}

//! abolish_all_tables
//  Drops all tables. Goals that are reading or filling one still see all of it.
void abolish_all_tables(Machine& m) {
    m.require_effects();
    if (m.tables) m.tables->abolish_all();
}

// '$functions'(-Indicators)
bool functions(Machine& m, Cell indicators) {
    ListBuilder list(m);
    for (const Function& function : all_functions()) list.add(m.indicator(m.atom(function.name) / function.arity));
    return m.unify(indicators, list.finish());
}

}  // namespace

Builtins system_builtins() {
    static constexpr std::array table{
        builtin<exchange_flag>("$flag"),
        builtin<is_iso>("$is_iso"),
        builtin<system_family>("$system_family"),
        builtin<exchange_delays>("$delays"),
        builtin<abolish_all_tables>("abolish_all_tables"),
        builtin<statistic>("$statistic"),
        builtin<get_time>("get_time"),
        helper<nap, Client{"sleep", 1}>("$nap"),
        builtin<random_state>("$random_state"),
        builtin<set_seeded>("$seeded"),
        builtin<functions>("$functions"),
        builtin<exchange_rehearsal>("$rehearsal"),
        builtin<close_rehearsed>("$close_rehearsed"),
        builtin<require_effects>("$require_effects"),
        builtin<require_room>("$require_room"),
    };
    return table;
}

}  // namespace cornet::detail
