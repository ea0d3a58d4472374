% More predicates on terms and numbers.

:- module('$terms', [
    (\=@=)/2, numbervars/1, numbervars/4, var_number/2, term_singletons/2, term_hash/4, copy_term/4, functor/4,
    nonground/2, copy_term_nat/4, is_callable/1, rational/3, divmod/4, nth_integer_root_and_remainder/4,
    float_class/2, current_arithmetic_function/1, set_random/1, random_property/1, is_most_general_term/1,
    bounded_number/3
]).

%! @A \=@= @B
%  A and B are not variants.
A \=@= B :- \+ A =@= B.

%! numbervars(+Term)
%! numbervars(+Term, +Start, -End, +Options)
%  Like numbervars/3. The option singletons(true) names the variables that occur once `_`, attvar(Action) says whether
%  to `bind`, `skip` or raise an `error` for attributed ones, and functor_name(Name) replaces '$VAR'.
numbervars(Term) :- numbervars(Term, 0, _).

numbervars(Term, Start, End, Options) :-
    option(functor_name(Name), Options, '$VAR'),
    option(attvar(Action), Options, error),
    must_be(oneof([bind, skip, error]), Action),
    option(singletons(Marking), Options, false),
    must_be(boolean, Marking),
    ( Marking == true, acyclic_term(Term) -> term_singletons(Term, Singletons) ; Singletons = [] ),
    Anonymous =.. [Name, '_'],
    maplist(name_variable(Action, Anonymous), Singletons),
    term_variables(Term, Variables),
    foldl(number_variable(Action, Name), Variables, Start, End).

number_variable(Action, Name, Variable, N, Next) :-
    Numbered =.. [Name, N],
    name_variable(Action, Numbered, Variable),
    ( var(Variable) -> Next = N ; Next is N + 1 ).

name_variable(Action, Name, Variable) :-
    (   \+ attvar(Variable) -> Variable = Name
    ;   Action == bind -> del_attrs(Variable), Variable = Name
    ;   Action == skip -> true
    ;   throw(error(type_error(free_of_attvar, Variable), _))
    ).

%! var_number(@Term, -N)
%  Term is '$VAR'(N).
var_number(Term, N) :- nonvar(Term), Term = '$VAR'(N).

%! term_singletons(@Term, -Variables)
%  The variables that occur once in Term.
term_singletons(Term, Singletons) :-
    must_be(acyclic, Term),
    term_variables(Term, Variables),
    copy_term_nat(Variables-Term, Counters-Copy),
    count_occurrences(Copy),
    singles(Variables, Counters, Singletons).

count_occurrences(Term) :-
    (   var(Term) -> ( attvar(Term) -> put_attr(Term, occurs, often) ; put_attr(Term, occurs, once) )
    ;   compound(Term) -> compound_name_arguments(Term, _, Arguments), maplist(count_occurrences, Arguments)
    ;   true
    ).

singles([], [], []).
singles([Variable|Variables], [Counter|Counters], Singletons) :-
    ( get_attr(Counter, occurs, once) -> Singletons = [Variable|More] ; Singletons = More ),
    singles(Variables, Counters, More).

%! term_hash(@Term, +Depth, +Range, -Hash)
%  A hash below Range of Term's top Depth levels, if they are ground.
term_hash(Term, Depth, Range, Hash) :-
    must_be(nonneg, Depth),
    must_be(positive_integer, Range),
    top(Depth, Term, Top),
    term_hash(Top, Whole),
    ( var(Whole) -> true ; Hash is Whole mod Range ).

top(Depth, Term, Top) :-
    (   Depth =:= 0 -> Top = []
    ;   compound(Term)
    ->  Below is Depth - 1,
        compound_name_arguments(Term, Name, Arguments),
        maplist(top(Below), Arguments, Tops),
        compound_name_arguments(Top, Name, Tops)
    ;   Top = Term
    ).

%! copy_term(+Variables, +Term, -NewVariables, -Copy)
%! copy_term_nat(+Variables, +Term, -NewVariables, -Copy)
%  Copy is Term with only the variables of Variables renamed. copy_term_nat/4 drops their attributes.
copy_term(Variables, Term, NewVariables, Copy) :-
    kept_variables(Variables, Term, Kept),
    copy_term(Variables-Term-Kept, NewVariables-Copy-Stand),
    maplist(del_attrs, Stand),
    Stand = Kept.

copy_term_nat(Variables, Term, NewVariables, Copy) :-
    kept_variables(Variables, Term, Kept),
    copy_term_nat(Variables-Term-Kept, NewVariables-Copy-Kept).

kept_variables(Variables, Term, Kept) :-
    term_variables(Variables, Renamed),
    term_variables(Renamed-Term, All),
    append(Renamed, Kept, All).

