% Loading files.

:- include('../sources').

case(relative_paths,
     (saved('a/b/inner.pl', "inner(1)."), loaded('a/outer.pl', ":- ensure_loaded(b/inner)."), inner(X)), true(X == 1)).
case(parent_folder, (saved('a/up.pl', "up(1)."), loaded('a/b/down.pl', ":- ['../up']."), up(X)), true(X == 1)).
case(search_path,
     (saved('far/away.pl', "away(1)."), assertz(file_search_path(distant, far)), consult(distant(away)), away(X)),
     true(X == 1)).
case(own_copy_of_a_newer_library,
     ( saved('own/clpb.pl', ":- module(own_clpb, [own_sat/1]).\nown_sat(mine)."),
       setup_call_cleanup(assertz(library_directory(own)), use_module(library(clpb)), retract(library_directory(own))),
       own_sat(X) ),
     true(X == mine)).
case(missing_file, consult(nowhere), error(existence_error(source_sink, nowhere))).
case(goes_on_after_missing_file, (loaded('m.pl', ":- [nowhere].\nafter_missing.", Ms), after_missing),
     true(Ms = [error-error(existence_error(source_sink, nowhere), _)])).
case(include, (saved('part.pl', "inc(2)."), loaded('whole.pl', "inc(1).\n:- include(part).\ninc(3)."), inc(X)),
     all(X, [1, 2, 3])).
case(include_reloaded, (consult(whole), inc(X)), all(X, [1, 2, 3])).
case(include_itself, loaded('self.pl', ":- include(self).", Ms),
     true(Ms = [error-error(permission_error(_, _, _), _)])).
case(ensure_loaded_once, (saved('once.pl', ":- write(x)."), ensure_loaded(once), ensure_loaded('once.pl')), output(x)).
case(files_load_each_other,
     (saved('c1.pl', ":- ensure_loaded(c2).\nc1."), loaded('c2.pl', ":- ensure_loaded(c1).\nc2."), c1, c2), true).
case(reload_replaces, (loaded('r.pl', "r(1). r(2). gone."), loaded('r.pl', "r(3)."), r(X)), all(X, [3])).
case(reload_removes, gone, error(existence_error(procedure, gone/0))).
case(reload_dynamic, (loaded('d.pl', ":- dynamic d/1.\nd(1)."), consult(d), d(X)), all(X, [1])).
case(unload, (loaded('u.pl', "u(1)."), unload_file('u.pl'), u(_)), error(existence_error(procedure, u/1))).
case(second_file_redefines, (loaded('s1.pl', "s(1)."), loaded('s2.pl', "s(2).", Ms), findall(X, s(X), Xs)),
     true((Xs == [2], Ms = [warning-redefined(s/1, _)]))).
case(multifile,
     (loaded('f1.pl', ":- multifile f/1.\nf(1)."), loaded('f2.pl', ":- multifile f/1.\nf(2)."), consult(f2), f(X)),
     all(X, [1, 2])).
case(clauses_apart, (loaded('ap.pl', "ap(1). between. ap(2).", Ms), findall(X, ap(X), Xs)),
     true(Xs-Ms == [1, 2]-[warning-discontiguous(ap/1)])).
