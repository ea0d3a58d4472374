/* Cornet's C API, for C and for other languages. It mirrors cornet.hpp, where each call is explained.
 *
 * - Text is UTF-8, as a pointer and a length.
 * - A struct's first member is its own size. Zero in any other member means the default, and so does a null struct.
 * - A function takes over each `cornet_term*` that it is given, even if it fails, and only borrows a
 *   `const cornet_term*`. Likewise the caller owns what is returned, unless that is const.
 * - A function that makes a term returns null if it cannot. A null handle is a CORNET_USAGE_ERROR wherever it goes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "cornet/export.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*) */

typedef struct cornet_engine cornet_engine;
typedef struct cornet_prepared cornet_prepared;
typedef struct cornet_query cornet_query;
typedef struct cornet_answer cornet_answer;
typedef struct cornet_term cornet_term;
typedef struct cornet_call cornet_call;

/* The CORNET_API_VERSION of the library, which must be no lower than that of this header. */
CORNET_API int cornet_api_version(void);

typedef enum cornet_status {
    CORNET_OK = 0,
    CORNET_NO_ANSWER = 1,
    CORNET_PAUSED = 2,
    CORNET_ERROR = -1, /* a Prolog exception */
    CORNET_LOAD_ERROR = -2,
    CORNET_CONVERSION_ERROR = -3,
    CORNET_USAGE_ERROR = -4,
    CORNET_OUT_OF_TIME = -5,
    CORNET_OUT_OF_INFERENCES = -6,
    CORNET_OUT_OF_MEMORY = -7,
    CORNET_STOPPED = -8,
    CORNET_HALTED = -9,
    CORNET_HOST_ERROR = -10 /* for a callback to return */
} cornet_status;

typedef struct cornet_text {
    const char* data;
    size_t size;
} cornet_text;

/* A view of text that ends in a zero byte. */
CORNET_API cornet_text cornet_text_of(const char* text);

/* Terms. */

typedef enum cornet_kind {
    CORNET_VARIABLE,
    CORNET_INTEGER,
    CORNET_RATIONAL,
    CORNET_FLOATING,
    CORNET_STRING,
    CORNET_ATOM,
    CORNET_COMPOUND,
    CORNET_HANDLE,
    CORNET_NO_TERM = -1 /* the kind of a null pointer */
} cornet_kind;

CORNET_API cornet_term* cornet_variable(void);
CORNET_API cornet_term* cornet_integer(int64_t value);
CORNET_API cornet_term* cornet_floating(double value);
CORNET_API cornet_term* cornet_atom(cornet_text text);
CORNET_API cornet_term* cornet_string(cornet_text text);
CORNET_API cornet_term* cornet_compound(cornet_text name, cornet_term* const* arguments, size_t arity);
CORNET_API cornet_term* cornet_list(cornet_term* const* elements, size_t count);
/* Keys are atoms or integers, each given once. The tag is an atom or a variable. A dict's kind is CORNET_COMPOUND. */
CORNET_API cornet_term* cornet_dict(cornet_term* tag, cornet_term* const* keys, cornet_term* const* values,
                                    size_t count);
CORNET_API cornet_term* cornet_parse(cornet_text text);
/* The same, but if it returns null it sets `error` to a string that says why, for the caller to free. */
CORNET_API cornet_term* cornet_parse_or_error(cornet_text text, cornet_term** error);
/* One JSON value, in which objects are dicts. `error` is as above, and may be null. */
CORNET_API cornet_term* cornet_from_json(cornet_text text, cornet_term** error);
/* An object of the host's. `release`, if any, gets it once no term or engine has it, even if this call fails. Each
 * call with a `release` makes a handle that differs from all others, so copy the term to pass the same one again. */
CORNET_API cornet_term* cornet_handle(cornet_text type, void* object, void (*release)(void* object));
CORNET_API cornet_term* cornet_term_copy(const cornet_term* term);
CORNET_API void cornet_term_free(cornet_term* term);

