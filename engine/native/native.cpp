// When to translate.
//
// The interpreter counts nothing. A unit gains heat when a poll finds the machine in it, and when native code has to
// leave for it. A hot unit is watched for a while, and then translated if it has shown anything new. So the same few
// steps find the first hot loop, the code around it, and the paths that an earlier translation left out. Each watch
// doubles the wait for the next, and each one lasts longer than translating takes.
#include <cstdlib>
#include <map>

#include "native/native.hpp"

#include "compiler/compiler.hpp"
#include "native/listing.hpp"
#include "native/translator.hpp"

namespace cornet::detail::native {
namespace {

constexpr std::size_t heat_to_watch = 64;  ///< leaving native code gives 1
constexpr std::int64_t calls_per_heat = 64;
constexpr std::int64_t least_heat_of_poll = 2;
constexpr std::int64_t most_heat_of_poll = 32;
constexpr std::size_t watches_remembered = 4;  ///< so that a host may reload its rules any number of times
constexpr std::size_t least_window = 500;
constexpr std::size_t most_words = 20'000;

/// A hook of the checked build: translates all code as soon as it is compiled, from observations made up of a seed.
std::optional<std::uint64_t> test_seed() {
    if (!is_checked) return std::nullopt;
    const char* const seed = std::getenv("CORNET_NATIVE_ALWAYS");  // NOLINT(concurrency-mt-unsafe)
    return seed != nullptr ? std::optional(std::strtoull(seed, nullptr, 10)) : std::nullopt;
}

class Native final : public Runner {
public:
    explicit Native(Machine& m)
        : m_(m), arena_(m.memory), observations_(m.memory, Use::machine_code), units_(&m.memory.clauses) {}

    void adopt(Code& code, const Predicate& predicate) override {
        if (code.length > most_words || is_refused_) return;
        Unit& unit = units_.try_emplace(code.words.data(), observations_, code, predicate.functor.arity).first->second;
        code.accelerator = this;
        unit.is_whole = is_compiled_whole(predicate);
        if (is_listing()) unit.name = name_for_listing(m_, predicate);
        if (!seed_ || !has_room_for(unit)) return;
        unit.imagine(*seed_);
        translate(unit);
    }

    void release(const Code& code) noexcept override {
        const auto found = units_.find(code.words.data());
        garbage_ += found->second.bytes;
        units_.erase(found);
        last_ = nullptr;
        clear_if_wasteful();
    }

    /// A poll that comes after few calls counts for little, since the time has gone to builtins. The caller counts too:
    /// a loop by failure may be entered only once, and spend its fuel in others.
    void sample() noexcept override {
        const std::int64_t calls = m_.fuel.inferences() - std::exchange(last_poll_, m_.fuel.inferences());
        const auto heat =
            static_cast<std::size_t>(std::clamp(calls / calls_per_heat, least_heat_of_poll, most_heat_of_poll));
        if (std::exchange(has_left_to_poll_, false)) return;
        for (const CodeWord* p : {m_.p, m_.frame->next}) {
            Unit* const unit = unit_at(p);
            if (unit != nullptr) unit->open_entries();
            if (unit != nullptr && *p >> entry_shift == 0) warm(*unit, heat);
        }
    }

    void run() override {
        if (*m_.p >> entry_shift != 0 && !run_machine_code()) return;
        Unit* const unit = unit_at(m_.p);
        if (unit == nullptr) return;
        if (unit->window == 0) return warm(*unit, 1);
        unit->observe(m_.p, *m_.frame);
        if (--unit->window > 0) return;
        unit->unwatch();
        if (unit->knowledge() != unit->translated) translate(*unit);
    }

    /// Native code that is running goes on to its next call or return, where it finds no fuel.
    void forget() noexcept override {
        if (arena_.is_clear()) return;
        for (auto& [start, unit] : units_) {
            if (unit.translated == 0) continue;
            unit.remove_entries();
            unit.watches = std::min(unit.watches, watches_remembered);
        }
        arena_.clear();
        garbage_ = 0;
        m_.fuel.expire();
    }

private:
    static bool is_call(const CodeWord* p) { return op_at(p) >= Op::call && op_at(p) <= Op::execute_8; }

