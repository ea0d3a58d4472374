% explain_as/2, and explanations for a product's own users.
% Needs: EXPLAIN

member_of(ann, sales).
member_of(bob, eng).
member_of(cyd, eng).
grants(eng, repo).
barred(cyd).
score(bob, 3).
score(cyd, 2).
score(ann, 1).
score(dee, 0).

may(User, Thing) :- logged(User), trusted(User), \+ blocked(User), grants(Group, Thing), member_of(User, Group).
may(User, Thing) :- owner(Thing, User).
owner(notes, dee).
blocked(User) :- barred(User).
trusted(User) :- score(User, Score), Score > 0.
logged(User) :- User \== eve.

explain_as(may(_, _), "~w may use ~w").
explain_as(member_of(_, _), "~w must be a member of ~w").
explain_as(owner(Thing, User), "~w must own ~w"-[User, Thing]).
explain_as(grants(Group, Thing), "some group must have ~w"-[Thing]) :- var(Group).
explain_as(\+ barred(_), "~w must not be barred").
explain_as(trusted(_), leaf).
explain_as(logged(_), hidden).
explain_as(barred(_), "~w is barred from ~w").

worded(Goal, Explanation) :- why(Goal, Explanation, [worded(true)]).
text(Goal, Text) :- why(Goal, Explanation), with_output_to(string(Text), print_explanation(Explanation)).
mentions(Goal, Part) :- text(Goal, Text), once(sub_string(Text, _, _, _, Part)).

case(denial, worded(may(ann, repo), E),
     true(E == worded(false, [reason("ann may use repo", [reason("ann must be a member of eng", []),
                                                          reason("ann must own repo", [])])]))).
case(printed, (worded(may(ann, repo), E), print_explanation(E)),
     output('Not met:\n  ann may use repo\n    ann must be a member of eng\n    ann must own repo\n')).
case(grant, worded(may(bob, repo), E),
     true(E == worded(true, [reason("bob may use repo", [reason("bob must be a member of eng", [])])]))).
case(asked_why_not, why_not(may(dee, notes), E, [worded(true)]),
     true(E == worded(true, [reason("dee may use notes", [reason("dee must own notes", [])])]))).
case(behind_a_negation, worded(may(cyd, repo), worded(_, [reason(_, [reason(Text, _)|_])])),
     true(Text == "cyd must not be barred")).
case(wording_by_rule, worded(may(ann, vault), worded(_, [reason(_, [reason(Text, _)|_])])),
     true(Text == "some group must have vault")).
case(unknown_value, worded(member_of(dee, _), worded(_, [reason(Text, _)])), true(Text == "dee must be a member of _")).
case(text_stays_text,
     (worded(member_of('~w~n', eng), E), print_explanation(E)), output('Not met:\n  ~w~n must be a member of eng\n')).
case(no_wording, worded(score(bob, 9), E), true(E == worded(false, []))).
case(stopped, why_not((nb_setval(a, secret), fail), E, [worded(true), effects(false)]), true(E == worded(unknown, []))).
case(bad_option, why_not(fail, _, [worded(yes)]), error(type_error(_, yes))).
case(wording_for_the_author,
     mentions(may(ann, repo), "In the words of the rules:\n  ann must be a member of eng\n"), true).
case(leaf_in_a_proof, (why(trusted(bob), proof([step(_, Reason, Steps)]))), true(Reason-Steps == library-[])).
case(leaf_in_a_failure, why_not(trusted(dee), failed(Goal, _, _)), true(Goal == trusted(dee))).
case(leaf_is_not_opened, mentions(may(dee, repo), "score("), fail).
case(hidden_in_a_proof, mentions(may(bob, repo), "logged"), fail).
case(hidden_in_a_failure, why_not(may(eve, repo), failed(Goal, _, _)), true(Goal == owner(repo, eve))).
case(no_remedy_within_a_leaf, mentions(trusted(eve), "score("), fail).
case(bad_format, catch(worded(barred(ann), _), error(_, context(Culprit, _)), true), true(Culprit == explain_as/2)).
