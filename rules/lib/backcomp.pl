% Old names that older programs still use.

:- module(backward_compatibility,
          [concat_atom/2, concat_atom/3, concat/3, checklist/2, sublist/3, flush/0, write_ln/1, displayq/1, displayq/2,
           sformat/2, sformat/3, string_to_atom/2, string_to_list/2, substring/4, merge/3, merge_set/3, proper_list/1,
           free_variables/2, hash_term/2, feature/2, set_feature/2, read_variables/2, read_variables/3,
           setup_and_call_cleanup/3, convert_time/2, convert_time/8, 'C'/3, sumlist/2, display/1, display/2,
           setup_and_call_cleanup/4, at_initialization/1, current_module/2, export_list/2, read_clause/1,
           read_clause/2]).
:- meta_predicate checklist(1, ?), sublist(1, +, -), setup_and_call_cleanup(0, 0, 0),
                  setup_and_call_cleanup(0, 0, ?, 0), at_initialization(0).

%! concat_atom(+List, -Atom)
%! concat_atom(?List, +Separator, ?Atom)
%  As atomic_list_concat/2,3.
concat_atom(List, Atom) :- atomic_list_concat(List, Atom).
concat_atom(List, Separator, Atom) :- atomic_list_concat(List, Separator, Atom).

%! concat(?Left, ?Right, ?Whole)
%  As atom_concat/3.
concat(Left, Right, Whole) :- atom_concat(Left, Right, Whole).

%! checklist(:Goal, ?List)
%  As maplist/2.
checklist(Goal, List) :- maplist(Goal, List).

%! sublist(:Goal, +List, -Included)
%  As include/3.
sublist(Goal, List, Included) :- include(Goal, List, Included).

%! flush
%  As flush_output/0.
flush :- flush_output.

%! write_ln(+Term)
%  As writeln/1.
write_ln(Term) :- writeln(Term).

%! sumlist(+Numbers, -Sum)
%  As sum_list/2.
sumlist(Numbers, Sum) :- sum_list(Numbers, Sum).

%! display(+Term)
%! display(+Stream, +Term)
%  Writes Term without operators.
display(Term) :- current_output(Stream), display(Stream, Term).
display(Stream, Term) :- write_term(Stream, Term, [quoted(true), ignore_ops(true)]).

%! displayq(+Term)
%! displayq(+Stream, +Term)
%  Writes Term quoted, without operators.
displayq(Term) :- current_output(Stream), displayq(Stream, Term).
displayq(Stream, Term) :- write_term(Stream, Term, [quoted(true), ignore_ops(true)]).

%! sformat(-String, +Format)
%! sformat(-String, +Format, +Arguments)
%  As format/3 with the output string(String).
sformat(String, Format) :- sformat(String, Format, []).
sformat(String, Format, Arguments) :- format(string(String), Format, Arguments).

%! string_to_atom(?String, ?Atom)
%  As atom_string/2, with the arguments swapped.
string_to_atom(String, Atom) :- atom_string(Atom, String).

%! string_to_list(?String, ?Codes)
%  As string_codes/2.
string_to_list(String, Codes) :- string_codes(String, Codes).

%! substring(+String, +Start, +Length, -Part)
%  Part is Length characters of String, from position Start. The first position is 1.
substring(String, Start, Length, Part) :- Before is Start - 1, sub_string(String, Before, Length, _, Part).

%! merge(+Sorted1, +Sorted2, -Sorted)
%  Merges two sorted lists, keeping duplicates.
merge(Sorted1, Sorted2, Sorted) :- append(Sorted1, Sorted2, Both), msort(Both, Sorted).

%! merge_set(+Set1, +Set2, -Set)
%  As ord_union/3.
merge_set(Set1, Set2, Set) :- ord_union(Set1, Set2, Set).

%! proper_list(@Term)
%  As is_list/1.
proper_list(Term) :- is_list(Term).

%! free_variables(@Term, -Variables)
%  As term_variables/2.
free_variables(Term, Variables) :- term_variables(Term, Variables).

%! hash_term(@Term, -Hash)
%  As term_hash/2.
hash_term(Term, Hash) :- term_hash(Term, Hash).

%! feature(?Flag, ?Value)
%  As current_prolog_flag/2.
feature(Flag, Value) :- current_prolog_flag(Flag, Value).

%! set_feature(+Flag, +Value)
%  As set_prolog_flag/2.
set_feature(Flag, Value) :- set_prolog_flag(Flag, Value).

%! read_variables(-Term, -Bindings)
%! read_variables(+Stream, -Term, -Bindings)
%  As read_term/2,3 with the option variable_names(Bindings).
read_variables(Term, Bindings) :- read_term(Term, [variable_names(Bindings)]).
read_variables(Stream, Term, Bindings) :- read_term(Stream, Term, [variable_names(Bindings)]).

%! setup_and_call_cleanup(:Setup, :Goal, :Cleanup)
%! setup_and_call_cleanup(:Setup, :Goal, ?Catcher, :Cleanup)
%  As setup_call_cleanup/3 and setup_call_catcher_cleanup/4.
setup_and_call_cleanup(Setup, Goal, Cleanup) :- setup_call_cleanup(Setup, Goal, Cleanup).
setup_and_call_cleanup(Setup, Goal, Catcher, Cleanup) :- setup_call_catcher_cleanup(Setup, Goal, Catcher, Cleanup).

%! at_initialization(:Goal)
%  As initialization/1.
at_initialization(Goal) :- initialization(Goal).

%! current_module(?Module, ?File)
%! export_list(+Module, -Indicators)
%  As module_property/2 with file(File) or exports(Indicators).
current_module(Module, File) :- module_property(Module, file(File)).
export_list(Module, Indicators) :- module_property(Module, exports(Indicators)).

%! read_clause(-Term)
%! read_clause(+Stream, -Term)
%  As read/1,2.
read_clause(Term) :- read(Term).
read_clause(Stream, Term) :- read(Stream, Term).

%! convert_time(+Stamp, -String)
%! convert_time(+Stamp, -Year, -Month, -Day, -Hour, -Minute, -Second, -Milliseconds)
%  A time stamp in local time, as text or in parts.
convert_time(Stamp, String) :- format_time(string(String), '%a %b %e %H:%M:%S %Y', Stamp).
convert_time(Stamp, Year, Month, Day, Hour, Minute, Second, Milliseconds) :-
    stamp_date_time(Stamp, date(Year, Month, Day, Hour, Minute, Seconds, _, _, _), local),
    Second is truncate(Seconds),
    Milliseconds is min(999, round(1000 * (Seconds - Second))).

%! 'C'(?List, ?Head, ?Tail)
%  List is [Head|Tail]: a terminal, in old translations of grammar rules.
'C'([Head|Tail], Head, Tail).
