// What the package uses of cornet.h, as WebAssembly shows it. The build links exactly the functions that are named here.
//
// A struct that C passes by value, such as a cornet_text, is passed by its address. One that C returns is written to an
// extra first argument. A bool is 0 or 1.

export type Pointer = number;

export enum Status {
    ok = 0,
    noAnswer = 1,
    paused = 2,
    error = -1,
    loadError = -2,
    conversionError = -3,
    usageError = -4,
    outOfTime = -5,
    outOfInferences = -6,
    outOfMemory = -7,
    stopped = -8,
    halted = -9,
    hostError = -10,
}

export enum Kind {
    variable,
    integer,
    rational,
    floating,
    string,
    atom,
    compound,
    handle,
}

export interface CApi {
    malloc(bytes: number): Pointer;
    free(block: Pointer): void;

    cornet_variable(): Pointer;
    cornet_integer(value: bigint): Pointer;
    cornet_floating(value: number): Pointer;
    cornet_atom(text: Pointer): Pointer;
    cornet_string(text: Pointer): Pointer;
    cornet_compound(name: Pointer, args: Pointer, arity: number): Pointer;
    cornet_list(elements: Pointer, count: number): Pointer;
    cornet_dict(tag: Pointer, keys: Pointer, values: Pointer, count: number): Pointer;
    cornet_parse(text: Pointer): Pointer;
    cornet_handle(type: Pointer, object: number, release: Pointer): Pointer;
    cornet_term_copy(term: Pointer): Pointer;
    cornet_term_free(term: Pointer): void;

    cornet_term_kind(term: Pointer): Kind;
    cornet_term_integer(term: Pointer, value: Pointer): Status;
    cornet_term_floating(term: Pointer, value: Pointer): Status;
    cornet_term_numerator(term: Pointer): Pointer;
    cornet_term_denominator(term: Pointer): Pointer;
    cornet_term_text(term: Pointer, text: Pointer): Status;
    cornet_term_arity(term: Pointer): number;
    cornet_term_argument(term: Pointer, index: number): Pointer;
    cornet_term_is_list(term: Pointer): number;
    cornet_term_is_dict(term: Pointer): number;
    cornet_term_entries(term: Pointer): Pointer;
    cornet_term_object(term: Pointer, type: Pointer, object: Pointer): Status;
    cornet_term_is_cyclic(term: Pointer): number;
    cornet_term_identity(term: Pointer): Pointer;
    cornet_term_to_string(term: Pointer): Pointer;

    cornet_engine_new(options: Pointer, engine: Pointer): Status;
    cornet_set_permissions(engine: Pointer, permissions: Pointer): Status;
    cornet_set_budget(engine: Pointer, budget: Pointer): Status;
    cornet_message_count(engine: Pointer): number;
    cornet_get_message(engine: Pointer, index: number, message: Pointer): Status;

    cornet_consult(engine: Pointer, file: Pointer): Status;
    cornet_consult_text(engine: Pointer, text: Pointer, name: Pointer): Status;
    cornet_check(engine: Pointer): Status;
    cornet_add_facts(engine: Pointer, name: Pointer, arity: number, args: Pointer, rows: number): Status;
    cornet_remove_facts(
        engine: Pointer,
        name: Pointer,
        arity: number,
        args: Pointer,
        rows: number,
        removed: Pointer,
    ): Status;

    cornet_prepare(engine: Pointer, text: Pointer, prepared: Pointer): Status;
    cornet_prepared_free(prepared: Pointer): void;
    cornet_query_open(
        engine: Pointer,
        prepared: Pointer,
        bindings: Pointer,
        count: number,
        budget: Pointer,
        query: Pointer,
    ): Status;
    cornet_query_next(query: Pointer, answer: Pointer): Status;
    cornet_query_run_for(query: Pointer, seconds: number): Status;
    cornet_query_is_waiting(query: Pointer): number;
    cornet_query_stop(query: Pointer): void;
    cornet_query_close(query: Pointer): Status;

    cornet_answer_get(answer: Pointer, name: Pointer): Pointer;
    cornet_answer_name_count(answer: Pointer): number;
    cornet_answer_name(result: Pointer, answer: Pointer, index: number): void;
    cornet_answer_constraint(answer: Pointer, index: number): Pointer;
    cornet_answer_is_last(answer: Pointer): number;
    cornet_answer_is_undefined(answer: Pointer): number;
    cornet_answer_free(answer: Pointer): void;

    cornet_define_many_later(
        engine: Pointer,
        name: Pointer,
        inputs: number,
        outputs: number,
        next: Pointer,
        release: Pointer,
        data: number,
    ): Status;
    cornet_define_later(
        engine: Pointer,
        name: Pointer,
        inputs: number,
        outputs: number,
        start: Pointer,
        data: number,
    ): Status;
    cornet_call_finish(call: Pointer, status: Status): Status;
    cornet_call_input(call: Pointer, index: number): Pointer;
    cornet_call_output(call: Pointer, index: number, value: Pointer): Status;
    cornet_call_raise(call: Pointer, ball: Pointer): Status;
    cornet_call_state(call: Pointer): Pointer;

    cornet_redirect_output(engine: Pointer, write: Pointer, data: number): Status;
    cornet_redirect_errors(engine: Pointer, write: Pointer, data: number): Status;
    cornet_redirect_input(engine: Pointer, read: Pointer, data: number): Status;
}
