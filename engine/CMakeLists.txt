find_package(Boost 1.74 REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

# The Prolog library and the puzzles are compiled into the engine as text.
set(library_folder ${PROJECT_SOURCE_DIR}/rules)
set(library_source ${CMAKE_CURRENT_BINARY_DIR}/library_text.cpp)
file(GLOB_RECURSE library_files CONFIGURE_DEPENDS ${library_folder}/*.pl)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_custom_command(
    OUTPUT ${library_source}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${library_folder} -DOUTPUT=${library_source}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_library.cmake
    DEPENDS ${library_files} ${sources} embed_library.cmake)

add_library(cornet STATIC ${sources} ${library_source})
add_library(cornet::cornet ALIAS cornet)
target_compile_features(cornet PUBLIC cxx_std_20)
target_include_directories(cornet PUBLIC include PRIVATE . ${UTF8PROC_INCLUDE_DIR})
target_link_libraries(cornet PRIVATE Boost::headers ${UTF8PROC_LIBRARY})

# A unity build, which the slow checks use, makes one unit of each folder.
set_target_properties(cornet PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()

# Nearly every source needs these, and reading them takes longer than the rest of most.
target_precompile_headers(cornet PRIVATE
    <algorithm> <array> <chrono> <filesystem> <functional> <map> <memory> <memory_resource> <optional> <random>
    <span> <string> <vector>)

if(CORNET_GMP)
    find_library(GMP_LIBRARY gmp REQUIRED)
    target_compile_definitions(cornet PRIVATE CORNET_GMP)
    target_link_libraries(cornet PRIVATE ${GMP_LIBRARY})
endif()

# The collector counts bits for every pointer that it moves.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    set_source_files_properties(machine/collector.cpp PROPERTIES COMPILE_OPTIONS -mpopcnt SKIP_PRECOMPILE_HEADERS ON)
endif()

# These passes merge the jumps that end each instruction, or bring vector code into its short copies.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set_source_files_properties(machine/interpreter.cpp PROPERTIES
        COMPILE_OPTIONS "-fno-gcse;-fno-crossjumping;-fno-tree-vectorize;-fno-tree-loop-distribute-patterns")
endif()
