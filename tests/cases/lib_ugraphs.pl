% library(ugraphs).

:- use_module(library(ugraphs)).

diamond([a-[b, c], b-[d], c-[d], d-[]]).

case(build, vertices_edges_to_ugraph([z], [b-a, a-c, a-b, a-c], G), true(G == [a-[b, c], b-[a], c-[], z-[]])).
case(vertices, (diamond(G), vertices(G, L)), true(L == [a, b, c, d])).
case(edges, (diamond(G), edges(G, L)), true(L == [a-b, a-c, b-d, c-d])).
case(neighbours, (diamond(G), neighbours(a, G, L)), true(L == [b, c])).
case(neighbors, (diamond(G), neighbors(d, G, L)), true(L == [])).
case(neighbours_missing, (diamond(G), neighbours(z, G, _)), fail).
case(add_vertices, add_vertices([b-[b]], [c, a, b], G), true(G == [a-[], b-[b], c-[]])).
case(del_vertices, (diamond(G), del_vertices(G, [z, b], H)), true(H == [a-[c], c-[d], d-[]])).
case(add_edges, add_edges([b-[b]], [b-a, c-b], G), true(G == [a-[], b-[a, b], c-[b]])).
case(del_edges, (diamond(G), del_edges(G, [x-y, c-d, a-b], H)), true(H == [a-[c], b-[d], c-[], d-[]])).
case(union, ugraph_union([1-[2], 2-[]], [0-[], 1-[3], 3-[]], G), true(G == [0-[], 1-[2, 3], 2-[], 3-[]])).
case(transpose, (diamond(G), transpose_ugraph(G, H)), true(H == [a-[], b-[a], c-[a], d-[b, c]])).
case(complement, complement([a-[b], b-[], c-[c]], G), true(G == [a-[c], b-[a, c], c-[a, b]])).
case(compose, compose([1-[2], 2-[3]], [2-[4], 3-[1, 2, 4]], G), true(G == [1-[4], 2-[1, 2, 4], 3-[]])).
case(reachable, (diamond(G), reachable(b, G, L)), true(L == [b, d])).
case(reachable_missing, (diamond(G), reachable(z, G, _)), fail).
case(closure, (diamond(G), transitive_closure(G, H)), true(H == [a-[b, c, d], b-[d], c-[d], d-[]])).
case(closure_of_cycle, transitive_closure([a-[b], b-[a]], G), true(G == [a-[a, b], b-[a, b]])).
case(top_sort, (diamond(G), top_sort(G, L)), true(L == [a, c, b, d])).
case(top_sort_cycle, top_sort([a-[b], b-[c], c-[b]], _), fail).
case(top_sort_tail, top_sort([a-[], b-[a]], T, L), true(L == [b, a|T])).
case(connect, connect_ugraph([1-[2], 2-[]], S, G), true(S-G == 0-[0-[1, 2], 1-[2], 2-[]])).
case(connect_atoms, connect_ugraph([a-[]], S, G), true((S @< a, G == [S-[a], a-[]]))).
