# Each Prolog case file is run in the program as it is. A checked program runs it again with a collection at every call,
# and once more with every predicate translated to native code at its first call, from made-up observations. Those
# named iso_* run with --iso.
function(test_cases way name runner)
    set(scratch ${CMAKE_CURRENT_BINARY_DIR}/scratch/${way}/${name})
    file(MAKE_DIRECTORY ${scratch})
    string(REGEX MATCH "^iso" dialect ${name})
    list(TRANSFORM dialect PREPEND --)
    add_test(NAME ${way}/${name} WORKING_DIRECTORY ${scratch} COMMAND ${runner} ${dialect} -q -g run_cases -t halt
             ${CMAKE_CURRENT_SOURCE_DIR}/run_cases.pl ${CMAKE_CURRENT_SOURCE_DIR}/cases/${name}.pl)
    set_tests_properties(${way}/${name} PROPERTIES ENVIRONMENT "${ARGN}")
endfunction()

glob_tests(case_files cases/*.pl)
foreach(file IN LISTS case_files)
    cmake_path(GET file STEM name)
    test_cases(cases ${name} cornet_program)
    if(checked_program)
        test_cases(collecting ${name} ${checked_program} CORNET_COLLECT_ALWAYS=1)
    endif()
    if(checked_program AND CORNET_HAS_NATIVE)
        test_cases(native ${name} ${checked_program} CORNET_NATIVE_ALWAYS=0)
    endif()
endforeach()

# Whole programs, each beside the output that SWI-Prolog gives for it.
glob_tests(programs programs/*.pl)
foreach(file IN LISTS programs)
    cmake_path(GET file STEM name)
    add_test(NAME programs/${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/programs
        COMMAND sh -c [["$0" "$1.pl" $(sed -n 's/^%.* It is given: //p' "$1.pl") </dev/null | diff "$1.out" -]]
                ${program} ${name})
endforeach()

if(NOT has_every_part)
    return()
endif()

# Every predicate has a comment, and the reference is what the comments say.
set(reference ${PROJECT_SOURCE_DIR}/docs/reference)
if(checked_program)
    add_test(NAME reference/complete COMMAND ${checked_program} -q -g check_comments -t halt ${reference}.pl)
endif()
add_test(NAME reference/current
    COMMAND sh -c [["$0" -q -g write_reference -t halt "$1.pl" | diff "$1.md" -]] ${program} ${reference})

# The examples in the README and the manual.
add_test(NAME docs COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/docs_test.py ${program})
add_test(NAME docs.machine_code COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/native/listing.py ${program})