CORNET_API cornet_kind cornet_term_kind(const cornet_term* term);
CORNET_API cornet_status cornet_term_integer(const cornet_term* term, int64_t* value);
CORNET_API cornet_status cornet_term_floating(const cornet_term* term, double* value);
/* The parts of an integer or a rational of any size, in lowest terms. */
CORNET_API cornet_term* cornet_term_numerator(const cornet_term* term);
CORNET_API cornet_term* cornet_term_denominator(const cornet_term* term);
/* The text of an atom or a string, the name of a compound term or a handle's type. It lasts as long as the term. */
CORNET_API cornet_status cornet_term_text(const cornet_term* term, cornet_text* text);
CORNET_API size_t cornet_term_arity(const cornet_term* term);
/* Counts from 0. A list is '.'(Head, Tail) or the atom []. */
CORNET_API cornet_term* cornet_term_argument(const cornet_term* term, size_t index);
CORNET_API bool cornet_term_is_list(const cornet_term* term);
/* Sets `count` to the length of a proper list, and makes terms of as many of its elements as there is `room` for. */
CORNET_API cornet_status cornet_term_elements(const cornet_term* term, cornet_term** elements, size_t room,
                                              size_t* count);
CORNET_API bool cornet_term_is_dict(const cornet_term* term);
/* A dict's tag, the list of its Key-Value pairs, and the value of one key. Null if there is no such thing. */
CORNET_API cornet_term* cornet_term_tag(const cornet_term* term);
CORNET_API cornet_term* cornet_term_entries(const cornet_term* term);
CORNET_API cornet_term* cornet_term_find(const cornet_term* term, const cornet_term* key);
/* What a handle of that type stands for. It lasts at least as long as the term. */
CORNET_API cornet_status cornet_term_object(const cornet_term* term, cornet_text type, void** object);
CORNET_API bool cornet_term_is_cyclic(const cornet_term* term);
/* Tells variables apart, and lets a walk visit a shared compound term once: while two terms last, they have the same
 * address only if they are the same. It is null for a constant, and for a part that a walk comes to only once. */
CORNET_API const void* cornet_term_identity(const cornet_term* term);
/* Sets `order` to -1, 0 or 1. */
CORNET_API cornet_status cornet_term_compare(const cornet_term* a, const cornet_term* b, int* order);
/* A string that holds the term as writeq/1 shows it. */
CORNET_API cornet_term* cornet_term_to_string(const cornet_term* term);
/* A string that holds the term as JSON. `error` is as for cornet_from_json. */
CORNET_API cornet_term* cornet_term_to_json(const cornet_term* term, cornet_term** error);

/* Engines. */

typedef struct cornet_options {
    size_t size;
    size_t max_memory;
    bool iso;
    size_t no_native; /* unless it is 0, no machine code is made */
} cornet_options;

typedef struct cornet_budget {
    size_t size;
    double seconds;
    int64_t inferences;
    size_t memory;
    bool is_timed; /* even if `seconds` is zero, which then means that no time is left */
} cornet_budget;

typedef struct cornet_permissions {
    size_t size;
    bool files;
    bool environment;
    bool input;
    const cornet_text* readable_folders;
    size_t readable_folder_count;
    bool threads;
} cornet_permissions;

typedef struct cornet_statistics {
    size_t size;
    int64_t inferences;
    size_t memory;
    size_t atoms;
    size_t collections;
} cornet_statistics;

CORNET_API cornet_status cornet_engine_new(const cornet_options* options, cornet_engine** engine);
CORNET_API cornet_status cornet_engine_clone(const cornet_engine* original, cornet_engine** engine);
CORNET_API void cornet_engine_free(cornet_engine* engine);

CORNET_API cornet_status cornet_set_permissions(cornet_engine* engine, const cornet_permissions* permissions);
CORNET_API cornet_status cornet_set_budget(cornet_engine* engine, const cornet_budget* budget);
CORNET_API cornet_status cornet_get_statistics(cornet_engine* engine, cornet_statistics* statistics);
CORNET_API void cornet_stop(cornet_engine* engine);

/* Messages. A call on an engine or one of its queries leaves its errors and warnings there until the next call. */

