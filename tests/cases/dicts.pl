% Dicts: their syntax, their predicates, functional notation, and dicts in the rest of the language.

reads(Text, Term) :- term_string(Term, Text).
canonical(Text) :- term_string(Term, Text), write_canonical(Term).
reads_back(Term) :- forall(member(Format, ["~q", "~k"]), ( format(string(Text), Format, [Term]), reads(Text, Copy), Copy =@= Term )).
dot(Left, Right, Term) :- atom_concat($, dot, Name), Term =.. [Name, Left, Right].

% Syntax
case(keys_are_sorted, writeq(t{b: 2, 10: x, a: 1, -3: y, 9: z}), output('t{-3:y,9:z,10:x,a:1,b:2}')).
case(unification, T{a: X, b: 2} = t{b: Y, a: 1}, all(T-X-Y, [t-1-2])).
case(other_keys_do_not_unify, t{a: 1} = t{a: 1, b: _}, fail).
case(any_value, writeq(t{a: (b :- c), d: (e, f), g: -1, h: - a, 'I j': "s"}),
     output('t{\'I j\':"s",a:(b:-c),d:(e,f),g: -1,h: -a}')).
case(operator_as_tag, ( reads("[table{legs: 4}, mod{}, - mod{a: 1}]", [A, B, -C]), maplist(is_dict, [A, B, C], Tags) ),
     all(Tags, [[table, mod, mod]])).
case(braces_after_an_operator(Text), canonical(Text), output(Expected)) :-
    member(Text-Expected, ["-{a}"-'-({}(a))', "\\+{a:b}"-'\\+({}(:(a,b)))', "dynamic{a}"-'dynamic({}(a))', "x is{a}"-'is(x,{}(a))']).
case(bad_syntax(Text), reads(Text, _), error(syntax_error(Why))) :-
    member(Text-Why, ["t{a}"-colon_expected, "t{a:-1}"-colon_expected, "t{X: 1}"-key_expected, "t{\"a\": 1}"-key_expected,
                      "t{1.0: a}"-key_expected, "t{a: 1,}"-key_expected, "t{a: 1, a: 1}"-duplicate_key, "t{"-key_expected,
                      "t {a: 1}"-operator_expected, "file.pl"-operator_expected, "p(a).q(b)"-operator_expected]).
case(dot_binds_tightest, ( reads("- X.a.b(1)^2", -(Dots^2)), dot(Inner, b(1), Dots), dot(X, a, Inner) ), true(var(X))).
case(operator_as_key, ( reads("X.dynamic - 1", Dot-1), dot(_, Key, Dot) ), all(Key, [dynamic])).
case(dot_as_operator, setup_call_cleanup(op(200, xfy, '.'), reads("X.b.[]", List), op(0, xfy, '.')), all(List, [[_, b]])).
case(reads_back(N), reads_back(Term), true) :-
    dot(X, 1, A), dot(A, 2, B), dot(X, -1, C), dot(a, b, D), dot(D, 'A b', E), dot([X], a mod b, F), dot(t{}, [], G),
    dict_pairs(Odd, f(x), [a-1]), dict_pairs(Minus, table, [-1-a]), t{a: 1, b: 2} =.. [Name|_], Unsorted =.. [Name, t, b, 1, a, 2],
    nth1(N, [B, C, E, F, G, Odd, Minus, Unsorted, '+'{'[]': [], '{}': {}, - : -}, - t{}, 1 - table{a: 1}, X{a: X}], Term).
case(positions, term_string(_, "t{b: 1, a: x}", [subterm_positions(P)]),
     all(P, [dict_position(0, 13, 0, 1, [key_value_position(2, 6, 3, 4, b, 2-3, 5-6), key_value_position(8, 12, 9, 10, a, 8-9, 11-12)])])).

