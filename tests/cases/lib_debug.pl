% library(debug)

:- use_module(library(debug)).

:- dynamic user:message_hook/3.
:- multifile user:message_hook/3.
user:message_hook(_, Kind, _) :- memberchk(Kind, [error, warning]), nb_current(muted, true).

muted(Goal) :- setup_call_cleanup(nb_setval(muted, true), once(Goal), nb_setval(muted, false)).

% What Goal writes to user_error.
errors(Goal, Text) :-
    stream_property(Old, alias(user_error)),
    setup_call_cleanup(( open('errors.txt', write, Out), set_stream(Out, alias(user_error)) ),
                       once(Goal),
                       ( set_stream(Old, alias(user_error)), close(Out) )),
    read_file_to_string('errors.txt', Text, []).

case(off_by_default, errors(debug(quiet, "x", []), T), true(T == "")).
case(on, (muted(debug(loud)), errors(debug(loud, "x ~w", [1]), T)), true(T == "% x 1\n")).
case(debugging, debugging(loud), true).
case(debugging_state, debugging(loud, On), true(On == true)).
case(listed, errors(list_debug_topics, T), true(sub_string(T, _, _, _, "loud"))).
case(timed, (debug_message_context(+time), errors(debug(loud, "x", []), T), debug_message_context(-time)),
     true(split_string(T, ":", "", [_, _, _]))).
case(off_again, (nodebug(loud), errors(debug(loud, "x", []), T), debugging(loud, On)), true(T-On == ""-false)).
case(not_debugging, debugging(loud), fail).
case(listed_if_active, errors(list_debug_topics([active(true)]), T), true(\+ sub_string(T, _, _, _, "loud"))).
case(pattern, (muted(debug(net(_))), debugging(net(dns)), nodebug(net(_)), \+ debugging(net(dns))), true).
case(to_a_stream, (open('log.txt', write, S), muted(debug(log > S)), debug(log, "hi", []), nodebug(log), close(S),
                   read_file_to_string('log.txt', T, [])), true(T == "% hi\n")).
case(assertion_binds_nothing, assertion(member(X, [1, 2])), true(var(X))).
case(assertion_fails, muted(errors(assertion(1 > 2), _)), error(assertion_error(fail, user:(1 > 2)))).
case(assertion_throws, muted(errors(assertion(throw(x)), _)), error(assertion_error(x, _))).
