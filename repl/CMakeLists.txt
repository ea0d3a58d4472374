find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(EDIT REQUIRED libedit)

# The sources are compiled once, for the program and for the tests' checked copy of it.
add_library(cornet_repl OBJECT
    command_line.cpp commands.cpp console.cpp csv.cpp editor.cpp json.cpp keyboard.cpp main.cpp prompt.cpp screen.cpp
    status_line.cpp)
target_compile_definitions(cornet_repl PRIVATE CORNET_VERSION="${PROJECT_VERSION}")
target_include_directories(cornet_repl PRIVATE ${EDIT_INCLUDE_DIRS} ${PROJECT_SOURCE_DIR}/engine/include)
target_link_libraries(cornet_repl PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_options(cornet_repl PRIVATE $<$<CONFIG:Release>:-Os> -ffunction-sections)

add_executable(cornet_program)
set_target_properties(cornet_program PROPERTIES OUTPUT_NAME cornet RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(cornet_program PRIVATE cornet_repl cornet::cornet)

# Loading libedit with what it needs, and the C++ library, would add a third to start-up, so their archives are used.
foreach(name IN LISTS EDIT_STATIC_LIBRARIES)
    find_library(CORNET_ARCHIVE_${name} NAMES lib${name}.a ${name} HINTS ${EDIT_STATIC_LIBRARY_DIRS} REQUIRED)
    target_link_libraries(cornet_repl INTERFACE ${CORNET_ARCHIVE_${name}})
endforeach()
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CXX_FLAGS MATCHES sanitize)
    target_link_options(cornet_program PRIVATE
        -static-libstdc++ -static-libgcc LINKER:--as-needed,--gc-sections,-z,pack-relative-relocs)
endif()

install(TARGETS cornet_program)
install(FILES cornet.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
