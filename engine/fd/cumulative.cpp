// cumulative/2, by time-tabling. A task surely runs from its latest start to its earliest end. Those parts add up to a
// profile of the resource's use, and each task is pushed clear of the stretches that leave it too little.

#include "fd/constraints.hpp"

namespace cornet::detail::fd {
namespace {

constexpr std::size_t arguments_per_task = 4;

struct Task {
    Var start;
    Var end;
    Var use;
    Int least_duration;
    Int least_use;
    Int surely_from;
    Int surely_to;
};

/// From `from` to just before `to`, at least `use` is taken.
struct Stretch {
    Int from;
    Int to;
    Int use;
};

Vector<Stretch> profile_of(std::span<const Task> tasks, Scratch& scratch) {
    struct Step {
        Int time;
        Int change;
    };
    Vector<Step> steps(&scratch);
    for (const Task& task : tasks) {
        if (task.surely_from >= task.surely_to) continue;
        steps.insert(steps.end(), {{task.surely_from, task.least_use}, {task.surely_to, -task.least_use}});
    }
    std::ranges::sort(steps, {}, &Step::time);
    Vector<Stretch> profile(&scratch);
    Int use = 0;
    for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
        use += steps[i].change;
        if (steps[i].time < steps[i + 1].time) profile.push_back({steps[i].time, steps[i + 1].time, use});
    }
    return profile;
}

bool fit(const Task& task, std::span<const Stretch> profile, Int limit) {
    const auto is_own = [&](const Stretch& s) { return s.from >= task.surely_from && s.to <= task.surely_to; };
    const auto blocks = [&](const Stretch& s) { return !is_own(s) && s.use + task.least_use > limit; };
    Int start = task.start.min();
    for (const Stretch& stretch : profile) {
        if (is_own(stretch) && !task.use.at_most(limit - stretch.use + task.least_use)) return false;
        if (stretch.to > start && stretch.from < start + task.least_duration && blocks(stretch)) start = stretch.to;
    }
    Int end = task.end.max();
    for (auto stretch = profile.rbegin(); stretch != profile.rend(); ++stretch) {
        if (stretch->from < end && stretch->to > end - task.least_duration && blocks(*stretch)) end = stretch->from;
    }
    return task.start.at_least(start) && task.end.at_most(end);
}

}  // namespace

bool post_cumulative(Solver& solver, Cell goal, List limit_and_tasks) {
    if (limit_and_tasks.size() % arguments_per_task != 1) return false;
    Propagator::post(solver, Kind::cumulative, Cost::high, Event::bounds, goal, records_of(solver, limit_and_tasks));
    return true;
}

/// cumulative(Limit, Start, Duration, End, Use, ...). Other constraints make each End its Start + Duration, each
/// Duration positive, and each Use not negative.
Verdict run_cumulative(Propagator p) {
    Scratch scratch(p.store());
    Vector<Task> tasks(&scratch);
    tasks.reserve(p.size() / arguments_per_task);
    for (std::size_t i = 1; i < p.size(); i += arguments_per_task) {
        const Var start = p.var(i);
        const Var end = p.var(i + 2);
        const Var use = p.var(i + 3);
        tasks.push_back({start, end, use, p.var(i + 1).min(), use.min(), start.max(), end.min()});
    }
    const Vector<Stretch> profile = profile_of(tasks, scratch);
    p.store().fuel.burn(tasks.size() * profile.size() / 4);
    const auto fits = [&](const Task& task) { return fit(task, profile, p.var(0).max()); };
    return unless_failed(std::ranges::all_of(tasks, fits), Verdict::unstable);
}

}  // namespace cornet::detail::fd
