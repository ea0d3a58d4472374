% The long name of library(clpfd).
:- module(clp_clpfd, []).

:- reexport(library(clpfd)).
