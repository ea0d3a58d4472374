% Places that can be reached by road, and the shortest way to each.

road(bath, bristol, 13).
road(bristol, wells, 21).
road(bath, wells, 40).
road(wells, bath, 20).

:- table reaches/2.
reaches(From, To) :- reaches(From, Via), road(Via, To, _).
reaches(From, To) :- road(From, To, _).

:- table distance(_, _, min).
distance(From, To, Miles) :- road(From, To, Miles).
distance(From, To, Miles) :- distance(From, Via, Before), road(Via, To, Last), Miles is Before + Last.
