% library(csv).

:- use_module(library(csv)).

case(quotes, phrase(csv(Rows), `a,"b,""c""\n",1.5\r\n,x,-2`), true(Rows == [row(a, 'b,"c"\n', 1.5), row('', x, -2)])).
case(options, phrase(csv(Rows, [separator(0';), functor(r), convert(false), strip(true), case(up)]), `1; a \n`),
     true(Rows == [r('1', 'A')])).
case(ragged, phrase(csv(_), `a\nb,c\n`), error(domain_error(row_arity(1), 2))).
case(ragged_allowed, phrase(csv(Rows, [match_arity(false)]), `a\nb,c\n`), true(Rows == [row(a), row(b, c)])).
case(empty, phrase(csv(Rows), []), true(Rows == [])).
case(write, (current_output(Out), csv_write_stream(Out, [row('a"b', 1)], [])), output('"a""b",1\r\n')).
case(file, (csv_write_file('t.tsv', [row('a,b', 1)]), csv_read_file('t.tsv', Rows)), true(Rows == [row('a,b', 1)])).
case(stream, (open_string("1,2", In), csv_read_stream(In, Rows, []), close(In)), true(Rows == [row(1, 2)])).
case(file_rows, (csv_write_file('rows.csv', [row(a, 1), row(b)]), csv_read_file_row('rows.csv', Row, [line(N)])),
     all(N-Row, [1-row(a, 1), 2-row(b)])).
case(row_by_row,
     (   open_string("a,\"b\nc\"\r\n1,2", In), csv_options(Options, [functor(r)]),
         findall(Row, ( between(1, 3, _), csv_read_row(In, Row, Options) ), Rows)
     ),
     true(Rows == [r(a, 'b\nc'), r(1, 2), end_of_file])).
case(line_ends, phrase(csv(Rows), `a\rb\r\n\nc`), true(Rows == [row(a), row(b), row(''), row(c)])).
case(numbers, phrase(csv(Rows), ` 1,1 ,"2",0x1A,1e3,-`), true(Rows == [row(' 1', '1 ', 2, 26, 1000.0, -)])).
case(unmatched_quotes(Text), phrase(csv(_), Text), fail) :- member(Text, [`"a`, `"a"b,c`]).
case(aligned, phrase(csv(Rows, [separator(0'\s), strip(true)]), `a   b c`), true(Rows == [row(a, b, c)])).
case(arity_found, phrase(csv(_, [arity(N)]), `a,b`), true(N == 2)).
case(write_codes, phrase(csv([row('a,b', "c\n", -1, '')]), Codes), true(Codes == `"a,b","c\n",-1,\r\n`)).
case(bad_option(Option), phrase(csv(_, [Option]), `a`), error(type_error(_, _))) :-
    member(Option, [separator(;), functor(1), arity(a), strip(yes), case(title), skip_header(1)]).
case(skip_header, phrase(csv(Rows, [skip_header(#)]), `#a\n#b\r\n\nx\n#c`), true(Rows == [row(x), row('#c')])).
case(lazy_list, (saved("a,1\nb,2\n"), phrase_from_file(csv(Rows), 't.csv')), true(Rows == [row(a, 1), row(b, 2)])).
case(encoding, (csv_write_file('t.csv', [row('é')], [encoding(iso_latin_1)]), size_file('t.csv', Size),
                csv_read_file('t.csv', Rows, [encoding(iso_latin_1)])), true(Size-Rows == 3-[row('é')])).
case(bom, (csv_write_file('t.csv', [row(x)], [encoding(utf8), bom(true)]), size_file('t.csv', Size),
           csv_read_file('t.csv', Rows)), true(Size-Rows == 6-[row(x)])).
case(tsv_in_capitals, (csv_write_file('T.TSV', [row(a, b)]), read_file_to_codes('T.TSV', Codes, [])),
     true(Codes == `a\tb\r\n`)).
case(error_names_line, (saved("a,\"b\nc\"\nd\n"), csv_read_file('t.csv', _)),
     throws(error(domain_error(row_arity(2), 1), context(_, Place)))) :-
    absolute_file_name('t.csv', Path), atom_concat('line 3 of ', Path, Place).
case(rows_are_lazy, (saved("a\n\"b\"c\n"), once(csv_read_file_row('t.csv', Row, []))), true(Row == row(a))).
case(bad_row, (saved("a\n\"b\"c\n"), csv_read_file_row('t.csv', _, []), fail), error(syntax_error(_))).
case(quote_inside_field, (open_string("3\" x\nb\n", In), csv_options(Options, []), csv_read_row(In, Row, Options)),
     true(Row == row('3" x'))).

saved(Text) :- setup_call_cleanup(open('t.csv', write, Out), write(Out, Text), close(Out)).
