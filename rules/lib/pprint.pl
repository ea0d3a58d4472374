% Writing large terms over several lines.

:- module(prolog_pretty_print, [print_term/2]).

%! print_term(+Term, +Options)
%  Writes Term, with a line for each argument or element of the parts that do not fit on one. The options are
%  output(Stream), left_margin(Column), right_margin(Column), by default 72, write_options(Options), fullstop(true),
%  nl(true), tab_width(Columns), by default 8 and 0 for no tabs, operators(false) to spread operators like other
%  terms, and indent_arguments(How), which is `auto`, `true`, `false` to keep one line, or the columns by which to
%  indent arguments on lines of their own.
print_term(Term, Options) :-
    current_output(Current),
    option(output(Out), Options, Current),
    option(left_margin(Left), Options, 0),
    option(right_margin(Right), Options, 72),
    option(write_options(Writing), Options, [quoted(true), numbervars(true), portray(true)]),
    (   acyclic_term(Term), \+ option(indent_arguments(false), Options)
    ->  laid_out(page(Out, Right, Writing, Options), Left, 1200, Term)
    ;   write_term(Out, Term, Writing)
    ),
    ( option(fullstop(true), Options) -> full_stop(Out, Term, Writing) ; true ),
    ( option(nl(true), Options) -> nl(Out) ; true ).

% After a symbol, the stop needs a space.
full_stop(Out, Term, Writing) :-
    format(string(Text), "~W", [Term, [fullstop(true), nl(true)|Writing]]),
    ( sub_string(Text, _, _, 0, " .\n") -> write(Out, ' .') ; write(Out, '.') ).

laid_out(Page, Column, Priority, Term) :-
    Page = page(Out, Right, Writing, _),
    with_output_to(string(Text), write_term(Term, [priority(Priority)|Writing])),
    string_length(Text, Width),
    ( compound(Term), Column + Width >= Right -> spread(Page, Column, Priority, Term) ; write(Out, Text) ).

spread(Page, Column, Priority, Term) :-
    Page = page(Out, _, _, Options),
    compound_name_arguments(Term, Name, Arguments),
    (   Term = [_|_]
    ->  write(Out, '[ '),
        Inner is Column + 2,
        items(Page, Inner, Term, Tail),
        ( Tail == [] -> true ; new_line(Page, Column), write(Out, '| '), laid_out(Page, Inner, 999, Tail) ),
        new_line(Page, Column),
        write(Out, ']')
    ;   is_dict(Term, Tag), ( atom(Tag) ; var(Tag) )
    ->  dict_pairs(Term, _, Pairs),
        format(string(Opening), "~q{ ", [Tag]),
        write(Out, Opening),
        string_length(Opening, Width),
        Inner is Column + Width,
        foldl(entry(Page, Inner), Pairs, first, _),
        Brace is Inner - 2,
        new_line(Page, Brace),
        write(Out, '}')
    ;   Arguments = [Left, Right], \+ option(operators(false), Options),
        infix(Name, Priority, LeftPriority, RightPriority)
    ->  laid_out(Page, Column, LeftPriority, Left),
        format(Out, " ~q ", [Name]),
        laid_out(Page, Column, RightPriority, Right)
    ;   format(string(Opening), "~q(", [Name]),
        write(Out, Opening),
        (   option(indent_arguments(Step), Options), integer(Step)
        ->  Inner is Column + Step, new_line(Page, Inner)
        ;   string_length(Opening, Width), Inner is Column + Width
        ),
        ( Arguments == [] -> true ; items(Page, Inner, Arguments, _) ),
        write(Out, ')')
    ).

% An operator that needs no brackets where Most is the highest priority.
infix(Name, Most, Left, Right) :-
    Name \== ',',
    current_op(Priority, Type, user:Name),
    Priority =< Most,
    Lower is Priority - 1,
    memberchk(Type-Left-Right, [xfx-Lower-Lower, xfy-Lower-Priority, yfx-Priority-Lower]).

items(Page, Column, [Item|Items], Tail) :-
    laid_out(Page, Column, 999, Item),
    (   nonvar(Items), Items = [_|_]
    ->  Page = page(Out, _, _, _), write(Out, ','), new_line(Page, Column), items(Page, Column, Items, Tail)
    ;   Tail = Items
    ).

entry(Page, Column, Key-Value, Place, later) :-
    Page = page(Out, _, _, _),
    ( Place == first -> true ; write(Out, ','), new_line(Page, Column) ),
    format(string(Text), "~q: ", [Key]),
    write(Out, Text),
    string_length(Text, Width),
    Inner is Column + Width,
    laid_out(Page, Inner, 999, Value).

new_line(page(Out, _, _, Options), Column) :-
    option(tab_width(Width), Options, 8),
    ( Width =:= 0 -> Tabs = 0, Spaces = Column ; divmod(Column, Width, Tabs, Spaces) ),
    format(Out, "~n~*c~*c", [Tabs, 0'\t, Spaces, 0'\s]).
