% Another name for library(pure_input).

:- module(pio, []).
:- reexport(library(pure_input)).
