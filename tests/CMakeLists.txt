find_package(doctest REQUIRED)
find_package(Threads REQUIRED)

include(checked.cmake)

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
if(NOT CORNET_HAS_NATIVE)
    list(FILTER test_sources EXCLUDE REGEX "/native_test.cpp$")
endif()
add_executable(cornet_tests ${test_sources})
target_link_libraries(cornet_tests PRIVATE cornet_checked doctest::doctest Threads::Threads)
target_compile_options(cornet_tests PRIVATE -O0)  # they build several times faster, and do little themselves
string(FIND "${CMAKE_CXX_FLAGS}" sanitize sanitize_at)
target_compile_definitions(cornet_tests PRIVATE CORNET_SANITIZED=$<NOT:$<EQUAL:${sanitize_at},-1>>
    CORNET_PROGRAM="$<TARGET_FILE:cornet_program>" CORNET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(cornet_tests PRIVATE support.hpp)
set_source_files_properties(main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(cornet_tests cornet_program)
add_test(NAME api COMMAND cornet_tests --test-suite-exclude=slow)
add_test(NAME api.slow COMMAND cornet_tests --test-suite=slow)
set_tests_properties(api PROPERTIES ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp)
set_tests_properties(api.slow PROPERTIES LABELS slow)

include(cases.cmake)

foreach(way IN ITEMS install fetch)
    add_test(NAME package.${way}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/run ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(package.${way} PROPERTIES LABELS slow COST 100)  # so that they start first
endforeach()

# Whether why_not/1 names the mistakes that are planted in correct programs.
add_test(NAME mutants
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/mutation_test.py $<TARGET_FILE:cornet_program>)
set_tests_properties(mutants PROPERTIES LABELS slow)

# Benchmarks, which are built only on request.
add_executable(bench_countdown EXCLUDE_FROM_ALL bench/limit/countdown.cpp)
add_executable(bench_service EXCLUDE_FROM_ALL bench/service.cpp)
target_link_libraries(bench_service PRIVATE cornet::cornet)
find_package(PkgConfig)
pkg_check_modules(SWIPL QUIET IMPORTED_TARGET swipl)
if(SWIPL_FOUND)
    add_executable(bench_embedding EXCLUDE_FROM_ALL bench/embedding.cpp)
    target_link_libraries(bench_embedding PRIVATE cornet::cornet PkgConfig::SWIPL)
endif()
