% Where a goal's time goes. The machine stops every two thousand calls or so to check its budgets; while profiling, it
% also notes where it is.

:- module(prolog_profile, [profile/1]).

:- meta_predicate profile(0).

%! profile(:Goal)
%  Calls Goal once at full speed, and prints the time spent in each predicate's own clauses, most first. That includes
%  the arithmetic and the tests in them. The figures come from samples, and are printed however Goal ends.
profile(Goal) :- setup_call_cleanup('$start_sampling', once(Goal), ( '$stop_sampling'(Samples), report(Samples) )).

report([]) :- !, writeln('The goal was too brief to profile.').
report(Samples) :-
    maplist(labelled, Samples, Labelled),
    keysort(Labelled, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Seconds-Predicate, ( member(Predicate-Parts, Groups), sum_list(Parts, Seconds) ), Rows),
    sort(1, @>=, Rows, Ranked),
    aggregate_all(sum(Seconds), member(Seconds-_, Rows), Total),
    format("~tshare~7|~tseconds~17|  predicate~n"),
    forall(limit(20, member(Seconds-Predicate, Ranked)),
           (   Share is 100 * Seconds / max(Total, epsilon),
               format("~t~1f%~7|~t~3f~17|  ~w~n", [Share, Seconds, Predicate])
           )).

% The compiler makes a predicate of each lambda and goal argument.
labelled(Indicator-Seconds, Label-Seconds) :-
    strip_module(Indicator, _, Name/_),
    (   sub_atom(Name, 0, _, _, "$closure_") -> Label = "lambdas and goal arguments"
    ;   format(string(Label), "~q", [Indicator])
    ).
