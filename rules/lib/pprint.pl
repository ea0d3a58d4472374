% Writing large terms over several lines.

:- module(prolog_pretty_print, [print_term/2]).

%! print_term(+Term, +Options)
%  Writes Term, with a line for each argument or element of the parts that do not fit on one. The options are
%  output(Stream), left_margin(Column), right_margin(Column), by default 72, and write_options(Options).
print_term(Term, Options) :-
    current_output(Current),
    option(output(Out), Options, Current),
    option(left_margin(Left), Options, 0),
    option(right_margin(Right), Options, 72),
    option(write_options(Writing), Options, [quoted(true), numbervars(true), portray(true)]),
    ( acyclic_term(Term) -> laid_out(page(Out, Right, Writing), Left, 1200, Term) ; write_term(Out, Term, Writing) ).

laid_out(Page, Column, Priority, Term) :-
    Page = page(Out, Right, Writing),
    with_output_to(string(Text), write_term(Term, [priority(Priority)|Writing])),
    string_length(Text, Width),
    ( compound(Term), Column + Width >= Right -> spread(Page, Column, Priority, Term) ; write(Out, Text) ).

spread(Page, Column, Priority, Term) :-
    Page = page(Out, _, _),
    compound_name_arguments(Term, Name, Arguments),
    (   Term = [_|_]
    ->  write(Out, '[ '),
        Inner is Column + 2,
        items(Page, Inner, Term, Tail),
        ( Tail == [] -> true ; new_line(Out, Column), write(Out, '| '), laid_out(Page, Inner, 999, Tail) ),
        new_line(Out, Column),
        write(Out, ']')
    ;   Arguments = [Left, Right], infix(Name, Priority, LeftPriority, RightPriority)
    ->  laid_out(Page, Column, LeftPriority, Left),
        format(Out, " ~q ", [Name]),
        laid_out(Page, Column, RightPriority, Right)
    ;   format(string(Opening), "~q(", [Name]),
        write(Out, Opening),
        string_length(Opening, Width),
        Inner is Column + Width,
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
    ->  Page = page(Out, _, _), write(Out, ','), new_line(Out, Column), items(Page, Column, Items, Tail)
    ;   Tail = Items
    ).

new_line(Out, Column) :-
    divmod(Column, 8, Tabs, Spaces),
    format(Out, "~n~*c~*c", [Tabs, 0'\t, Spaces, 0'\s]).
