% Directed graphs without weights. A graph is a list of Vertex-Neighbours pairs in standard order, where Neighbours
% is the ordered set of vertices that an edge leads to. An edge is From-To.

:- module(ugraphs, [
    vertices_edges_to_ugraph/3, vertices/2, edges/2, neighbours/3, neighbors/3, add_vertices/3, del_vertices/3,
    add_edges/3, del_edges/3, ugraph_union/3, transpose_ugraph/2, complement/2, compose/3, reachable/3,
    transitive_closure/2, top_sort/2, top_sort/3, connect_ugraph/3
]).

%! vertices_edges_to_ugraph(+Vertices, +Edges, -Graph)
%  Graph has Edges, the vertices they mention, and Vertices.
vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    sort(Edges, EdgeSet),
    pairs_keys_values(EdgeSet, Froms, Tos),
    append([Vertices, Froms, Tos], Mentioned),
    sort(Mentioned, VertexSet),
    adjacency(VertexSet, EdgeSet, Graph).

adjacency([], _, []).
adjacency([V|Vs], Edges, [V-Ns|Graph]) :- leaving(Edges, V, Ns, Rest), adjacency(Vs, Rest, Graph).

leaving(Edges, V, Ns, Rest) :-
    (   Edges = [From-To|Later], From == V
    ->  Ns = [To|Tos], leaving(Later, V, Tos, Rest)
    ;   Ns = [], Rest = Edges
    ).

%! vertices(+Graph, -Vertices)
%! edges(+Graph, -Edges)
%  The vertices or edges of Graph, as an ordered set.
vertices(Graph, Vertices) :- pairs_keys(Graph, Vertices).

edges([], []).
edges([V-Ns|Graph], Edges) :- fan(Ns, V, Edges, Rest), edges(Graph, Rest).

fan([], _) --> [].
fan([N|Ns], V) --> [V-N], fan(Ns, V).

%! neighbours(+Vertex, +Graph, -Neighbours)
%! neighbors(+Vertex, +Graph, -Neighbours)
%  Neighbours has the vertices that an edge from Vertex leads to. Fails unless Vertex is in Graph.
neighbours(Vertex, [V-Ns|Graph], Neighbours) :-
    ( V == Vertex -> Neighbours = Ns ; neighbours(Vertex, Graph, Neighbours) ).

neighbors(Vertex, Graph, Neighbours) :- neighbours(Vertex, Graph, Neighbours).

%! add_vertices(+Graph0, +Vertices, -Graph)
%! add_edges(+Graph0, +Edges, -Graph)
%  Graph is Graph0 with Vertices, or with Edges and the vertices they mention.
add_vertices(Graph0, Vertices, Graph) :- vertices_edges_to_ugraph(Vertices, [], New), ugraph_union(Graph0, New, Graph).

add_edges(Graph0, Edges, Graph) :- vertices_edges_to_ugraph([], Edges, New), ugraph_union(Graph0, New, Graph).

%! del_vertices(+Graph0, +Vertices, -Graph)
%  Graph is Graph0 without Vertices and the edges that touch them.
del_vertices(Graph0, Vertices, Graph) :- sort(Vertices, Gone), convlist(surviving(Gone), Graph0, Graph).

surviving(Gone, V-Ns0, V-Ns) :- \+ ord_memberchk(V, Gone), ord_subtract(Ns0, Gone, Ns).

%! del_edges(+Graph0, +Edges, -Graph)
%  Graph is Graph0 without Edges. All vertices stay.
del_edges(Graph0, Edges, Graph) :-
    sort(Edges, Gone),
    edges(Graph0, All),
    ord_subtract(All, Gone, Kept),
    vertices(Graph0, Vertices),
    adjacency(Vertices, Kept, Graph).

%! ugraph_union(+Graph1, +Graph2, -Graph)
%  Graph has the vertices and edges of both.
ugraph_union([], Graph, Graph).
ugraph_union([Entry|Graph1], Graph2, Graph) :- merged(Graph2, Entry, Graph1, Graph).

merged([], Entry, Graph, [Entry|Graph]).
merged([W-Ms|Graph2], V-Ns, Graph1, [Entry|Graph]) :-
    compare(Order, W, V),
    (   Order == (<) -> Entry = W-Ms, merged(Graph2, V-Ns, Graph1, Graph)
    ;   Order == (>) -> Entry = V-Ns, merged(Graph1, W-Ms, Graph2, Graph)
    ;   ord_union(Ns, Ms, Both), Entry = V-Both, ugraph_union(Graph1, Graph2, Graph)
    ).

