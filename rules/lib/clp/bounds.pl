% The old name of library(clpfd).
:- module(bounds, []).

:- reexport(library(clpfd)).
