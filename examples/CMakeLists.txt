# Each example is a test: it must print what the .out file beside it holds.
function(test_example name)
    add_test(NAME example.${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
             COMMAND bash -o pipefail -c [["$@" | diff "$0" -]] ${CMAKE_CURRENT_SOURCE_DIR}/${name}.out ${ARGN})
endfunction()

enable_language(C)
find_package(Threads REQUIRED)

foreach(source IN ITEMS hello.cpp tour.cpp policy.cpp threads.cpp slices.cpp service.cpp agents.cpp orders.cpp host.c)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE cornet::cornet Threads::Threads)
    target_compile_options(example_${name} PRIVATE -O0)
    test_example(${name} $<TARGET_FILE:example_${name}>)
endforeach()

# Python cannot load a library that was built with a sanitizer.
if(NOT CMAKE_CXX_FLAGS MATCHES sanitize)
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    test_example(python_host ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/python_host.py
                 $<TARGET_FILE:cornet_shared>)
endif()