%! functor(?Term, ?Name, ?Arity, ?Type)
%  Like functor/3. Type is `atom`, `compound`, `callable` or `atomic`, and tells `f` from `f()`.
functor(Term, Name, Arity, Type) :-
    ( var(Term), Type == compound -> compound_name_arity(Term, Name, Arity) ; functor(Term, Name, Arity) ),
    (   nonvar(Type) -> must_be(oneof([atom, compound, callable, atomic]), Type), call(Type, Term)
    ;   compound(Term) -> Type = compound
    ;   atom(Term) -> Type = atom
    ;   Type = atomic
    ).

%! nonground(@Term, -Variable)
%  Variable is the first variable in Term.
nonground(Term, Variable) :- term_variables(Term, [Variable|_]).

%! is_most_general_term(@Term)
%  Term is an atom, or a compound term or list whose arguments are distinct plain variables.
is_most_general_term(Term) :-
    ( is_list(Term) -> Arguments = Term ; callable(Term), Term =.. [_|Arguments] ),
    term_attvars(Arguments, []),
    term_variables(Arguments, Variables),
    Variables == Arguments.

%! bounded_number(-Low, -High, +Number)
%  Low and High are the neighbours of a finite Number: floats for a float, and otherwise integers.
bounded_number(Low, High, Number) :-
    (   float(Number)
    ->  abs(Number) < inf, Low is nexttoward(Number, -inf), High is nexttoward(Number, inf)
    ;   must_be(number, Number), Low is ceiling(Number) - 1, High is floor(Number) + 1
    ).

%! is_callable(@Term)
%  Term is callable, once any modules are taken off it.
is_callable(Term) :- strip_module(Term, _, Goal), callable(Goal).

%! rational(@Term, -Numerator, -Denominator)
%  Term is this integer or rational, in lowest terms.
rational(Term, Numerator, Denominator) :-
    rational(Term), Numerator is numerator(Term), Denominator is denominator(Term).

%! divmod(+Dividend, +Divisor, -Quotient, -Remainder)
%  `div` and `mod` at once.
divmod(Dividend, Divisor, Quotient, Remainder) :- Quotient is Dividend div Divisor, Remainder is Dividend mod Divisor.

%! nth_integer_root_and_remainder(+N, +I, -Root, -Remainder)
%  Root^N + Remainder = I, with Root as far from zero as it can be without passing I.
nth_integer_root_and_remainder(N, I, Root, Remainder) :-
    must_be(positive_integer, N),
    must_be(integer, I),
    (   I < 0, N mod 2 =:= 0 -> throw(error(evaluation_error(undefined), context(nth_integer_root_and_remainder/4, _)))
    ;   I =:= 0 -> Root = 0
    ;   Size is abs(I), Above is 1 << (msb(Size) // N + 1), newton(N, Size, Above, Found), Root is sign(I) * Found
    ),
    Remainder is I - Root^N.

newton(N, I, Guess, Root) :-
    Next is ((N - 1) * Guess + I // Guess^(N - 1)) // N,
    ( Next >= Guess -> Root = Guess ; newton(N, I, Next, Root) ).

%! float_class(+Float, -Class)
%  Class is nan, infinite, zero, subnormal or normal.
float_class(Float, Class) :-
    must_be(float, Float),
    (   Float =\= Float -> Class = nan
    ;   abs(Float) =:= inf -> Class = infinite
    ;   Float =:= 0 -> Class = zero
    ;   abs(Float) < 2.2250738585072014e-308 -> Class = subnormal
    ;   Class = normal
    ).

%! current_arithmetic_function(?Head)
%  Head is the most general form of a function that is/2 knows.
current_arithmetic_function(Qualified) :-
    strip_module(Qualified, _, Head),
    '$functions'(Functions),
    (   nonvar(Head) -> functor(Head, Name, Arity), memberchk(Name/Arity, Functions)
    ;   '$member'(Name/Arity, Functions), functor(Head, Name, Arity)
    ).

%! set_random(+Option)
%! random_property(?Property)
%  seed(Seed) restarts the random numbers, from the clock if Seed is `random`. state(State) saves and restores them.
%  The clones of an engine that has been given a seed or a state repeat its numbers.
set_random(Option) :-
    must_be(compound, Option),
    (   Option = seed(Seed)
    ->  must_be(ground, Seed),
        (   Seed == random -> '$now'(time, State)
        ;   integer(Seed) -> State is Seed * 0x9E3779B97F4A7C15
        ;   term_hash(Seed, State)
        ),
        '$random_state'(_, State)
    ;   Option = state(State) -> '$random_state'(_, State)
    ;   domain_error(random_option, Option)
    ),
    ( Option == seed(random) -> '$seeded'(false) ; '$seeded'(true) ).

random_property(state(State)) :- '$random_state'(State, State).
