% Text of several lines: splitting, joining, indenting and filling in templates.

:- module(strings, [string_lines/2, dedent_lines/3, indent_lines/3, indent_lines/4, interpolate_string/4]).
:- meta_predicate indent_lines(1, +, +, -), interpolate_string(:, -, +, +).

%! string_lines(?String, ?Lines)
%  Lines are the lines of String. Joining ends each with a newline; in splitting, the last newline is optional.
string_lines(String, Lines) :-
    (   var(String)
    ->  must_be(list, Lines),
        append(Lines, [""], Parts),
        joined(Parts, String)
    ;   split_string(String, "\n", "", Parts),
        ( append(Ended, [""], Parts) -> Lines = Ended ; Lines = Parts )
    ).

joined([First|Lines], String) :-
    separated(Lines, Parts),
    atomics_to_string([First|Parts], String).

separated([], []).
separated([Line|Lines], ["\n", Line|Parts]) :- separated(Lines, Parts).

%! dedent_lines(+In, -Out, +Options)
%  Removes the indentation that all lines but the blank ones share. Option tab(N) sets tab stops every N columns,
%  and chars(Text) says which characters count as indentation, in place of space and tab.
dedent_lines(In, Out, Options) :-
    option(tab(Tab), Options, 0),
    option(chars(Text), Options, " \t"),
    text_to_string(Text, String),
    string_chars(String, Blanks),
    split_string(In, "\n", "", Lines),
    maplist(indented(Blanks, Tab), Lines, Pairs),
    findall(Indent, ( member(Indent-Rest, Pairs), Rest \== [] ), Indents),
    (   Indents = [First|Others]
    ->  foldl(common_prefix, Others, First, Margin), maplist(dedented(Margin), Pairs, Dedented)
    ;   findall("", member(_, Lines), Dedented)
    ),
    joined(Dedented, Out).

indented(Blanks, Tab, Line, Indent-Rest) :-
    string_chars(Line, Chars),
    indentation(Chars, Blanks, Tab, 0, Indent, Rest).

indentation(['\t'|Chars], Blanks, Tab, Column, [' '|Indent], Rest) :-
    Tab > 0,
    !,
    Next is Column + 1,
    ( Next mod Tab =:= 0 -> Left = Chars ; Left = ['\t'|Chars] ),
    indentation(Left, Blanks, Tab, Next, Indent, Rest).
indentation([Char|Chars], Blanks, Tab, Column, [Char|Indent], Rest) :-
    memberchk(Char, Blanks),
    !,
    Next is Column + 1,
    indentation(Chars, Blanks, Tab, Next, Indent, Rest).
indentation(Rest, _, _, _, [], Rest).

common_prefix([X|Xs], [X|Ys], [X|Zs]) :- !, common_prefix(Xs, Ys, Zs).
common_prefix(_, _, []).

dedented(Margin, Indent-Rest, Line) :-
    ( append(Margin, Extra, Indent) -> append(Extra, Rest, Chars) ; Chars = Rest ),
    string_chars(Line, Chars).

%! indent_lines(+Prefix, +In, -Out)
%! indent_lines(:Filter, +Prefix, +In, -Out)
%  Puts Prefix before each line for which call(Filter, Line) holds: by default, each line that is not blank.
indent_lines(Prefix, In, Out) :-
    indent_lines(not_blank, Prefix, In, Out).

indent_lines(Filter, Prefix, In, Out) :-
    split_string(In, "\n", "", Lines),
    prefixed(Lines, Filter, Prefix, Indented),
    joined(Indented, Out).

not_blank(Line) :-
    \+ split_string(Line, "", " \t", [""]).

prefixed([], _, _, []).
prefixed([Line|Lines], Filter, Prefix, [Indented|More]) :-
    ( [Line|Lines] \== [""], call(Filter, Line) -> string_concat(Prefix, Line, Indented) ; Indented = Line ),
    prefixed(Lines, Filter, Prefix, More).

%! interpolate_string(:In, -Out, +Map, +Options)
%  Fills in a template. `{Name}` becomes the value of Name = Value in Map, where Name is spelt like a variable;
%  `{Name,Default}` has a default. With the option goals(true), `{@Goal}` becomes what Goal writes.
interpolate_string(Qualified, Out, Map, Options) :-
    strip_module(Qualified, Module, In),
    option(goals(Goals), Options, false),
    text_to_string(In, Template),
    string_chars(Template, Chars),
    phrase(template(Parts, fill(Module, Map, Goals)), Chars),
    atomics_to_string(Parts, Out).

template([Part|Parts], Fill) --> ['{'], field(Fill, Part), !, template(Parts, Fill).
template([Char|Parts], Fill) --> [Char], !, template(Parts, Fill).
template([], _) --> [].

field(fill(Module, _, true), Part) -->
    [@], up_to_brace(Text),
    { catch(term_string(Goal, Text, [module(Module)]), error(syntax_error(_), _), fail) },
    !,
    { with_output_to(string(Part), Module:Goal) }.
field(fill(_, Map, _), Part) -->
    [First], { char_type(First, prolog_var_start) }, name_chars(Chars), { atom_chars(Name, [First|Chars]) },
    (   ['}']
    ->  { memberchk(Name = Value, Map) -> true ; existence_error(template_var, Name) }
    ;   [','], up_to_brace(Default)
    ->  { memberchk(Name = Value, Map) -> true ; Value = Default }
    ),
    { format(string(Part), "~w", [Value]) }.

name_chars([Char|Chars]) --> [Char], { char_type(Char, csym) }, !, name_chars(Chars).
name_chars([]) --> [].

up_to_brace(Text, Chars, Rest) :-
    append(Before, ['}'|Rest], Chars),
    string_chars(Text, Before).
