cornet_find_header(DOCTEST doctest/doctest.h "the tests")
if(NOT CORNET_DOCTEST_INCLUDE_DIR OR NOT TARGET cornet_program)
    return()
endif()
find_package(Boost REQUIRED)
find_package(Threads REQUIRED)
set(has_every_part OFF)
if(cornet_left_out STREQUAL "")
    set(has_every_part ON)
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
endif()

# For scripts, the program of another system is a script that starts the emulator.
set(program $<TARGET_FILE:cornet_program>)
if(CMAKE_CROSSCOMPILING_EMULATOR)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/emulated/cornet CONTENT "#!/bin/sh\nexec ${emulator} '${program}' \"$@\"\n"
         FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    set(program ${PROJECT_BINARY_DIR}/emulated/cornet)
endif()

include(checked.cmake)

glob_tests(test_sources *.cpp)
add_executable(cornet_tests ${test_sources})
target_link_libraries(cornet_tests PRIVATE ${tested_engine} cornet_parts Threads::Threads)
target_include_directories(cornet_tests SYSTEM PRIVATE ${CORNET_DOCTEST_INCLUDE_DIR} ${Boost_INCLUDE_DIRS})
target_compile_options(cornet_tests PRIVATE -O0)  # they build several times faster, and do little themselves
string(FIND "${CMAKE_CXX_FLAGS}" sanitize sanitize_at)
target_compile_definitions(cornet_tests PRIVATE CORNET_SANITIZED=$<NOT:$<EQUAL:${sanitize_at},-1>>
    CORNET_EMULATED=$<BOOL:${CMAKE_CROSSCOMPILING_EMULATOR}> CORNET_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    CORNET_PROGRAM="$<IF:$<BOOL:${WIN32}>,$<TARGET_FILE:cornet_program>,${program}>")
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(cornet_tests PROPERTIES UNITY_BUILD ON)
endif()
if(MINGW)
    target_compile_options(cornet_tests PRIVATE -Wa,-mbig-obj)
endif()
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(cornet_tests cornet_program)
list(FILTER test_sources EXCLUDE REGEX "/main.cpp$")
foreach(source IN LISTS test_sources)
    string(REGEX MATCH "/([a-z_]*)_test.cpp$" file ${source})
    add_test(NAME api/${CMAKE_MATCH_1} COMMAND cornet_tests --test-suite-exclude=slow --source-file=*${file})
    set_tests_properties(api/${CMAKE_MATCH_1} PROPERTIES
        ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp)
endforeach()

include(cases.cmake)

if(CORNET_SLOW_TESTS AND has_every_part)
    add_test(NAME api.slow COMMAND cornet_tests --test-suite=slow)
    foreach(way IN ITEMS install fetch)
        add_test(NAME package.${way}
                 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/run ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
        set_tests_properties(package.${way} PROPERTIES COST 100)
    endforeach()
    # Whether why_not/1 names the mistakes that are planted in correct programs.
    add_test(NAME mutants COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/mutation_test.py ${program})
endif()

# Benchmarks, which are built only on request.
add_executable(bench_countdown EXCLUDE_FROM_ALL bench/limit/countdown.cpp)
add_executable(bench_service EXCLUDE_FROM_ALL bench/service.cpp)
target_link_libraries(bench_service PRIVATE cornet::cornet)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND AND NOT CMAKE_CROSSCOMPILING)
    pkg_check_modules(SWIPL QUIET IMPORTED_TARGET swipl)
endif()
if(SWIPL_FOUND)
    add_executable(bench_embedding EXCLUDE_FROM_ALL bench/embedding.cpp)
    target_link_libraries(bench_embedding PRIVATE cornet::cornet PkgConfig::SWIPL)
endif()