typedef struct cornet_message {
    size_t size;
    bool is_error;
    cornet_text text;
    const cornet_term* term;
    cornet_text file;
    size_t line;
    size_t column;
} cornet_message;

CORNET_API size_t cornet_message_count(const cornet_engine* engine);
CORNET_API cornet_status cornet_get_message(const cornet_engine* engine, size_t index, cornet_message* message);
/* What went wrong in the last call, as text that ends in a zero byte; empty if nothing did. */
CORNET_API const char* cornet_error_text(const cornet_engine* engine);

/* Loading. */

CORNET_API cornet_status cornet_consult(cornet_engine* engine, cornet_text file);
CORNET_API cornet_status cornet_consult_text(cornet_engine* engine, cornet_text text, cornet_text name);
/* `options` is a list, as for load_data/2, or null for none. */
CORNET_API cornet_status cornet_load_data(cornet_engine* engine, cornet_text file, const cornet_term* options);

/* Leaves a warning for each call to a predicate that nothing defines. */
CORNET_API cornet_status cornet_check(cornet_engine* engine);

/* Calls `work`. A negative status from that takes back what it did, and is returned with the messages of the engine's
 * last call. */
CORNET_API cornet_status cornet_transaction(cornet_engine* engine, cornet_status (*work)(void* data), void* data);

/* `arguments` holds `rows` times `arity` terms. */
CORNET_API cornet_status cornet_add_facts(cornet_engine* engine, cornet_text name, size_t arity,
                                          cornet_term* const* arguments, size_t rows);
CORNET_API cornet_status cornet_remove_facts(cornet_engine* engine, cornet_text name, size_t arity,
                                             cornet_term* const* arguments, size_t rows, size_t* removed);
CORNET_API cornet_status cornet_add_facts_in(cornet_engine* engine, cornet_text module, cornet_text name, size_t arity,
                                             cornet_term* const* arguments, size_t rows);
CORNET_API cornet_status cornet_remove_facts_in(cornet_engine* engine, cornet_text module, cornet_text name,
                                                size_t arity, cornet_term* const* arguments, size_t rows,
                                                size_t* removed);
CORNET_API cornet_status cornet_build_index(cornet_engine* engine, cornet_text pattern);

/* Queries. Where `answer` is null, the status alone tells whether there was one that is true: undefined answers are
 * then passed over, as they always are by cornet_once. */

typedef struct cornet_binding {
    cornet_text name;
    cornet_term* value;
} cornet_binding;

CORNET_API cornet_status cornet_once(cornet_engine* engine, cornet_text text, const cornet_binding* bindings,
                                     size_t count, const cornet_budget* budget, cornet_answer** answer);

CORNET_API cornet_status cornet_prepare(cornet_engine* engine, cornet_text text, cornet_prepared** prepared);
/* It is a CORNET_USAGE_ERROR to run this one without a value for each of the variables named. */
CORNET_API cornet_status cornet_prepare_requiring(cornet_engine* engine, cornet_text text, const cornet_text* names,
                                                  size_t count, cornet_prepared** prepared);
CORNET_API void cornet_prepared_free(cornet_prepared* prepared);

CORNET_API cornet_status cornet_query_open(cornet_engine* engine, const cornet_prepared* prepared,
                                           const cornet_binding* bindings, size_t count, const cornet_budget* budget,
                                           cornet_query** query);
CORNET_API cornet_status cornet_query_next(cornet_query* query, cornet_answer** answer);
/* CORNET_PAUSED, or CORNET_OK if cornet_query_next would now return at once. */
CORNET_API cornet_status cornet_query_run_for(cornet_query* query, double seconds);
/* Whether it has paused at a call that cornet_call_finish has yet to end. */
CORNET_API bool cornet_query_is_waiting(const cornet_query* query);
/* Calls `wake` once, as soon as it is not waiting: now, or else from cornet_call_finish. */
CORNET_API cornet_status cornet_query_on_ready(cornet_query* query, void (*wake)(void* data), void* data);
/* Makes this query alone end with CORNET_STOPPED. Safe in any thread or signal handler. */
CORNET_API void cornet_query_stop(cornet_query* query);
/* Frees the query too, whatever the status. */
CORNET_API cornet_status cornet_query_close(cornet_query* query);

