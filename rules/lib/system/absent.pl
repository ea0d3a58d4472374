% The parts of SWI-Prolog that Cornet leaves out, and its own that this build does,
% so that a program that asks for one can be told.

:- module('$absent', ['$absent_library'/2, '$absent_predicate'/2]).
:- use_module('$library'(texts/left_out)).      % which the build writes

% '$absent_library'(+Name, -Feature)
'$absent_library'(Name, Feature) :-
    (   left_out(Feature, Libraries, _), memberchk(Name, Libraries) -> true
    ;   Name = Folder/File
    ->  Folder \== puzzles,
        ( '$absent_library'(Folder, Feature) -> true ; '$absent_library'(File, Feature) )
    ;   absent(Feature, Libraries, _), memberchk(Name, Libraries) -> true
    ).

% '$absent_predicate'(+Name, -Feature)
'$absent_predicate'(Name, Feature) :-
    atom_string(Name, Text),        % an internal name that has been through the host is an ordinary one
    left_out(Feature, _, Names),
    '$member'(Missing, Names),
    atom_string(Missing, Text),
    !.
'$absent_predicate'(Name, Feature) :-
    absent(Feature, _, Patterns),
    '$member'(Pattern, Patterns),
    wildcard_match(Pattern, Name),
    !.

% absent(?Feature, ?Libraries, ?PredicateNames)
absent('threads that share a database', [thread_pool, threadutil],
       ['thread_{create,join,self,send_message,get_message}', 'mutex_{create,lock,unlock}', with_mutex,
        message_queue_create]).
absent('CHR', [chr], [chr_constraint, find_chr_constraint]).
absent('regular expressions', [pcre, regex], ['re_{match,matchsub,replace,split,foldl,compile}']).
absent('web or network libraries', [http, semweb, socket, url, uri, sgml, ssl],
       ['http_{open,get,server,handler}', 'http_read_json{,_dict}', 'reply_json{,_dict}', tcp_socket]).
absent('shell or processes', [process, shell, unix], [shell, process_create, setenv, ls, cd, pwd]).
absent('editor or graphical tools', [edit, gui_tracer, pce], [edit, emacs, gtrace, guitracer, gspy]).
absent('add-on packs or saved states', [prolog_pack, qsave], ['pack_{install,list,remove}', qsave_program]).
absent('solvers over the reals or the rationals', [clpr, clpq, simplex], []).
absent('cryptographic hashes', [md5, sha, crypto], ['{md5,sha,crypto_data}_hash', variant_sha1]).
absent('foreign libraries', [shlib], ['{use,load}_foreign_library']).
absent('signals or alarms', [], [on_signal, alarm]).
absent('residual programs or monotonic tabling', [increval], [call_residual_program, 'incr_{assert,retract}']).
