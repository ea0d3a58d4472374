/* Course work style: the program's own list predicates, failure-driven loops and old names. */
:- initialization(go, main).

append([],L,L).
append([H|T],L,[H|R]):-append(T,L,R).
last(X,[X]).
last(X,[_|L]):-last(X,L).
flatten(X,[X]):- \+is_list(X).
flatten([],[]).
flatten([X|Xs],Zs):-flatten(X,Y),flatten(Xs,Ys),append(Y,Ys,Zs).
between(I,J,I):-I=<J.
between(I,J,K):-I<J,I1 is I+1,between(I1,J,K).
gray(1,['0','1']):-!.
gray(N,C):-N1 is N-1,gray(N1,C1),reverse(C1,C2),
    maplist(atom_concat('0'),C1,P1),maplist(atom_concat('1'),C2,P2),append(P1,P2,C).
huffman([_-T],T):-!.
huffman([A-X,B-Y|R],T):-C is A+B,keysort([C-t(X,Y)|R],S),huffman(S,T).
code(t(L,R),X,[B|Bs]):-!,(B=0,code(L,X,Bs);B=1,code(R,X,Bs)).
code(X,X,[]).
shorter(O,A,B):-length(A,M),length(B,N),compare(O,M,N).

:- op(900,fy,not), op(910,yfx,and), op(920,yfx,or).
A and B:-A,B.
A or B:-A;B.
truth(A,B,E):-member(A,[true,fail]),member(B,[true,fail]),
    write(A),tab(2),write(B),put(9),(E->write(true);write(fail)),nl,fail.
truth(_,_,_).
age(ann,7). age(bob,9). age(cy,7).

go:-last(X,[a,b,c]),print(X),nl,
    flatten([a,[b,[c]],"s"],F),writeq(F),nl,
    findall(K,between(1,4,K),Ks),sumlist(Ks,S),writef('%w sums to %w\n',[Ks,S]),
    gray(3,G),writeq(G),nl,
    huffman([5-f,9-e,12-c,13-b,16-d,45-a],T),
    forall(setof(Bs,code(T,L,Bs),[C]),(concat_atom([L,:|C],A),writeln(A))),
    predsort(shorter,[[a,b],[c],[d,e],[]],P),print(P),nl,
    truth(U,V,U and (U or not V)),
    forall(bagof(N,age(N,Y),Ns),writeln(Y-Ns)),
    name(Num,"42"),succ_or_zero(Num,M),display(1+M),nl,
    abs(-3,Abs),pow(2,10,Pow),writeln(Abs/Pow),
    listing(age/2),listing(shorter),listing(code/3).

succ_or_zero(N,M):-succ(M,N)->true;M=0.
