:- use_module(library(dcg/basics)).

items([Item|Items]) --> item(Item), ( ", " -> items(Items) ; { Items = [] } ).
item(Name-Count-Unit) --> integer(Count), " ", unit(Unit), " ", string_without(",", Name).

unit(gram) --> "g".
unit(litre) --> "l".