    /// True if it has left for want of more machine code. Coming in and leaving cost more than a short stay gains, so
    /// if there will be no more, the interpreter does not come in here again until a poll finds it in this unit.
    bool run_machine_code() {
        constexpr std::int64_t short_stay = 2;
        const CodeWord* const entry = m_.p;
        const std::int64_t calls = m_.fuel.inferences();
        const std::size_t sweeps = m_.sweeps;  // one of which may free the entry
        reinterpret_cast<void (*)(Machine*, const CodeWord*)>(arena_.code() + routines_->enter)(&m_, entry);
        if (passing) std::rethrow_exception(std::exchange(passing, nullptr));
        has_left_to_poll_ = m_.fuel.steps < 0 || (m_.fuel.calls <= 0 && is_call(m_.p));
        if (has_left_to_poll_) return false;
        if (m_.fuel.inferences() - calls > short_stay || m_.sweeps != sweeps) return true;
        const Unit* const reached = unit_at(m_.p);
        if (reached == nullptr || reached->watches > watches_remembered) unit_at(entry)->shut_entry(entry);
        return true;
    }

    Unit* unit_at(const CodeWord* p) {
        if (last_ != nullptr && last_->contains(p)) return last_;
        const auto after = units_.upper_bound(p);
        if (after == units_.begin() || !std::prev(after)->second.contains(p)) return nullptr;
        return last_ = &std::prev(after)->second;
    }

    [[nodiscard]] bool has_room_for(const Unit& unit) const {
        return arena_.limit().code >= arena_.used().code + unit.size() * sizeof(Seen);
    }

    void clear_if_wasteful() noexcept {
        constexpr std::size_t least_garbage = std::size_t{64} << 10;
        if (garbage_ > std::max(arena_.used().code / 2, std::min(least_garbage, m_.memory.limit() / 32))) forget();
    }

    void warm(Unit& unit, std::size_t heat) noexcept {
        constexpr std::size_t most_doublings = 16;
        const std::size_t needed = (seed_ ? 1 : heat_to_watch) << std::min(unit.watches, most_doublings);
        if (unit.window > 0 || is_refused_ || (unit.heat += heat) < needed) return;
        unit.heat = 0;
        ++unit.watches;
        if (!has_room_for(unit)) return;
        try {
            const Memory::Overdraft there_is_room(m_.memory);
            unit.watch();
            unit.window = seed_ ? 8 : least_window + unit.size();
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it stays bytecode
        } catch (const Fault&) {           // NOLINT(bugprone-empty-catch)
        }
    }

    /// Runs `write` on the end of the arena. False if there was no room.
    template <class Write>
    bool append(Write write) {
        std::optional<Arena::Extent> end;
        is_refused_ = is_refused_ || !arena_.open();
        try {
            if (!is_refused_) {
                Emitter out(arena_, arena_.limit());
                write(out);
                end = out.finish();
            }
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it stays bytecode
        }
        is_refused_ = is_refused_ || !arena_.close(end.value_or(arena_.used()));
        if (is_refused_) forget();
        return end && !is_refused_;
    }

    void translate(Unit& unit) {
        clear_if_wasteful();
        if (!routines_) {
            Routines made{};
            if (!append([&](Emitter& out) {
                    closures.resize(std::size_t{1} << (64 - Closure::index_shift));
                    made = Fragments(m_, out, arena_.code()).write_routines();
                }))
                return;
            routines_ = made;
            if (is_listing()) add_to_listing("routines", {arena_.code(), arena_.used().code});
            arena_.keep();
        }
        const std::size_t start = arena_.used().code;
        std::map<const CodeWord*, std::uint32_t> entries;
        if (!append([&](Emitter& out) { entries = Translator(m_, out, arena_.code(), *routines_, unit).run(); }))
            return;
        garbage_ += unit.bytes;
        unit.remove_entries();
        for (const auto& [p, offset] : entries) unit.set_entry(p, offset);
        unit.translated = unit.knowledge();
        unit.bytes = arena_.used().code - start;
        if (is_listing()) add_to_listing(unit.name, {arena_.code() + start, unit.bytes});
    }

    Machine& m_;
    Arena arena_;
    Account observations_;
    std::optional<Routines> routines_;
    std::pmr::map<const CodeWord*, Unit> units_;  ///< by where they begin
    Unit* last_ = nullptr;                        ///< the one that was last looked for
    std::size_t garbage_ = 0;                     ///< bytes of code that nothing leads to any more
    std::int64_t last_poll_ = 0;                  ///< the inferences at that time
    bool has_left_to_poll_ = false;
    bool is_refused_ = false;  ///< the system gives no executable memory
    std::optional<std::uint64_t> seed_ = test_seed();
};

}  // namespace

void install(Machine& m) { m.accelerator = std::make_unique<Native>(m); }

}  // namespace cornet::detail::native