% Predicates
case(get_enumerates, get_dict(K, t{b: 2, a: 1}, V), all(K-V, [a-1, b-2])).
case(get_and_put, get_dict(a, t{a: 1}, V, 2, D), all(V-D, [1-t{a: 2}])).
case(get_or_raise, get_dict_ex(b, t{a: 1}, _), error(existence_error(key, b, t{a: 1}))).
case(no_key, get_dict("a", t{}, _), error(type_error('dict-key', "a"))).
case(no_dict, put_dict(a, f(x), 1, _), error(type_error(dict, f(x)))).
case(no_entry, dict_create(_, t, [a]), error(type_error('key-value', a))).
case(delete_each, del_dict(K, t{a: 1, b: 2}, _, D), all(K-D, [a-t{b: 2}, b-t{a: 1}])).
case(select, select_dict(T{a: X}, t{a: 1, b: 2}, R), all(T-X-R, [t-1-_{b: 2}])).
case(select_from_list, _{a: X} :< [a = 1, b = 2], all(X, [1])).
case(partial, _{a: X, c: 0} >:< t{a: 1, b: _}, all(X, [1])).
case(same_keys, dict_same_keys(D, t{a: 1, b: 2}), all(D, [_{a: _, b: _}])).
case(set_until_backtracking, ( D = t{a: 1}, \+ \+ b_set_dict(a, D, 2) ), all(D, [t{a: 1}])).
case(set_for_good, ( D = t{a: 1, b: 1}, \+ \+ ( nb_set_dict(a, D, f(_)), nb_link_dict(b, D, 3) ) ), all(D, [t{a: f(_), b: 3}])).
case(set_needs_the_key, b_set_dict(b, t{a: 1}, 2), error(existence_error(key, b, _))).
case(set_leaves_a_copy, ( D = t{a: 1, b: 2}, put_dict(b, D, 3, E), b_set_dict(a, E, 9) ), all(D-E, [t{a: 1, b: 2}-t{a: 9, b: 3}])).

% Merging agrees with association lists, at sizes on both sides of the binary search.
random_pairs(Most, Pairs) :-
    random_between(0, Most, Count),
    findall(Key-N, ( between(1, Count, N), random_between(-20, 60, R), ( R > 20 -> atom_concat(k, R, Key) ; Key = R ) ), All),
    sort(1, @<, All, Pairs).
put_pair(Key-Value, Before, After) :- put_assoc(Key, Before, Value, After).
merges(Most) :-
    random_pairs(Most, Old), random_pairs(Most, New), dict_pairs(D, t, Old), put_dict(New, D, E),
    list_to_assoc(Old, Start), foldl(put_pair, New, Start, End), assoc_to_list(End, Expected),
    dict_pairs(E, t, Expected), forall(member(K-V, Expected), get_dict(K, E, V)), \+ get_dict(absent, E, _).
case(merging(Most), ( set_random(seed(Most)), forall(between(1, 15, _), merges(Most)) ), true) :- member(Most, [3, 20, 90]).

% library(dicts) and options
case(keys_and_size, ( dict_keys(t{b: 1, a: 2}, K), dict_size(t{b: 1, a: 2}, N) ), all(K-N, [[a, b]-2])).
case(mapdict, mapdict([_, A, B, C]>>(C is A + B), t{a: 1, b: 2}, t{a: 10, b: 20}, D), all(D, [t{a: 11, b: 22}])).
case(fill, dicts_to_same_keys([r{x: 1}, r{y: 2}], dict_fill(none), L), all(L, [[r{x: 1, y: none}, r{x: none, y: 2}]])).
case(join, dicts_join(id, [r{id: 2, a: 1}, r{id: 1}], [r{id: 2, b: 3}], L), all(L, [[r{id: 1}, r{id: 2, a: 1, b: 3}]])).
case(join_clash, dicts_join(id, [r{id: 1, a: 1}, r{id: 1, a: 2}], _), fail).
case(slice, dicts_slice([a, z], [r{a: 1, b: 2}], L), all(L, [[r{a: 1}]])).
case(compounds, ( dicts_to_compounds([_{a: 1}], [b, a], dict_fill(0), C), dicts_to_compounds(D, [x], dict_no_fill, [p(5)]) ),
     all(C-D, [[row(0, 1)]-[p{x: 5}]])).
case(options, ( option(a(A), _{a: 1}), option(z(Z), _{}, 0), select_option(a(_), t{a: 1, b: 2}, R), merge_options(_{a: 1}, [a(2), b(3)], M) ),
     all([A, Z, R, M], [[1, 0, t{b: 2}, [a(1), b(3)]]])).
