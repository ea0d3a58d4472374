% Reloading what has been edited.

:- module(make, [make/0]).

:- multifile prolog:make_hook/2.

%! make
%  Loads again each source file that has changed since it was loaded, or that includes one that has. Then
%  warns of calls to predicates that are not defined, and calls prolog:make_hook(after, Files).
make :-
    findall(Source, source_file(Source), Found),
    list_to_set(Found, Loaded),
    include('$has_changed', Loaded, Sources),
    forall(member(Source, Sources), reload(Source)),
    ( Sources \== [], '$has_part'('$warn_of_undefined'/0) -> '$warn_of_undefined' ; true ),
    ignore(prolog:make_hook(after, Sources)).

reload(Source) :-
    once('$source'(Source, Module)),
    consult(Module:Source),
    file_base_name(Source, Name),
    print_message(informational, format("reloaded ~w", [Name])).
