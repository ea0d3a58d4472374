# One libFuzzer program for each source. `./dev fuzz` builds and runs them.
foreach(name IN ITEMS reader format execution)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_libraries(fuzz_${name} PRIVATE cornet::cornet)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
