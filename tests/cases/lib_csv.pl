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
