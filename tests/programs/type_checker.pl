% Hindley-Milner type inference, relying on the occurs check.
:- initialization(main, main).
:- op(600, xfy, ~>), op(150, yfx, $).

type(_, N, int) :- integer(N), !.
type(Env, X, T) :- atom(X), !,
    ( memberchk(X-Scheme, Env) -> fresh(Scheme, T) ; throw(error(unbound_name(X), _)) ).
type(Env, fun(X, B), A ~> R) :- type([X-mono(A)|Env], B, R).
type(Env, F $ A, R) :- type(Env, F, TF), type(Env, A, TA),
    ( unify_with_occurs_check(TF, TA ~> R) -> true ; throw(error(mismatch(TF, TA), _)) ).
type(Env, let(X, V, B), T) :- type(Env, V, TV), type([X-poly(Env, TV)|Env], B, T).
type(Env, (A, B), TA * TB) :- type(Env, A, TA), type(Env, B, TB).

fresh(mono(T), T).
fresh(poly(Env, T), U) :- term_variables(Env, Free), copy_term(Free-T, Free-U).

:- use_module(library(error)).
:- multifile error:has_type/2.
error:has_type(expression, E) :- ground(E).

check(E) :-
    must_be(expression, E),
    catch(type([succ-mono(int ~> int)], E, T), error(Why, _), T = failed(Why)),
    term_variables(T, Vs),
    foldl([V, Name = V, C0, C]>>(char_code(Name, C0), C is C0 + 1), Vs, Names, 0'A, _),
    format("~w :: ~W~n", [E, T, [variable_names(Names), spacing(next_argument)]]).

main :-
    maplist(check, [fun(x, x), fun(f, fun(g, fun(x, f $ (g $ x)))), let(id, fun(x, x), (id $ 1, id $ succ)),
                    fun(x, x $ x), succ $ succ, y]),
    catch(check(fun(x, _)), error(type_error(Type, _), _), writeln(not(Type))),
    term_subsumer(f(a, b, a), f(c, b, c), G), numbervars(G, 0, _), print(G), nl.
