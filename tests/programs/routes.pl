% Graph search with heaps, trees, sets and tables.
% Needs: TABLING
:- use_module(library(heaps)).
:- use_module(library(rbtrees)).
:- use_module(library(nb_set)).
:- use_module(library(ugraphs)).
:- initialization(main, main).

road(a, b, 7). road(a, c, 9). road(a, f, 14). road(b, c, 10). road(b, d, 15).
road(c, d, 11). road(c, f, 2). road(d, e, 6). road(f, e, 9).

dijkstra(Heap0, Done0, Done) :-
    (   get_from_heap(Heap0, D, V, Heap1)
    ->  (   rb_insert_new(Done0, V, D, Done1)
        ->  findall(E-W, (road(V, W, C), E is D + C), Next), list_to_heap(Next, More), merge_heaps(Heap1, More, Heap),
            dijkstra(Heap, Done1, Done)
        ;   dijkstra(Heap1, Done0, Done)
        )
    ;   Done = Done0
    ).

:- table cost(_, _, min).
cost(X, Y, C) :- road(X, Y, C).
cost(X, Y, C) :- cost(X, Z, A), road(Z, Y, B), C is A + B.

flood(Seen, V) :- add_nb_set(V, Seen, New), forall((New == true, road(V, W, _)), flood(Seen, W)).

main :-
    singleton_heap(Heap, 0, a), rb_empty(Empty), dijkstra(Heap, Empty, Done), rb_visit(Done, Pairs), writeln(Pairs),
    cost(a, e, Cost), writeln(Cost),
    empty_nb_set(Seen), flood(Seen, c), nb_set_to_list(Seen, Reached), writeln(Reached),
    findall(X-Y, road(X, Y, _), Edges), vertices_edges_to_ugraph([], Edges, Graph),
    top_sort(Graph, Order), writeln(Order), transitive_closure(Graph, Closure), writeln(Closure),
    group_pairs_by_key(Edges, Groups), list_to_assoc(Groups, Assoc), max_assoc(Assoc, K, V), writeln(K-V),
    forall(aggregate(max(C, Y), road(X, Y, C), Max), writeln(X-Max)),
    trie_new(Trie), forall(member(_-Y, Edges), ignore(trie_insert(Trie, Y, seen))),
    aggregate_all(set(Y), trie_gen(Trie, Y, _), Ends), writeln(Ends).
