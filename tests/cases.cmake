# Each Prolog case file is run in the program as it is, and in the checked one with a collection at every call. With
# native code it is run once more, with every predicate translated at its first call, from made-up observations. Those
# named iso_* run with --iso.
file(GLOB case_files CONFIGURE_DEPENDS cases/*.pl)
foreach(file IN LISTS case_files)
    cmake_path(GET file STEM name)
    set(dialect "")
    if(name MATCHES "^iso_")
        set(dialect --iso)
    endif()
    set(tests cases/${name} collecting/${name})
    set(runners cornet_program checked_program)
    if(CORNET_HAS_NATIVE)
        list(APPEND tests native/${name})
        list(APPEND runners checked_program)
    endif()
    foreach(test runner IN ZIP_LISTS tests runners)
        set(scratch ${CMAKE_CURRENT_BINARY_DIR}/scratch/${test})
        file(MAKE_DIRECTORY ${scratch})
        add_test(NAME ${test} WORKING_DIRECTORY ${scratch}
            COMMAND ${runner} ${dialect} -q -g run_cases -t halt ${CMAKE_CURRENT_SOURCE_DIR}/run_cases.pl ${file})
    endforeach()
    set_tests_properties(collecting/${name} PROPERTIES ENVIRONMENT CORNET_COLLECT_ALWAYS=1)
    if(CORNET_HAS_NATIVE)
        set_tests_properties(native/${name} PROPERTIES ENVIRONMENT CORNET_NATIVE_ALWAYS=0)
    endif()
endforeach()

# Whole programs, each beside the output that SWI-Prolog gives for it.
file(GLOB programs CONFIGURE_DEPENDS programs/*.pl)
foreach(file IN LISTS programs)
    cmake_path(GET file STEM name)
    add_test(NAME programs/${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/programs
        COMMAND sh -c [["$0" "$1.pl" $(sed -n 's/^%.* It is given: //p' "$1.pl") </dev/null | diff "$1.out" -]]
                $<TARGET_FILE:cornet_program> ${name})
endforeach()

# Every predicate has a comment, and the reference is what the comments say.
set(reference ${PROJECT_SOURCE_DIR}/docs/reference)
add_test(NAME reference/complete COMMAND checked_program -q -g check_comments -t halt ${reference}.pl)
add_test(NAME reference/current
    COMMAND sh -c [["$0" -q -g write_reference -t halt "$1.pl" | diff "$1.md" -]]
            $<TARGET_FILE:cornet_program> ${reference})

# The examples in the README and the manual, and the generated reference.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME docs COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/docs_test.py $<TARGET_FILE:cornet_program>)
if(CORNET_HAS_NATIVE)
    add_test(NAME docs.machine_code
             COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/native/listing.py $<TARGET_FILE:cornet_program>)
endif()