%! transpose_ugraph(+Graph, -Transposed)
%  Transposed is Graph with every edge turned round.
transpose_ugraph(Graph, Transposed) :-
    vertices(Graph, Vertices),
    edges(Graph, Edges),
    transpose_pairs(Edges, Turned),
    vertices_edges_to_ugraph(Vertices, Turned, Transposed).

%! complement(+Graph, -Complement)
%  Complement has an edge between two different vertices just where Graph has none.
complement(Graph, Complement) :- vertices(Graph, Vertices), maplist(strangers(Vertices), Graph, Complement).

strangers(Vertices, V-Ns, V-Others) :- ord_add_element(Ns, V, Known), ord_subtract(Vertices, Known, Others).

%! compose(+Graph1, +Graph2, -Graph)
%  Graph has the vertices of both, and an edge wherever one edge of Graph1 and then one of Graph2 lead.
compose(Graph1, Graph2, Graph) :-
    vertices(Graph2, Vertices),
    add_vertices(Graph1, Vertices, Whole),
    ord_list_to_assoc(Graph2, Map),
    maplist(second_step(Map), Whole, Graph).

second_step(Map, V-Ns, V-Ends) :- convlist(successors(Map), Ns, Sets), ord_union(Sets, Ends).

successors(Map, V, Ns) :- get_assoc(V, Map, Ns).

%! reachable(+Vertex, +Graph, -Vertices)
%  Vertices is the ordered set of Vertex and all that a path from it leads to. Fails unless Vertex is in Graph.
reachable(Vertex, Graph, Vertices) :-
    ord_list_to_assoc(Graph, Map),
    get_assoc(Vertex, Map, _),
    reached([Vertex], Map, Vertices).

reached(Starts, Map, Vertices) :- empty_assoc(None), visit(Starts, Map, None, Seen), assoc_to_keys(Seen, Vertices).

visit([], _, Seen, Seen).
visit([V|Vs], Map, Seen0, Seen) :-
    (   get_assoc(V, Seen0, _)
    ->  visit(Vs, Map, Seen0, Seen)
    ;   put_assoc(V, Seen0, seen, Seen1),
        ( successors(Map, V, Ns) -> append(Ns, Vs, Agenda) ; Agenda = Vs ),
        visit(Agenda, Map, Seen1, Seen)
    ).

%! transitive_closure(+Graph, -Closure)
%  Closure has an edge wherever Graph has a path of one or more edges.
transitive_closure(Graph, Closure) :- ord_list_to_assoc(Graph, Map), maplist(descendants(Map), Graph, Closure).

descendants(Map, V-Ns, V-Reached) :- reached(Ns, Map, Reached).

%! top_sort(+Graph, -Sorted)
%! top_sort(+Graph, ?Tail, -Sorted)
%  Sorted has the vertices in an order where all edges lead forward, followed by Tail. Fails if Graph has a cycle.
top_sort(Graph, Sorted) :- top_sort(Graph, [], Sorted).

top_sort(Graph, Tail, Sorted) :-
    pairs_values(Graph, Sets),
    append(Sets, Targets),
    msort(Targets, InOrder),
    clumped(InOrder, Degrees),
    ord_list_to_assoc(Degrees, Waiting),
    vertices(Graph, Vertices),
    pairs_keys(Degrees, Entered),
    ord_subtract(Vertices, Entered, Sources),
    ord_list_to_assoc(Graph, Map),
    emit(Sources, Map, Waiting, Sorted, Tail).

% Kahn's algorithm. Waiting counts, for each vertex not yet ready, the edges into it that are still to be passed.
emit([], _, Waiting, Tail, Tail) :- empty_assoc(Waiting).
emit([V|Ready0], Map, Waiting0, [V|Sorted], Tail) :-
    successors(Map, V, Ns),
    foldl(pass_edge, Ns, Ready0-Waiting0, Ready-Waiting),
    emit(Ready, Map, Waiting, Sorted, Tail).

pass_edge(V, Ready0-Waiting0, Ready-Waiting) :-
    get_assoc(V, Waiting0, Count),
    (   Count =:= 1
    ->  Ready = [V|Ready0], del_assoc(V, Waiting0, _, Waiting)
    ;   Ready = Ready0, Fewer is Count - 1, put_assoc(V, Waiting0, Fewer, Waiting)
    ).

%! connect_ugraph(+Graph0, -Start, -Graph)
%  Graph adds a vertex Start, a number that comes before all others, with an edge to each. An empty graph stays so.
connect_ugraph([], 0, []).
connect_ugraph([First-Ns|Graph], Start, [Start-Vertices, First-Ns|Graph]) :-
    ( number(First) -> Start is First - 1 ; Start = 0 ),
    vertices([First-Ns|Graph], Vertices).