/* What these return lasts as long as the answer, and is null or empty if there is no such thing. */
CORNET_API const cornet_term* cornet_answer_get(const cornet_answer* answer, cornet_text name);
CORNET_API size_t cornet_answer_name_count(const cornet_answer* answer);
CORNET_API cornet_text cornet_answer_name(const cornet_answer* answer, size_t index);
CORNET_API const cornet_term* cornet_answer_constraint(const cornet_answer* answer, size_t index);
CORNET_API bool cornet_answer_is_last(const cornet_answer* answer);
CORNET_API bool cornet_answer_is_undefined(const cornet_answer* answer);
CORNET_API void cornet_answer_free(cornet_answer* answer);

/* Callbacks. One that returns a negative status ends the query past every catch/3, and the caller gets that status.
 * Clones share `data`, which stays the host's and must last while any of them can call back. */

/* Returns CORNET_OK with every output set, CORNET_NO_ANSWER, or what cornet_call_raise returns. */
typedef cornet_status (*cornet_predicate)(void* data, cornet_call* call);

CORNET_API cornet_status cornet_define(cornet_engine* engine, cornet_text name, size_t inputs, size_t outputs,
                                       cornet_predicate predicate, void* data);
/* `next` is called for each solution until it has none. However the call ends, `release` gets any state it has set. */
CORNET_API cornet_status cornet_define_many(cornet_engine* engine, cornet_text name, size_t inputs, size_t outputs,
                                            cornet_predicate next, void (*release)(void* state), void* data);

/* `start` may also return CORNET_PAUSED. The query then waits, and the call lasts, with its inputs, until it is given
 * to cornet_call_finish with the status that `start` would have returned. Any thread may do that, and must do it once.
 */
CORNET_API cornet_status cornet_define_later(cornet_engine* engine, cornet_text name, size_t inputs, size_t outputs,
                                             cornet_predicate start, void* data);
/* Both at once: `next` may return CORNET_PAUSED for any solution. `release` waits for a call that has yet to finish. */
CORNET_API cornet_status cornet_define_many_later(cornet_engine* engine, cornet_text name, size_t inputs,
                                                  size_t outputs, cornet_predicate next, void (*release)(void* state),
                                                  void* data);
CORNET_API cornet_status cornet_call_finish(cornet_call* call, cornet_status status);

/* The engine that is calling, which may be a clone. It is lent until the callback returns. */
CORNET_API cornet_engine* cornet_call_engine(cornet_call* call);
CORNET_API const cornet_term* cornet_call_input(const cornet_call* call, size_t index);
CORNET_API cornet_status cornet_call_output(cornet_call* call, size_t index, cornet_term* value);
/* Raises a Prolog exception, which the rules may catch. */
CORNET_API cornet_status cornet_call_raise(cornet_call* call, cornet_term* ball);
/* Likewise raises the error for an input that is not of the `expected` type, which names the predicate and argument. */
CORNET_API cornet_status cornet_call_refuse(cornet_call* call, size_t index, cornet_text expected);
/* A pointer that starts as null and is kept from one solution of a call to the next. */
CORNET_API void** cornet_call_state(cornet_call* call);

typedef cornet_status (*cornet_progress)(void* data);
typedef cornet_status (*cornet_writer)(void* data, const char* bytes, size_t size);
/* `size` comes in as the room in `bytes`, and goes out as how many were stored: 0 at the end. */
typedef cornet_status (*cornet_reader)(void* data, char* bytes, size_t* size);

/* A null callback restores the default. */
CORNET_API cornet_status cornet_on_progress(cornet_engine* engine, double seconds, cornet_progress report, void* data);
CORNET_API cornet_status cornet_redirect_output(cornet_engine* engine, cornet_writer write, void* data);
CORNET_API cornet_status cornet_redirect_errors(cornet_engine* engine, cornet_writer write, void* data);
CORNET_API cornet_status cornet_redirect_input(cornet_engine* engine, cornet_reader read, void* data);

/* NOLINTEND(modernize-*) */

#ifdef __cplusplus
}
#endif
