// The C API's engines, messages and queries.
#include "api/c_handles.hpp"

using namespace cornet;
using namespace cornet::detail::host;

struct cornet_prepared {
    Prepared goal;
};

struct cornet_query {
    Query query;
    std::shared_ptr<Report> report;
};

struct cornet_answer {
    Answer answer;
};

namespace {

cornet_status status_of(const Error& error) {
    if (const auto* spent = dynamic_cast<const BudgetError*>(&error)) {
        constexpr std::array statuses{CORNET_OUT_OF_TIME, CORNET_OUT_OF_INFERENCES, CORNET_OUT_OF_MEMORY};
        return statuses[static_cast<std::size_t>(spent->resource())];
    }
    if (dynamic_cast<const LoadError*>(&error) != nullptr) return CORNET_LOAD_ERROR;
    if (dynamic_cast<const ConversionError*>(&error) != nullptr) return CORNET_CONVERSION_ERROR;
    if (dynamic_cast<const UsageError*>(&error) != nullptr) return CORNET_USAGE_ERROR;
    if (dynamic_cast<const StopError*>(&error) != nullptr) return CORNET_STOPPED;
    return dynamic_cast<const HaltError*>(&error) != nullptr ? CORNET_HALTED : CORNET_ERROR;
}

Budget budget_of(const cornet_budget* given) {
    const cornet_budget limits = read_sized(given);
    Budget budget;
    if (limits.seconds != 0 || limits.is_timed) budget.time = std::chrono::duration<double>(limits.seconds);
    if (limits.inferences != 0) budget.inferences = limits.inferences;
    if (limits.memory != 0) budget.memory = limits.memory;
    return budget;
}

/// Runs `work(engine, bindings)`, and frees the bindings' terms.
template <class Work>
cornet_status with_bindings(cornet_engine* handle, const cornet_binding* given, size_t count, Work work) {
    const cornet_status status = with_engine(handle, [&](Engine& engine) {
        std::vector<Binding> bindings;
        for (size_t i = 0; i < count; ++i) {
            const cornet_binding& binding = (&required(given))[i];
            bindings.push_back({view_of(binding.name), borrow(binding.value)});
        }
        return work(engine, bindings);
    });
    for (size_t i = 0; given != nullptr && i < count; ++i) cornet_term_free(given[i].value);
    return status;
}

template <class Handle>
void clear(Handle** result) {
    if (result != nullptr) *result = nullptr;
}

cornet_status hand_over(std::optional<Answer> found, cornet_answer** answer) {
    if (found && answer != nullptr) *answer = new cornet_answer{std::move(*found)};
    return found ? CORNET_OK : CORNET_NO_ANSWER;
}

template <class Load>
cornet_status keeping_warnings(cornet_engine* handle, Load load) {
    if (handle == nullptr) return CORNET_USAGE_ERROR;
    const std::shared_ptr<Report> report = handle->report;  // a callback may free the handle
    std::vector<Message> warnings;
    const cornet_status status = with_engine(handle, [&](Engine& engine) { warnings = load(engine); });
    if (status == CORNET_OK) report->messages = std::move(warnings);
    return status;
}

}  // namespace

cornet_status cornet::detail::host::status_of_exception(Report* report) noexcept try {
    const auto describe = [&](const Error& error, cornet_status status) {
        if (report == nullptr) return status;
        const auto* load = dynamic_cast<const LoadError*>(&error);
        const Message message{Message::Severity::error, error.term(), error.position(), error.what()};
        *report = {error.what(), load != nullptr ? load->messages() : std::vector{message}};
        return status;
    };
    try {
        throw;
    } catch (const Error& error) {
        return describe(error, status_of(error));
    } catch (const CallbackFailure& failure) {
        return describe(Error("host_error", "A callback of the host failed"), failure.status);
    } catch (const std::bad_alloc&) {
        return describe(BudgetError(BudgetError::Resource::memory), CORNET_OUT_OF_MEMORY);
    } catch (...) {
        return describe(Error("host_error", "A callback of the host threw an exception"), CORNET_HOST_ERROR);
    }
} catch (...) {
    return CORNET_OUT_OF_MEMORY;
}

cornet_status cornet_engine_new(const cornet_options* options, cornet_engine** engine) {
    clear(engine);
    return guarded(nullptr, [&] {
        const cornet_options given = read_sized(options);
        cornet_engine*& made = required(engine);
        const std::size_t max_memory = given.max_memory != 0 ? given.max_memory : Options().max_memory;
        made = new cornet_engine{Engine({max_memory, given.iso, given.no_native == 0})};
    });
}

cornet_status cornet_engine_clone(const cornet_engine* original, cornet_engine** engine) {
    clear(engine);
    return guarded(nullptr, [&] {
        cornet_engine*& made = required(engine);
        made = new cornet_engine{required(original).engine.clone()};
    });
}

