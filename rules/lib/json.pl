% JSON, as RFC 8259 defines it. It is also library(http/json).

:- module(json, [
    json_read_dict/2, json_read_dict/3, json_write_dict/2, json_write_dict/3, atom_json_dict/3,
    json_read/2, json_read/3, json_write/2, json_write/3, atom_json_term/3, is_json_term/1, is_json_term/2
]).

%! json_read_dict(+Stream, -Value)
%! json_read_dict(+Stream, -Value, +Options)
%  Reads one value, and leaves what follows it. Objects are dicts, arrays are lists, strings are strings, and `true`,
%  `false` and `null` are those atoms. The options are value_string_as(atom); true(Term), false(Term) and null(Term);
%  tag(Key) to take a dict's tag from that key; default_tag(Tag); and end_of_file(Term) for when nothing is left.
json_read_dict(In, Value) :- json_read_dict(In, Value, []).
json_read_dict(In, Value, Options) :- settings(dicts, Options, All), '$json_read'(In, Value, All).

%! json_read(+Stream, -Value)
%! json_read(+Stream, -Value, +Options)
%  The same in the classic form: an object is `json([Key=Value, ...])`, strings are atoms unless string(string) or
%  string(codes) is given, and the constants are `@(true)`, `@(false)` and `@(null)`.
json_read(In, Value) :- json_read(In, Value, []).
json_read(In, Value, Options) :- settings(classic, Options, All), '$json_read'(In, Value, All).

%! json_write_dict(+Stream, +Value)
%! json_write_dict(+Stream, +Value, +Options)
%! json_write(+Stream, +Value)
%! json_write(+Stream, +Value, +Options)
%  Write dicts or the classic form, with the constants of the reader of that name. What does not fit in
%  width(Columns), by default 72, is spread over lines and indented by step(Columns); width(0) keeps one line. tag(Key)
%  writes a dict's tag under Key. Any other term is an error, or with serialize_unknown(true) a string.
json_write_dict(Out, Value) :- json_write_dict(Out, Value, []).
json_write_dict(Out, Value, Options) :- settings(dicts, Options, All), '$json_write'(Out, Value, All).
json_write(Out, Value) :- json_write(Out, Value, []).
json_write(Out, Value, Options) :- settings(classic, Options, All), '$json_write'(Out, Value, All).

%! atom_json_dict(?Text, ?Value, +Options)
%! atom_json_term(?Text, ?Value, +Options)
%  Text is one value and nothing more, as dicts or in the classic form. If Text is unbound it is written, as an atom
%  unless as(string), as(codes) or as(chars) is among the options.
atom_json_dict(Text, Value, Options) :- text_json(dicts, Text, Value, Options).
atom_json_term(Text, Value, Options) :- text_json(classic, Text, Value, Options).

text_json(Form, Text, Value, Options) :-
    settings(Form, Options, All),
    (   nonvar(Text)
    ->  ( Text == [] -> Source = "[]" ; Source = Text ),            % the atom, and not a list of no codes
        setup_call_cleanup(open_string(Source, In), '$json_read'(In, Found, ['$whole'(true)|All]), close(In)),
        Value = Found
    ;   option(as(Type), Options, atom),
        must_be(oneof([atom, string, codes, chars]), Type),
        Sink =.. [Type, Text],
        '$json_write'(Sink, Value, All)
    ).

%! is_json_term(@Term)
%! is_json_term(@Term, +Options)
%  json_write/2,3 can write Term.
is_json_term(Term) :- is_json_term(Term, []).

is_json_term(Term, Options) :-
    settings(classic, Options, All),
    catch('$json_write'(string(_), Term, All), error(Formal, Context), ( is_not_json(Formal, Context), fail )).

is_not_json(Formal, Context) :-
    ( memberchk(Formal, [instantiation_error, type_error(_, _)]) -> true ; throw(error(Formal, Context)) ).

% The builtins take the last option of each name.
settings(Form, Options, All) :-
    ( is_dict(Options) -> dict_options(Options, List) ; must_be(list, Options), List = Options ),
    reverse(List, Reversed),
    defaults(Form, All, Reversed).

defaults(dicts, Rest, Rest).
defaults(classic, ['$objects'(classic), string(atom), null(@(null)), true(@(true)), false(@(false))|Rest], Rest).
