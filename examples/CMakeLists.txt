# Each example is a test: it must print what the .out file beside it holds.
function(test_example name)
    add_test(NAME example.${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
             COMMAND bash -o pipefail -c [["$@" | diff --strip-trailing-cr "$0" -]] ${name}.out ${ARGN})
endfunction()

enable_language(C)

glob_tests(sources *.cpp *.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE cornet::cornet)
    if(NOT name STREQUAL hello)  # whose size is measured
        target_compile_options(example_${name} PRIVATE -O0)
    endif()
    test_example(${name} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:example_${name}>)
endforeach()

# Python cannot load a library that was built with a sanitizer, or for another system.
find_package(Python3 QUIET COMPONENTS Interpreter)
if(Python3_FOUND AND NOT CMAKE_CXX_FLAGS MATCHES sanitize AND NOT CMAKE_CROSSCOMPILING)
    test_example(python_host ${Python3_EXECUTABLE} python_host.py $<TARGET_FILE:cornet_shared>)
endif()