void cornet_engine_free(cornet_engine* engine) { delete engine; }

cornet_status cornet_set_permissions(cornet_engine* engine, const cornet_permissions* permissions) {
    return with_engine(engine, [&](Engine& own) {
        const cornet_permissions given = read_sized(permissions);
        Permissions granted{given.files, given.environment, given.input, {}, given.threads};
        for (size_t i = 0; i < given.readable_folder_count; ++i) {
            granted.readable_folders.emplace_back(view_of((&required(given.readable_folders))[i]));
        }
        own.set_permissions(granted);
    });
}

cornet_status cornet_set_budget(cornet_engine* engine, const cornet_budget* budget) {
    return with_engine(engine, [&](Engine& own) { own.set_budget(budget_of(budget)); });
}

cornet_status cornet_get_statistics(cornet_engine* engine, cornet_statistics* statistics) {
    return with_engine(engine, [&](Engine& own) {
        const Statistics now = own.statistics();
        write_sized(statistics, {0, now.inferences, now.memory, now.atoms, now.collections});
    });
}

void cornet_stop(cornet_engine* engine) {
    if (engine != nullptr) engine->engine.stop();
}

size_t cornet_message_count(const cornet_engine* engine) {
    return engine != nullptr ? engine->report->messages.size() : 0;
}

cornet_status cornet_get_message(const cornet_engine* engine, size_t index, cornet_message* message) {
    if (index >= cornet_message_count(engine)) return CORNET_USAGE_ERROR;
    return guarded(nullptr, [&] {
        const auto& [severity, term, position, text] = engine->report->messages[index];
        write_sized(message, {0, severity == Message::Severity::error, text_of(text), lend(term),
                              text_of(position.file), position.line, position.column});
    });
}

const char* cornet_error_text(const cornet_engine* engine) {
    return engine != nullptr ? engine->report->error_text.c_str() : "There is no engine";
}

cornet_status cornet_consult(cornet_engine* engine, cornet_text file) {
    return keeping_warnings(engine, [&](Engine& own) { return own.consult(view_of(file)); });
}

cornet_status cornet_consult_text(cornet_engine* engine, cornet_text text, cornet_text name) {
    return keeping_warnings(engine, [&](Engine& own) { return own.consult_text(view_of(text), view_of(name)); });
}

cornet_status cornet_load_data(cornet_engine* engine, cornet_text file, const cornet_term* options) {
    return keeping_warnings(engine, [&](Engine& own) {
        return own.load_data(view_of(file), (options != nullptr ? borrow(options) : Term()).elements());
    });
}

cornet_status cornet_check(cornet_engine* engine) {
    return keeping_warnings(engine, [&](Engine& own) { return own.check(); });
}

cornet_status cornet_transaction(cornet_engine* engine, cornet_status (*work)(void* data), void* data) {
    if (engine == nullptr) return CORNET_USAGE_ERROR;
    const std::shared_ptr<Report> report = engine->report;
    Report last;
    const cornet_status status = with_engine(engine, [&](Engine& own) {
        required(work);
        own.transaction([&] {
            const cornet_status worked = work(data);
            if (worked >= 0) return;
            last = std::move(*report);
            throw CallbackFailure{worked};
        });
    });
    if (!last.error_text.empty()) *report = std::move(last);
    return status;
}

cornet_status cornet_add_facts(cornet_engine* engine, cornet_text name, size_t arity, cornet_term* const* arguments,
                               size_t rows) {
    return cornet_add_facts_in(engine, text_of("user"), name, arity, arguments, rows);
}

cornet_status cornet_remove_facts(cornet_engine* engine, cornet_text name, size_t arity, cornet_term* const* arguments,
                                  size_t rows, size_t* removed) {
    return cornet_remove_facts_in(engine, text_of("user"), name, arity, arguments, rows, removed);
}

cornet_status cornet_add_facts_in(cornet_engine* engine, cornet_text module, cornet_text name, size_t arity,
                                  cornet_term* const* arguments, size_t rows) {
    const Taken taken(arguments, arity * rows);
    return with_engine(
        engine, [&](Engine& own) { (own.*Engines::add_rows)(view_of(module), view_of(name), arity, taken.values()); });
}

cornet_status cornet_remove_facts_in(cornet_engine* engine, cornet_text module, cornet_text name, size_t arity,
                                     cornet_term* const* arguments, size_t rows, size_t* removed) {
    const Taken taken(arguments, arity * rows);
    return with_engine(engine, [&](Engine& own) {
        const size_t count = (own.*Engines::remove_rows)(view_of(module), view_of(name), arity, taken.values());
        if (removed != nullptr) *removed = count;
    });
}

