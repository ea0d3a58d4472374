% Modules.

:- include('../sources').

case(exports, (loaded('m1.pl', ":- module(m1, [open_/1]).\nopen_(X) :- hidden(X).\nhidden(1)."), open_(X)),
     all(X, [1])).
case(private, hidden(_), error(existence_error(procedure, hidden/1))).
case(qualified, m1:hidden(X), true(X == 1)).
case(unknown_in_module, m1:nothing, error(existence_error(procedure, m1:nothing/0))).
case(sees_user, (assertz(shared(1)), m1:shared(X)), true(X == 1)).
case(own_database, (m1:assertz(note(1)), assertz(m2:note(2)), m1:note(X), m2:note(Y)), true(X-Y == 1-2)).
case(properties, (current_module(m1), module_property(m1, exports(E)), module_property(m1, class(C))),
     true(E-C == [open_/1]-user)).
case(old_properties, (export_list(m1, E), current_module(m1, F), file_base_name(F, B)), true(E-B == [open_/1]-'m1.pl')).
case(some_imports,
     (saved('m3.pl', ":- module(m3, [a3/0, b3/0, g3//0]).\na3. b3. g3 --> []."), use_module(m3, [a3/0, g3//0]), a3,
      phrase(g3, []), \+ catch(b3, _, fail)),
     true).
case(renamed_import, (use_module(m3, [b3/0 as c3]), c3), true).
case(except, (m4:use_module(m3, except([b3/0])), m4:a3, \+ catch(m4:b3, _, fail)), true).
case(reexport,
     (saved('m5.pl', ":- module(m5, [a5/0, b5/0]).\na5. b5."),
      loaded('m6.pl', ":- module(m6, []).\n:- reexport(m5, [a5/0])."), a5, module_property(m6, exports(E))),
     true(E == [a5/0])).
case(reexport_library, (loaded('m7.pl', ":- module(m7, []).\n:- reexport(library(pairs))."), pairs_keys([a-1], K)),
     true(K == [a])).
case(exported_operator,
     (loaded('m8.pl', ":- module(m8, [op(700, xfx, ===>)]).\n:- op(700, xfx, <===)."), term_to_atom(T, 'a ===> b')),
     true(T == ===>(a, b))).
case(private_operator, current_op(_, _, <===), fail).
case(meta_predicate,
     (loaded('m9.pl', ":- module(m9, [run/1, whose/2]).\n:- meta_predicate run(0), whose(:, -).\n\c
                       run(G) :- G.\nwhose(M:_, M)."),
      m1:run(hidden(X)), m1:whose(x, M), whose(m1:m2:x, N)),
     true(X-M-N == 1-m1-m2)).
case(library_calls_back, m1:maplist(hidden, [X]), true(X == 1)).
case(lambda_keeps_its_module, m1:maplist([Y]>>hidden(Y), [X]), true(X == 1)).
case(clause_for_another_module, (loaded('ma.pl', ":- module(ma, []).\nuser:given(X) :- mine(X).\nmine(1)."), given(X)),
     true(X == 1)).
case(grammar_rule_for_another_module,
     (loaded('mb.pl', ":- module(mb, []).\nuser:word --> mine.\nmine --> [a]."), phrase(word, L)), true(L == [a])).
case(exported_dynamic, (loaded('mc.pl', ":- module(mc, [dyn/1]).\n:- dynamic dyn/1."), assertz(dyn(1)), mc:dyn(X)),
     true(X == 1)).
case(import_clash, (loaded('md.pl', ":- module(md, [open_/1]).\nopen_(2).", [_]), open_(X)), all(X, [1])).
case(definition_overrides_import, (loaded('me.pl', "a5 :- write(mine).", [warning-_]), a5), output(mine)).
case(modules_use_each_other,
     (saved('mf.pl', ":- module(mf, [even/1]).\n:- use_module(mg).\neven(0).\neven(s(X)) :- odd(X)."),
      loaded('mg.pl', ":- module(mg, [odd/1]).\n:- use_module(mf).\nodd(s(X)) :- even(X)."), odd(s(s(s(0))))),
     true).
case(reload, (loaded('m1.pl', ":- module(m1, [open_/1]).\nopen_(3)."), open_(X)), all(X, [3])).
case(name_taken, catch(loaded('mh.pl', ":- module(m1, []).", [error-E]), E, true),
     true(E = error(permission_error(_, _, m1), _))).
case(named_like_a_library,
     (loaded('mi.pl', ":- module(heaps, [heap_of_mine/0]).\nheap_of_mine."), heap_of_mine), true).
case(undefined_export, loaded('mj.pl', ":- module(mj, [promised/0]).", Ms), true(Ms = [_])).
case(export_directive, (loaded('mk.pl', ":- module(mk, []).\n:- export(later/0).\nlater."), later), true).
case(import, (import(m5:b5/0), b5), true).
case(override_is_local, (loaded('ml.pl', ":- module(ml, []).\nlast(_, mine)."), ml:last([a], X), last([a], Y)),
     true(X-Y == mine-a)).
case(strip_module, (strip_module(a:b:c, M, T), m1:context_module(C)), true(M-T-C == b-c-m1)).

case(called_in_context,
     (@(assertz(crate(1)), store), store:crate(X)), true((X == 1, \+ current_predicate(user:crate/1)))).
case(context_is_no_home, (assertz(store:inside), @(inside, store)), error(existence_error(procedure, _))).
case(context_for_no_goal, @(_, store), error(instantiation_error)).
