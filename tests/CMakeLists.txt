find_package(doctest REQUIRED)
find_package(Threads REQUIRED)

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(cornet_tests ${test_sources})
target_link_libraries(cornet_tests PRIVATE cornet::cornet doctest::doctest Threads::Threads)
target_compile_options(cornet_tests PRIVATE -O0)  # they build several times faster, and do little themselves
add_test(NAME api COMMAND cornet_tests)

include(cases.cmake OPTIONAL)

# Built only on request: cmake --build build --target bench_embedding
find_package(PkgConfig)
pkg_check_modules(SWIPL QUIET IMPORTED_TARGET swipl)
if(SWIPL_FOUND)
    add_executable(bench_embedding EXCLUDE_FROM_ALL bench/embedding.cpp)
    target_link_libraries(bench_embedding PRIVATE cornet::cornet PkgConfig::SWIPL)
endif()
