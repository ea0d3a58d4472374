# Each Prolog case file is two tests: as it is, and with a collection at every call. Those named iso_* run with --iso.
file(GLOB case_files CONFIGURE_DEPENDS cases/*.pl)
foreach(file IN LISTS case_files)
    cmake_path(GET file STEM name)
    set(dialect "")
    if(name MATCHES "^iso_")
        set(dialect --iso)
    endif()
    foreach(test IN ITEMS cases/${name} collecting/${name})
        set(scratch ${CMAKE_CURRENT_BINARY_DIR}/scratch/${test})
        file(MAKE_DIRECTORY ${scratch})
        add_test(NAME ${test} WORKING_DIRECTORY ${scratch}
            COMMAND cornet_program ${dialect} -q -g run_cases -t halt ${CMAKE_CURRENT_SOURCE_DIR}/run_cases.pl ${file})
    endforeach()
    set_tests_properties(collecting/${name} PROPERTIES ENVIRONMENT CORNET_COLLECT_ALWAYS=1)
endforeach()

# The examples in the README and the manual, and the generated reference.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME docs COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/docs_test.py $<TARGET_FILE:cornet_program>)