cornet_status cornet_build_index(cornet_engine* engine, cornet_text pattern) {
    return with_engine(engine, [&](Engine& own) { own.build_index(view_of(pattern)); });
}

cornet_status cornet_once(cornet_engine* engine, cornet_text text, const cornet_binding* bindings, size_t count,
                          const cornet_budget* budget, cornet_answer** answer) {
    clear(answer);
    return with_bindings(engine, bindings, count, [&](Engine& own, Bindings values) {
        if (answer != nullptr) return hand_over(own.once(view_of(text), values, budget_of(budget)), answer);
        return own.ask(view_of(text), values, budget_of(budget)) ? CORNET_OK : CORNET_NO_ANSWER;
    });
}

cornet_status cornet_prepare(cornet_engine* engine, cornet_text text, cornet_prepared** prepared) {
    return cornet_prepare_requiring(engine, text, nullptr, 0, prepared);
}

cornet_status cornet_prepare_requiring(cornet_engine* engine, cornet_text text, const cornet_text* names, size_t count,
                                       cornet_prepared** prepared) {
    clear(prepared);
    return with_engine(engine, [&](Engine& own) {
        cornet_prepared*& made = required(prepared);
        std::vector<std::string> inputs;
        for (size_t i = 0; i < count; ++i) inputs.emplace_back(view_of((&required(names))[i]));
        made = new cornet_prepared{own.prepare(view_of(text), inputs)};
    });
}

void cornet_prepared_free(cornet_prepared* prepared) { delete prepared; }

cornet_status cornet_query_open(cornet_engine* engine, const cornet_prepared* prepared, const cornet_binding* bindings,
                                size_t count, const cornet_budget* budget, cornet_query** query) {
    clear(query);
    return with_bindings(engine, bindings, count, [&](Engine& own, Bindings values) {
        cornet_query*& made = required(query);
        made = new cornet_query{own.query(required(prepared).goal, values, budget_of(budget)), engine->report};
    });
}

cornet_status cornet_query_next(cornet_query* query, cornet_answer** answer) {
    clear(answer);
    if (query == nullptr) return CORNET_USAGE_ERROR;
    const std::shared_ptr<Report> report = query->report;  // a callback may free the handle
    return guarded(report.get(), [&] {
        std::optional<Answer> next = query->query.next();
        while (answer == nullptr && next && next->is_undefined()) next = query->query.next();
        return hand_over(std::move(next), answer);
    });
}

cornet_status cornet_query_run_for(cornet_query* query, double seconds) {
    if (query == nullptr) return CORNET_USAGE_ERROR;
    const std::shared_ptr<Report> report = query->report;
    return guarded(report.get(), [&] {
        return query->query.run_for(std::chrono::duration<double>(seconds)) ? CORNET_OK : CORNET_PAUSED;
    });
}

bool cornet_query_is_waiting(const cornet_query* query) { return query != nullptr && query->query.is_waiting(); }

cornet_status cornet_query_on_ready(cornet_query* query, void (*wake)(void* data), void* data) {
    if (query == nullptr || wake == nullptr) return CORNET_USAGE_ERROR;
    return guarded(nullptr, [&] { query->query.on_ready([=] { wake(data); }); });
}

void cornet_query_stop(cornet_query* query) {
    if (query != nullptr) query->query.stop();
}

cornet_status cornet_query_close(cornet_query* query) {
    if (query == nullptr) return CORNET_USAGE_ERROR;
    const std::unique_ptr<cornet_query> owned(query);
    return guarded(query->report.get(), [&] { query->query.close(); });
}

const cornet_term* cornet_answer_get(const cornet_answer* answer, cornet_text name) {
    const cornet_term* value = nullptr;
    guarded(nullptr, [&] { value = lend(required(answer).answer[view_of(name)]); });
    return value;
}

size_t cornet_answer_name_count(const cornet_answer* answer) {
    return answer != nullptr ? answer->answer.names().size() : 0;
}

cornet_text cornet_answer_name(const cornet_answer* answer, size_t index) {
    return index < cornet_answer_name_count(answer) ? text_of(answer->answer.names()[index]) : text_of("");
}

const cornet_term* cornet_answer_constraint(const cornet_answer* answer, size_t index) {
    const bool exists = answer != nullptr && index < answer->answer.constraints().size();
    return exists ? lend(answer->answer.constraints()[index]) : nullptr;
}

bool cornet_answer_is_last(const cornet_answer* answer) { return answer != nullptr && answer->answer.is_last(); }

bool cornet_answer_is_undefined(const cornet_answer* answer) {
    return answer != nullptr && answer->answer.is_undefined();
}

void cornet_answer_free(cornet_answer* answer) { delete answer; }
