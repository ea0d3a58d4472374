% The terminal predicates are in library(ansi_term).
:- module(tty, []).

:- reexport(library(ansi_term), [tty_clear/0]).