case(dict_options, dict_options(D, [b(1), a = 2, b(3)]), all(D, [_{a: 2, b: 1}])).
case(must_be, must_be(dict, [a-1]), error(type_error(dict, _))).

% Functional notation
name_of(D, D.name).
path(D, D.get(a/b, none), D.put(a/c/d, 1)).
by_town(People, Town, Names) :- setof(N, P^( member(P, People), Town = P.town, N = P.name ), Names).
ages(People, Ages) :- maplist([P, A]>>(A = P.age), People, Ages).
scaled(D, Xs, Ys) :- maplist(plus(D.by), Xs, Ys).
runs(D) :- D.goal.
says(D) --> D.word, [D.mark].
sign(D, S), D.n < 0 => S = D.minus.
sign(D, S) => S = D.plus.
own(D, V) :- V = D.area(2).
:- if(has_part(tabling)).
:- table far/2.
:- endif.
far(D, D.to).
far(D, Z) :- far(D, Y), Z = D.get(Y).
:- dynamic noted/1.
:- assertz(noted(t{a: 7}.a)).
:- if(t{a: 1}.a == 1).
chosen(yes).
:- endif.
case(in_a_fact, name_of(p{name: al}, N), all(N, [al])).
case(paths, path(t{a: u{b: 2}}, V, D), all(V-D, [2-t{a: u{b: 2, c: _{d: 1}}}])).
case(default, path(t{}, V, _), all(V, [none])).
case(setof_ignores_the_new_variables, by_town([_{town: a, name: x}, _{town: b, name: y}, _{town: a, name: z}], T, N),
     all(T-N, [a-[x, z], b-[y]])).
case(in_a_lambda, ages([_{age: 1}, _{age: 2}], L), all(L, [[1, 2]])).
case(in_a_closure, scaled(_{by: 10}, [1, 2], L), all(L, [[11, 12]])).
case(as_a_goal, runs(_{goal: write(hi)}), output(hi)).
case(in_a_grammar, phrase(says(_{word: [hi], mark: !}), L), all(L, [[hi, !]])).
case(in_a_guard, ( sign(_{n: -1, minus: m}, A), sign(_{n: 1, plus: p}, B) ), all(A-B, [m-p])).
:- if(has_part(tabling)).
case(in_a_table, setof(X, far(t{to: a, a: b, b: a}, X), L), all(L, [[a, b]])).
:- endif.
case(in_directives, ( noted(X), chosen(Y) ), all(X-Y, [7-yes])).
case(on_a_list, name_of([name = al], N), all(N, [al])).
case(own_function_called, own(t{}, _), error(existence_error(dict_function, area/1))).
case(own_function_defined, ( reads("M.area(X) := X :- M = t{}", T), expand_term(T, _) ), error(permission_error(define, dict_function, _))).
case(expand_goal, ( reads("\\+ p(D.a)", G), expand_goal(G, E) ), all(E, [\+ ('.'(_, a, V), p(V))])).

% With the rest of the language
case(rebuilt, mapsubterms([1, one]>>true, f(t{a: 1, b: u{c: 1}}), T), all(T, [f(t{a: one, b: u{c: one}})])).
case(sorted_by_key, sort([in, n], @>=, [t{in: t{n: 1}}, t{in: t{n: 2}}], L), all(L, [[t{in: t{n: 2}}, t{in: t{n: 1}}]])).
case(sorted_by_missing_key, sort(n, @<, [t{}], _), error(existence_error(key, n, t{}))).
case(constrained, ( dif(X, 1), ( t{a: X} = t{a: 1} -> R = same ; R = different ) ), all(R, [different])).
case(thrown, catch(throw(t{a: 1}), _{a: X}, true), all(X, [1])).
case(cyclic, ( D = t{self: D}, get_dict(self, D, E), term_to_atom(E, A) ), true(sub_atom(A, _, _, _, 't{self:'))).
case(listed, ( length(L, 40), maplist(=(abc), L), with_output_to(string(S), portray_clause(p(t{a: L}))), reads(S, T) ),
     true(( T == p(t{a: L}), sub_string(S, _, _, _, "t{a:") ))).
case(pretty, print_term(t{key: [aaa, bbb], z: 1}, [right_margin(20), tab_width(0)]), output('t{ key: [aaa,bbb],\n   z: 1\n }')).
