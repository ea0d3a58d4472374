/* A host in C: one predicate of its own, one rule, and a loop over the answers. */
#include <cornet/cornet.h>
#include <stdio.h>

#define TEXT cornet_text_of

/* square(+N, -Square) */
static cornet_status square(void* data, cornet_call* call) {
    int64_t n = 0;
    (void)data;
    if (cornet_term_integer(cornet_call_input(call, 0), &n) != CORNET_OK) return CORNET_NO_ANSWER;
    return cornet_call_output(call, 0, cornet_integer(n * n));
}

static cornet_status print_squares(cornet_engine* engine, const cornet_prepared* squares, int64_t limit) {
    const cornet_binding bindings[] = {{TEXT("Limit"), cornet_integer(limit)}};
    const cornet_budget budget = {.size = sizeof budget, .seconds = 10};
    cornet_query* query = NULL;
    cornet_answer* answer = NULL;
    cornet_status status = cornet_query_open(engine, squares, bindings, 1, &budget, &query);
    if (status != CORNET_OK) return status;
    while ((status = cornet_query_next(query, &answer)) == CORNET_OK) {
        int64_t value = 0;
        cornet_term_integer(cornet_answer_get(answer, TEXT("S")), &value);
        printf("%lld\n", (long long)value);
        cornet_answer_free(answer);
    }
    if (status < 0) fprintf(stderr, "%s\n", cornet_error_text(engine));
    cornet_query_close(query);
    return status;
}

int main(void) {
    const char* rules = "squares(Limit, S) :- between(1, Limit, N), square(N, S).";
    cornet_engine* engine = NULL;
    cornet_prepared* squares = NULL;
    const bool ready = cornet_engine_new(NULL, &engine) == CORNET_OK &&
                       cornet_define(engine, TEXT("square"), 1, 1, square, NULL) == CORNET_OK &&
                       cornet_consult_text(engine, TEXT(rules), TEXT("rules")) == CORNET_OK &&
                       cornet_prepare(engine, TEXT("squares(Limit, S)"), &squares) == CORNET_OK;
    if (!ready) fprintf(stderr, "%s\n", cornet_error_text(engine));
    const bool done = ready && print_squares(engine, squares, 3) == CORNET_NO_ANSWER;
    cornet_prepared_free(squares);
    cornet_engine_free(engine);
    return done ? 0 : 1;
}
