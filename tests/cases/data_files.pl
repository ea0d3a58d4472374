% Data files as facts. Each file is written to the working directory as octets, and removed again.
% Needs: DATA TABLING

save(File, Text) :- setup_call_cleanup(open(File, write, Out, [encoding(octet)]), write(Out, Text), close(Out)).
with_file(File, Text, Goal) :- setup_call_cleanup(save(File, Text), once(Goal), delete_file(File)).

% rows(+File, +Text, +Options, -Rows): the arguments of the facts, or Line-Remedies for a doubt.
rows(File, Text, Options, Rows) :-
    with_file(File, Text, ( catch(( load_data(File, [name(d)|Options]), facts(d, Rows) ),
                                  error(data_error(_, Remedies), file(_, Line, _, _)), Rows = Line-Remedies),
                            unload_file(File) )).
facts(Name, Rows) :- findall(Row, ( current_predicate(Name/Arity), functor(Fact, Name, Arity), call(Fact), Fact =.. [_|Row] ), Rows).

% The same table, as people save it.
case(saved(Way), rows('d.csv', Text, [], Rows), true(Rows == [['a, b', '007', 1, 2.5], ['"q"\nr', '120', -2, '']])) :-
    member(Way-Text, [
        clean-'n,code,x,y\n"a, b",007,1,2.5\n"""q""\nr",120,-2,\n',
        no_last_line_end-'n,code,x,y\n"a, b",007,1,2.5\n"""q""\nr",120,-2,',
        byte_order_mark-'\xEF\\xBB\\xBF\"n",code,x,y\n"a, b",007,1,2.5\n"""q""\nr",120,-2,\n',
        windows-'n,code,x,y\r\n"a, b",007,1,2.5\r\n"""q""\r\nr",120,-2,\r\n',
        old_mac-'n,code,x,y\r"a, b",007,1,2.5\r"""q""\rr",120,-2,\r',
        doubled_returns-'n,code,x,y\r\r\n"a, b",007,1,2.5\r\r\n"""q""\nr",120,-2,\r\r\n',
        semicolons-'n;code;x;y\na, b;007;1;2.5\n"""q""\nr";120;-2;\n',
        tabs-'n\tcode\tx\ty\na, b\t007\t1\t2.5\n"""q""\nr"\t120\t-2\t\n',
        bars-'n|code|x|y\na, b|007|1|2.5\n"""q""\nr"|120|-2|\n',
        declared-'\xEF\\xBB\\xBF\sep=;\r\nn;code;x;y\r\na, b;007;1;2.5\r\n"""q""\nr";120;-2;\r\n',
        declared_in_quotes-'"sep=,"\nn,code,x,y\n"a, b",007,1,2.5\n"""q""\nr",120,-2,\n',
        spaces-' n , code, x, y\n "a, b" , 007, 1 , 2.5 \n"""q""\nr", 120, -2, \n',
        all_quoted-'"n","code","x","y"\n"a, b","007","1","2.5"\n"""q""\nr","120","-2",""\n',
        blank_rows-'\n,,,\nn,code,x,y\n \n"a, b",007,1,2.5\n,,,\n"""q""\nr",120,-2,\n\n\n',
        trailing_separators-'n,code,x,y,\n"a, b",007,1,2.5,\n"""q""\nr",120,-2,,\n',
        trailing_in_rows_only-'n,code,x,y\n"a, b",007,1,2.5,,\n"""q""\nr",120,-2,,\n',
        trailing_in_header_only-'n,code,x,y,,\n"a, b",007,1,2.5\n"""q""\nr",120,-2,\n',
        not_at_the_corner-',,,,\n,n,code,x,y\n,"a, b",007,1,2.5\n,"""q""\nr",120,-2,\n'
    ]).