case(discontiguous, (loaded('dc.pl', ":- discontiguous dc/1.\ndc(1). apart. dc(2)."), dc(X)), all(X, [1, 2])).
case(singletons, loaded('sg.pl', "sg(X, _Y, Z, Z).", Ms), true(Ms == [warning-singletons(['X'])])).
case(style_check, loaded('st.pl', ":- style_check(-singleton).\nst(X)."), true).
case(style_check_ends_with_the_file, loaded('st2.pl', "st2(X).", Ms), true(Ms = [warning-_])).
case(syntax_error_skips_one_clause, (loaded('se.pl', "se(1).\nse(2 2).\nse(3).", [error-_]), se(X)), all(X, [1, 3])).
case(failed_directive, loaded('fd.pl', ":- fail.", Ms), true(Ms = [warning-_])).
case(query_directive, loaded('q.pl', "?- write(asked)."), output(asked)).
case(conditions,
     (   loaded('if.pl', ":- if(fail).\nk(1). ) (.\n:- if(true).\nk(2).\n:- endif.\n:- elif(true).\nk(3).\n\c
                          :- else.\nk(4).\n:- endif.\nk(5)."),
         k(X)
     ),
     all(X, [3, 5])).
case(unclosed_condition, loaded('uc.pl', ":- if(fail).\nuc.", Ms), true(Ms = [error-_])).
case(initialization_waits, loaded('in.pl', ":- initialization(late).\n:- write(a).\nlate :- write(b)."), output(ab)).
case(load_context,
     loaded('a/lc.pl', "\n:- prolog_load_context(directory, D), file_base_name(D, B), source_location(_, L),\c
                        write(B:L)."),
     output('a:2')).
case(quotes_flag_is_the_files,
     (loaded('dq.pl', ":- set_prolog_flag(double_quotes, codes).\ndq(\"a\")."), dq(X), term_to_atom(Y, '"a"')),
     true(X-Y == [97]-"a")).
case(from_a_stream, (open_string("fs(1).", In), load_files(text, [stream(In)]), close(In), fs(X)), true(X == 1)).
case(end_of_file_term, (loaded('eo.pl', "eo(1).\nend_of_file.\n) nonsense"), eo(X)), all(X, [1])).
case(source_file, (source_file(eo(_), File), source_file(File), file_base_name(File, Base)), true(Base == 'eo.pl')).
case(exists_source, (exists_source(library(lists)), exists_source(eo), \+ exists_source(library(nothing))), true).
case(other_names_for_consult, (saved('on.pl', ":- write(x)."), reconsult(on), load_files(on), compile(on)),
     output(xxx)).

case(hash_bang, (loaded('hb.pl', "#!/usr/bin/env swipl\nhb(1_000_000)."), hb(X)), true(X == 1000000)).
case(crlf, (loaded('cr.pl', "% note\r\ncr(a,\r\n 'b\\\r\nc').\r\n"), cr(X, Y)), true(X-Y == a-bc)).
case(byte_order_mark, (loaded('bo.pl', "\xEF\\xBB\\xBF\bo('\xC3\\xA9\')."), bo(X)), true(X == '\xE9\')).
case(ends_in_a_comment, (loaded('ec.pl', "ec. % no newline"), ec), true).
case(latin_1_comments, (loaded('l1.pl', "% caf\xE9\\n/* \xFC\ */ l1."), l1), true).
case(latin_1_text, loaded('l2.pl', "l2('caf\xE9\').", Ms), true(Ms = [error-error(syntax_error(_), _)])).
case(latin_1_declared, (loaded('l3.pl', ":- encoding(iso_latin_1).\nl3('\xE9\')."), l3(X)), true(X == '\xE9\')).
case(empty_file, loaded('em.pl', ""), true).

case(own_library_predicate, (loaded('ol.pl', "sum_list(_, mine)."), sum_list([1], X), sumlist([1], Y)),
     true(X-Y == mine-1)).
case(own_built_in, (loaded('ob.pl', "plus(_, _, mine)."), plus(1, 2, X)), true(X == mine)).
case(iso_built_in_is_kept, (loaded('ib.pl', "atom_length(_, mine).", Ms), atom_length(ab, X)),
     true((X == 2, Ms = [error-error(permission_error(_, _, _), _)]))).
case(left_out_library(Name), catch(use_module(library(Name)), error(_, context(_, Why)), true), true(Why == Text)) :-
    member(Name-Text, [pcre-'Cornet has no regular expressions', chr-'Cornet has no CHR',
                       thread_pool-'Cornet has no threads that share a database',
                       http/http_open-'Cornet has no web or network libraries']).
case(library(Name), use_module(library(Name), []), true) :-
    member(Name, [time, tabling, apply_macros, edinburgh, pio, tty, filesex, dialect, statistics]).
case(hints, loaded('hi.pl', ":- public hi/0.\n:- volatile hi/0.\n:- det(hi/0).\n:- license(mit).\n\c
                             :- expects_dialect(swi).\n:- mode(hi).\nhi."), true).
case(thread_local, (loaded('tl.pl', ":- thread_local tl/1."), \+ tl(_)), true).
case(module_transparent, loaded('mt.pl', ":- module_transparent mt/0.\nmt.", Ms), true(Ms = [warning-_])).

case(term_expansion, (loaded('te.pl', "term_expansion(two(X), [te(X), te(X)]).\ntwo(a)."), te(X)), all(X, [a, a])).
case(expansion_to_a_grammar_rule,
     (loaded('tg.pl', "term_expansion(word(W), (tg --> [W])).\nword(a)."), phrase(tg, L)), true(L == [a])).
case(expansion_at_end_of_file,
     (   loaded('tf.pl', ":- module(tf, []).\nterm_expansion(end_of_file, [last_word, end_of_file])."),
         tf:last_word
     ),
     true).
case(goal_expansion,
     (loaded('ge.pl', "goal_expansion(old(X), X = new).\nge(L) :- findall(X, (true, old(X)), L)."), ge(L)),
     true(L == [new])).
case(expand_goal, expand_goal(\+ old(X), G), true(G == (\+ X = new))).
case(goal_expansion_in_a_closure, (loaded('gc.pl', "gc(L) :- maplist(old, L)."), gc([X])), true(X == new)).
case(goal_expansion_in_a_guard, (loaded('gg.pl', "gg(Y), old(X) => Y = X."), gg(Y)), true(Y == new)).
case(expansion_with_positions,
     (loaded('tp.pl', "term_expansion(four, _, tp(4), _).\nfour."), tp(X)), true(X == 4)).
case(aux_clauses, (loaded('ax.pl', ":- compile_aux_clauses([ax(1), ax(2)])."), ax(X)), all(X, [1, 2])).
case(unknown_library, use_module(library(nothing)), throws(error(_, context(_, 'Cornet has no such library')))).
case(second_file_replaces_dynamic_clauses,
     (   loaded('y1.pl', ":- dynamic y/1.\ny(1)."), loaded('y2.pl', "y(2).", Ms), assertz(y(3)), findall(X, y(X), Xs)
     ),
     true((Xs == [2, 3], Ms = [warning-redefined(y/1, _)]))).
case(file_adds_to_asserted_clauses, (assertz(z(1)), loaded('z.pl', "z(2)."), z(X)), all(X, [1, 2])).

case(context_of_a_term,
     ( loaded('ctx.pl', ":- module(ctx, []).\nterm_expansion(seed(_), got(T, N, P)) :- maplist(prolog_load_context, \c
                         [term, variable_names, term_position], [T, N, P]).\nseed(_Abc)."),
       ctx:got(T, Names, P), stream_position_data(line_count, P, Line) ),
     true(T-Names-Line =@= seed(V)-['_Abc'=V]-3)).
case(beginning_is_expanded,
     setup_call_cleanup(assertz(term_expansion(begin_of_file, began(yes)), R), (loaded('plain.pl', ""), began(X)), erase(R)),
     true(X == yes)).
case(closure_is_expanded,
     (loaded('clo.pl', ":- module(clo, []).\ngoal_expansion(old(X), new(X)).\nnew(1).\nrun(X) :- call(old, X)."), clo:run(X)),
     true(X == 1)).
case(module_named_by_file, (loaded('nameless.pl', ":- module(_, []).\nwithin(1)."), nameless:within(X)), true(X == 1)).
case(option_if_exists, load_files(nowhere, [if(exists)]), true).
case(option_if_changed,
     ( saved('ch.pl', ":- write(x)."), load_files(ch, [if(changed)]), load_files(ch, [if(changed)]),
       write(-), sleep(0.02), saved('ch.pl', ":- write(y)."), load_files(ch, [if(changed)]) ),
     output('x-y')).
case(option_module, (saved('into.pl', "into(1)."), load_files(into, [module(target)]), target:into(X)),
     true((X == 1, \+ current_predicate(user:into/1)))).
case(option_must_be_module,
     (saved('bare.pl', "bare."), load_files(bare, [must_be_module(true)])), error(domain_error(_, _))).
case(option_encoding, (saved('lat.pl', "lat('é')."), load_files(lat, [encoding(iso_latin_1)]), lat(X)), true(X == 'é')).
case(option_refused, load_files(bare, [sandboxed(true)]), error(permission_error(use, option, _))).
case(unload_stream, (open_string("streamed.", S), load_files(named, [stream(S)]), close(S), unload_file(named), streamed),
     error(existence_error(procedure, streamed/0))).
case(matching_in_two_files,
     ( loaded('ma1.pl', ":- multifile both/1.\nboth(a) => true."), loaded('ma2.pl', ":- multifile both/1.\nboth(b) => true."),
       consult(ma1), both(a), both(b), both(c) ),
     error(existence_error(matching_rule, both(c)))).
case(matching_while_loading, loaded('mw.pl', "early(a) => true.\n:- early(b).", Ms),
     true(Ms = [error-error(existence_error(matching_rule, _), _)])).
case(expanded_everywhere,
     ( loaded('ev.pl', ":- module(ev, []).\ngoal_expansion(yes, _, true, _).\ngoal_expansion(item(X, A, B), A = [X|B]).\n\c
                        :- if(yes).\nrun(X) :- @(yes, user), phrase((item(X), [b]), [a, b]).\n:- endif.\n\c
                        open(G) :- phrase(([a], G), [a])."),
       ev:run(X), ev:open([]) ),
     true(X == a)).
case(refused_module_leaves_nothing, bare, error(existence_error(procedure, _))).
case(unchanged_since_consult, (loaded('new.pl', ":- write(x)."), load_files(new, [if(changed)])), output(x)).
