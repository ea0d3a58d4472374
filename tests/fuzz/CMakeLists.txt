# One libFuzzer program for each source. `./dev fuzz` builds and runs them.
foreach(name IN ITEMS reader format json data programs execution)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_libraries(fuzz_${name} PRIVATE cornet::cornet)
    target_compile_definitions(fuzz_${name} PRIVATE CORNET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
