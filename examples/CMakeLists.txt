add_executable(hello hello.cpp)
target_link_libraries(hello PRIVATE cornet::cornet)
add_test(NAME example.hello COMMAND hello)
set_tests_properties(example.hello PROPERTIES PASS_REGULAR_EXPRESSION "^cy\ndi\n$")