case(column(Cells), ( atomic_list_concat([v|Cells], '\n', Text), rows('d.tsv', Text, [], Rows), append(Rows, Found) ), true(Found == Values)) :-
    member(Cells-Values, [
        ['0', '-0.50', '+3', '.5', '1E3', '\xE2\\x88\\x92\1', '123456789012345678901234567890']-[0, -0.5, 3, 0.5, 1000.0, -1, 123456789012345678901234567890],
        ['1917', 'Up', 'Jaws']-['1917', 'Up', 'Jaws'],
        ['+4412345678', '5']-['+4412345678', '5'],
        ['0x1F', '1_000', '0\'a', '1r3', inf, '1e999']-['0x1F', '1_000', '0\'a', '1r3', inf, '1e999'],
        ['01.02.2026', '2026-01-02', '10.0.0.1', '12:30']-['01.02.2026', '2026-01-02', '10.0.0.1', '12:30'],
        ['5" disk', '=1+1', 'X', 'a :- b', 'caf\xC3\\xA9\']-['5" disk', '=1+1', 'X', 'a :- b', 'café']
    ]).

% doubt(Name, File, Text, Line, Settled): each remedy that is offered, and the rows that it gives.
doubt(title, 'd.csv', 'Sales, 2026\n\na;b;c\nx;1;2\ny;3;4\n', 1, [[skip(2)]-[[x, 1, 2], [y, 3, 4]], [separator('\t')]-[['a;b;c'], ['x;1;2'], ['y;3;4']]]).
doubt(padded_title, 'd.csv', 'Sales,\na,b\nx,y\n', 1, [[skip(1)]-[[x, y]], [header(true)]-[[a, b], [x, y]]]).
doubt(no_header, 'd.csv', 'x,1\ny,2\n', 1, [[header(false)]-[[x, 1], [y, 2]], [header(true)]-[[y, 2]], [skip(1)]-(2-[[header(false)], [header(true)], [skip(2)]])]).
doubt(no_header_in_words, 'd.csv', 'x,yes\ny,yes\n', 1, [[header(true)]-[[y, yes]], [header(false)]-[[x, yes], [y, yes]]]).
doubt(short_row, 'd.csv', 'a,b\n"x\ny",1\nz\n', 4, [[ragged(pad)]-[['x\ny', 1], [z, '']], [omit([4])]-[['x\ny', 1]]]).
doubt(long_row, 'd.csv', 'sep=,\r\na,b\r\nx,1\r\ny,2,5\r\n', 4, [[omit([4])]-[[x, 1]]]).
doubt(header_again, 'd.csv', 'a,b\nx,y\na,b\n', 3, [[omit([3])]-[[x, y]]]).
doubt(totals, 'd.csv', 'a,b\nx,1\nTotal,1\n', 3, [[totals(omit)]-[[x, 1]], [totals(keep)]-[[x, 1], ['Total', 1]]]).
doubt(totals_among_numbers, 'd.csv', 'a;b;c\n1;x;1\n2;y;1\n;Summe (2);2\n', 4,
      [[totals(omit)]-[[1, x, 1], [2, y, 1]], [totals(keep)]-[[1, x, 1], [2, y, 1], ['', 'Summe (2)', 2]]]).
doubt(row_of_two_lines, 'd.csv', 'a,b\n1,x\n"p\n5,q"\n', 3, [[ragged(pad)]-(3-[[missing('p\n5,q')], [text(a)], [numbers(a)], [omit([3])]]), [omit([3])]-[[1, x]]]).
doubt(accounts, 'd.csv', 'a,b\nx," $(1,200.00)"\ny," $30.00 "\nz, $-\nw,2.50-\n', 2,
      [[thousands(','), unit($), accounting(true)]-[[x, -1200.0], [y, 30.0], [z, 0], [w, -2.5]],
       [text(b)]-[[x, ' $(1,200.00)'], [y, ' $30.00 '], [z, '$-'], [w, '2.50-']]]).
doubt(stray_quotes, 'd.tsv', 'a\tb\n1\t"Al\n2\t12"\n', 2, [[quotes(false)]-[[1, '"Al'], [2, '12"']], [quotes(true)]-[[1, 'Al\n2\t12']]]).
doubt(ditto_marks, 'd.csv', 'a,b\n1,"\n2,"\n', 2, [[quotes(false)]-[[1, '"'], [2, '"']], [quotes(true)]-[[1, '\n2,']]]).
doubt(short_header, 'd.tsv', 'x\ty\na\t1\t2\nb\t3\t4\n', 1, [[skip(1), header(false)]-[[a, 1, 2], [b, 3, 4]]]).
doubt(unnamed, 'd.csv', 'a,b,\nx,1,\ny,1,200\n', 3, [[header(true)]-[[x, 1, ''], [y, 1, 200]], [omit([3])]-[[x, 1]]]).
doubt(bad_line, 'd.jsonl', '{"a": 1}\n\n{"a":\n{"a": 3}\n{"a": 4}\n', 3, [[omit([3])]-[[1], [3], [4]]]).
doubt(deep_wrapper, 'd.json', '{"a": {"b": {"c": [[1]]}}}', 1, [[key([a, b, c])]-[[1]], [key([])]-[[json{b: json{c: [[1]]}}]]]).
doubt(utf_16_json, 'd.json', '\xFF\\xFE\[\0\]\0\', 1, []).
doubt(decimal_comma, 'd.csv', 'a;b\nx;3\ny;2,5\n', 3, [[decimal(',')]-[[x, 3], [y, 2.5]], [text(b)]-[[x, '3'], [y, '2,5']]]).
doubt(thousands, 'd.csv', 'a,b\nx,"1,200"\n', 2, [[thousands(',')]-[[x, 1200]], [decimal(',')]-[[x, 1.2]], [text(b)]-[[x, '1,200']]]).
doubt(point, 'd.csv', 'a;b\nx;1.200\n', 2, [[decimal('.')]-[[x, 1.2]], [decimal(','), thousands('.')]-[[x, 1200]]]).
doubt(money, 'd.csv', 'a;b\nx;-1.234,50\xC2\\xA0\\xE2\\x82\\xAC\\n', 2,
      [[decimal(','), thousands('.'), unit('€')]-[[x, -1234.5]], [text(b)]-[[x, '-1.234,50\xA0\€']]]).
doubt(one_word, 'd.csv', 'a\n1\nn/a\n2\n', 3,
      [[missing('n/a')]-[[1], [''], [2]], [text(a)]-[['1'], ['n/a'], ['2']], [numbers(a)]-[[1], ['n/a'], [2]], [omit([3])]-[[1], [2]]]).
doubt(one_code, 'd.csv', 'a\n1.5\n012\n', 3, [[text(a)]-[['1.5'], ['012']], [numbers(a)]-[[1.5], [12]]]).
doubt(two_separators, 'd.csv', 'a;b,c\nx;y,z\n', 1, [[separator(',')]-[['x;y', z]], [separator(;)]-[[x, 'y,z']]]).
doubt(open_quote, 'd.csv', 'a,b\nx,"y\nz,w\n', 2, [[quotes(false)]-[[x, '"y'], [z, w]]]).
doubt(after_quote, 'd.tsv', 'a\tb\n"Hi" there\t1\n', 2, [[quotes(false)]-[['"Hi" there', 1]]]).
doubt(latin_1, 'd.csv', 'a,b\nx,1\ncaf\xE9\,2\n', 3, [[encoding(iso_latin_1)]-[[x, 1], ['café', 2]]]).
doubt(utf_16, 'd.csv', '\xFF\\xFE\a\0\\n\0\', 1, []).
doubt(empty, 'd.csv', '\n', 0, []).
doubt(wrapper, 'd.json', '{"n": 1, "rows": [{"a": 2}]}', 1, [[key(rows)]-[[2]], [key([])]-[[1, [json{a: 2}]]]]).
doubt(lines, 'd.json', '{"a": 1}\n{"a": 2}', 2, [[format(jsonl)]-[[1], [2]]]).
doubt(array_header, 'd.json', '[["a"], ["1"]]', 1, [[header(true)]-[['1']], [header(false)]-[[a], ['1']]]).
doubt(trailing_comma, 'd.json', '[{"a": 1},\n\n{"a": 2,}]', 3, []).
doubt(key_twice, 'd.json', '[{"a": 1},\n{"a": 1, "a": 2}]', 2, []).
doubt(uneven, 'd.json', '[[1],\n[1, 2]]', 2, []).
case(doubt(Name), rows(File, Text, [], Found), true(Found == Line-Remedies)) :-
    doubt(Name, File, Text, Line, Settled), pairs_keys(Settled, Remedies).
case(settled(Name, Options), rows(File, Text, Options, Found), true(Found == Rows)) :-
    doubt(Name, File, Text, _, Settled), member(Options-Rows, Settled).

case(next_doubt(Text), rows('d.csv', Text, Options, _-Remedies), true(memberchk(Remedy, Remedies))) :-
    member(Text-Options-Remedy, [
        'a\nNA\n..\n#DIV/0!\n1\n'-[]-[missing('NA')],
        'a\n1 CR\n2 CR\n3.50\n'-[]-[text(a)],
        'a;b\n2,50;1.200\n'-[decimal(',')]-[thousands('.')],
        'a,n\nx,1\nTotal,1\nSource\n'-[omit([4])]-[totals(omit)],
        'Sales,By us\na,n\nx,1\ny,2\n'-[]-[skip(1)],
        '2026-01-01T10:00:00Z,started\n2026-01-01T10:00:01Z,slow\n'-[]-[header(false)]
    ]).
case(windows_1252, rows('d.csv', 'a\n\x80\5\n', [encoding(iso_latin_1)], R), all(R, [2-[]])).
case(names_with_digits, rows('d.csv', 'E1,1\xE6\\x9C\\x88\,3M\n1," 2 ",Total Recall\n', [], R), all(R, [[[1, 2, 'Total Recall']]])).
case(one_mark_for_both, rows('d.csv', 'a\n1.5\n1.200\n', [thousands('.')], R), all(R, [[[1.5], [1200]]])).
case(optional_key, rows('d.json', '[{"a": 1}]', [columns([b, a]), empty(0)], R), all(R, [[[0, 1]]])).
case(pages_of_rows, rows('d.jsonl', '{"r": [{"a": 1}, {"a": 2}]}\n{"r": []}', [key(r)], R), all(R, [[[1], [2]]])).
case(commas_in_one_column, rows('d.csv', 'a\n1,5\n2,5\n', [separator('\t'), decimal(',')], R), all(R, [[[1.5], [2.5]]])).
case(late_doubt, ( numlist(1, 9000, Ns), atomic_list_concat([a|Ns], '\r\n', Most), atom_concat(Most, '\r\nx', Text), rows('d.csv', Text, [], Line-_) ),
     all(Line, [9002])).
case(columns, rows('d.csv', 'a,b,c\n1,x,\n?,y,2\n', [columns([c, 2]), empty(null)], R), all(R, [[[null, x], [2, y]]])).
case(row_names, rows('d.csv', ',a\n0,x\n', [], R), all(R, [[[0, x]]])).
case(header_only, ( rows('d.csv', 'a,b,c,d,e,f\n', [], R), \+ d(_, _, _, _, _, _) ), all(R, [[]])).
case(no_such_column, rows('d.csv', 'a\n1\n', [text(b)], R), all(R, [0-[]])).
case(bad_option(Option), rows(File, 'a\n1\n', [Option], _), error(domain_error(_, Option))) :-
    member(File-Option, ['d.csv'-seperator(;), 'd.csv'-skip(-1), 'd.csv'-separator(ab), 'd.csv'-key(a), 'd.json'-skip(1)]).
case(missing_file, load_data('nowhere.csv'), error(existence_error(source_sink, 'nowhere.csv'))).
case(wide, ( numlist(1, 5000, Ns), atomic_list_concat(Ns, ',c', Names), atomic_list_concat(Ns, ',', Cells), atomic_list_concat([c, Names, '\n', Cells], Text),
             call_with_inference_limit(rows('d.csv', Text, [columns([c5000])], R), 2_000_000, _) ),
     all(R, [[[5000]]])).
case(too_wide, ( numlist(1, 1025, Ns), atomic_list_concat(Ns, ',', Text), rows('d.csv', Text, [header(false)], R) ), all(R, [0-[[columns([1, 2, 3])]]])).

case(json(Way), rows(File, Text, [], Rows), true(Rows == Expected)) :-
    member(Way-File-Text-Expected, [
        objects-'d.json'-'[{"b": "x", "a": 1}, {"a": 2.5, "c": {"d": [null]}}]'-[[x, 1, null], [null, 2.5, json{d: [null]}]],
        lines-'d.jsonl'-'\xEF\\xBB\\xBF\{"a": "007"}\r\n\r\n{"a": 7}'-[['007'], [7]],
        batches-'d.jsonl'-'[{"a": 1}, {"a": 2}]\n{"a": 3}'-[[1], [2], [3]],
        arrays-'d.json'-'{"rows": [[1, "x"], [2, "y"]]}'-[[1, x], [2, y]],
        values-'d.json'-'[1, "x"]'-[[1], [x]],
        one_object-'d.json'-'{"a": true, "b": [1]}'-[[true, [1]]]
    ]).

% Loading
:- dynamic warned/1.
warnings(Goal, Warnings) :-
    setup_call_cleanup(asserta((user:message_hook(M, warning, _) :- assertz(warned(M))), Hook), Goal, erase(Hook)),
    findall(M, retract(warned(M)), Warnings).

case(named_after_the_file, with_file('Q1 Sales (2).CSV', 'a\n1\n', ( consult('Q1 Sales (2).CSV'), q1_sales_2(X) )), all(X, [1])).
case(reserved_name, with_file('write.csv', 'a\n1\n', load_data('write.csv')), error(data_error(_, [[name(write_row)]]))).
case(from_a_stream, ( open_string("a;b\nx;1\n", S), load_data(held, [stream(S), format(csv)]), held(A, B) ), all(A-B, [x-1])).
case(into_a_module, with_file('m.csv', 'a\n1\n', ( load_data(shop:'m.csv'), shop:m(X), \+ current_predicate(user:m/1) )), all(X, [1])).
case(lines_of_facts, with_file('l.csv', 'a\n\nx\n', ( load_data('l.csv'), why(l(x), Proof), sub_term(_:Line, Proof) )), all(Line, [3])).
case(again_replaces, with_file('r.csv', 'a\n1\n', ( load_data('r.csv'), assertz(r(own)), save('r.csv', 'a\n2\n'), consult('r.csv'), facts(r, L) )),
     all(L, [[[own], [2]]])).
case(other_columns_replace_the_predicate, with_file('w.csv', 'a\n1\n', ( load_data('w.csv'), save('w.csv', 'a,b\n1,2\n'), load_data('w.csv'), w(_) )),
     error(existence_error(procedure, w/1))).
case(doubt_keeps_the_facts, with_file('k.csv', 'a\n1\n', ( load_data('k.csv'), save('k.csv', 'a\n2\n3,4\n5\n'), catch(load_data('k.csv'), _, true), facts(k, L) )),
     all(L, [[[1]]])).
case(limit_keeps_the_facts,
     with_file('j.json', '[0]', ( load_data('j.json'), numlist(1, 50, Ns), term_to_atom(Ns, Text), save('j.json', Text),
                                  between(1, 200, N), Limit is N * 25, call_with_inference_limit(load_data('j.json'), Limit, Result),
                                  aggregate_all(count, j(_), Count), assertion(memberchk(Count, [1, 50])), Result \== inference_limit_exceeded )),
     all(Count, [50])).
case(make_keeps_the_options,
     with_file('e.txt', 'title\na\n1\n', ( load_data('e.txt', [format(csv), skip(1)]), time_file('e.txt', Before),
                                           repeat, save('e.txt', 'title\na\n2\n'), \+ time_file('e.txt', Before), make, facts(e, L) )),
     all(L, [[[2]]])).
case(one_file_twice,
     with_file('t.csv', 'a,b\n1,2\n', ( load_data('t.csv', [name(ta), columns([a])]), load_data('t.csv', [name(tb), columns([b])]),
                                       ensure_loaded(other:'t.csv'), save('t.csv', 'b,a\n4,3\n'), warnings(consult('t.csv'), Ws),
                                       findall(A-B-C, ( ta(A), tb(B), other:t(C, _) ), L) )),
     all(L-Ws, [[3-4-4]-[columns_changed(t/2, [a, b], [b, a])]])).
case(hiding, with_file('last.csv', 'a,b\n1,2\n', warnings(load_data(hider:'last.csv'), Ws)), all(Ws, [[data_hides(last/2)]])).
case(unloaded, with_file('u.csv', 'a\n1\n', ( load_data('u.csv'), unload_file('u.csv'), u(_) )), fail).
case(snapshot, with_file('s.csv', 'a\n1\n', ( snapshot(load_data('s.csv')), s(_) )), fail).

:- dynamic link/2 as incremental.
:- table reach/2 as incremental.
reach(X, Y) :- link(X, Y).
reach(X, Z) :- reach(X, Y), link(Y, Z).
case(tables_follow, with_file('link.csv', 'from,to\na,b\n', ( \+ reach(a, _), load_data('link.csv'), reach(a, b),
                                                               save('link.csv', 'from,to\na,c\nc,d\n'), load_data('link.csv'), setof(X, reach(a, X), L) )),
     all(L, [[c, d]])).
case(help, with_file('h.csv', 'shop,Unit price\nx,1.5\n', ( load_data('h.csv'), help(h) )),
     output('h/2 has 1 fact. Its columns, from h.csv:\n    1  shop          text\n    2  \'Unit price\'  numbers\nThe first is h(x, 1.5).\n')).
