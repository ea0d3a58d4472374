find_package(Boost 1.74 REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
set(dependencies ${UTF8PROC_LIBRARY})
if(CORNET_GMP)
    find_library(GMP_LIBRARY gmp REQUIRED)
    list(APPEND dependencies ${GMP_LIBRARY})
endif()

# The Prolog library and the puzzles are compiled into the engine as text.
set(library_folder ${PROJECT_SOURCE_DIR}/rules)
set(library_source ${CMAKE_CURRENT_BINARY_DIR}/library_text.cpp)
file(GLOB_RECURSE library_files CONFIGURE_DEPENDS ${library_folder}/*.pl)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(CORNET_PARALLEL)
    find_package(Threads REQUIRED)
    list(APPEND dependencies ${CMAKE_THREAD_LIBS_INIT})
else()
    list(FILTER sources EXCLUDE REGEX "/parallel/[^/]*$")
endif()

# A part that stands on a library of headers, and is left out if that is missing. Sets CORNET_HAS_<FOLDER>.
function(part_with_headers folder is_wanted include_dir header warning)
    set(has OFF)
    if(is_wanted)
        find_path(${include_dir} ${header})
        if(${include_dir})
            set(has ON)
        else()
            message(WARNING ${warning})
        endif()
    endif()
    string(TOUPPER ${folder} name)
    set(CORNET_HAS_${name} ${has} CACHE INTERNAL "")
    if(NOT has)
        list(FILTER sources EXCLUDE REGEX "/${folder}/[^/]*$")
        set(sources ${sources} PARENT_SCOPE)
    endif()
endfunction()

set(wants_native OFF)
if(CORNET_NATIVE AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND UNIX)
    set(wants_native ON)
endif()
part_with_headers(native ${wants_native} XBYAK_INCLUDE_DIR xbyak/xbyak.h
    "Xbyak was not found, so Cornet is built without native code")
part_with_headers(data "${CORNET_DATA}" JSON_INCLUDE_DIR nlohmann/json.hpp
    "nlohmann/json was not found, so Cornet is built without JSON and data files")

add_custom_command(
    OUTPUT ${library_source}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${library_folder} -DOUTPUT=${library_source}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_library.cmake
    DEPENDS ${library_files} ${sources} embed_library.cmake)

add_library(cornet_text OBJECT ${library_source})

# What any compilation of the engine's sources needs.
function(configure_engine target)
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    target_include_directories(${target} PRIVATE
        ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/include ${CMAKE_CURRENT_FUNCTION_LIST_DIR} ${UTF8PROC_INCLUDE_DIR})
    target_link_libraries(${target} PRIVATE Boost::headers)
    target_compile_definitions(${target} PRIVATE
        $<$<BOOL:${CORNET_GMP}>:CORNET_GMP> $<$<BOOL:${CORNET_PARALLEL}>:CORNET_PARALLEL>)
    if(CORNET_HAS_DATA)
        target_compile_definitions(${target} PRIVATE CORNET_DATA)
        target_include_directories(${target} SYSTEM PRIVATE ${JSON_INCLUDE_DIR})
    endif()
    if(CORNET_HAS_NATIVE)
        target_compile_definitions(${target} PRIVATE CORNET_NATIVE)
        target_include_directories(${target} SYSTEM PRIVATE ${XBYAK_INCLUDE_DIR})
    endif()

    # A unity build, which the checked copy and the slow checks use, makes one unit of each folder.
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME folder)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endforeach()
    # These inline all that they can see, which would take minutes.
    foreach(source IN ITEMS machine/interpreter.cpp native/steps.cpp native/x86_64.cpp fd/linear.cpp fd/part.cpp)
        set_source_files_properties(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${source} PROPERTIES
            SKIP_UNITY_BUILD_INCLUSION ON)
    endforeach()
endfunction()

# The sources are compiled once, for both libraries.
add_library(cornet_objects OBJECT ${sources})
configure_engine(cornet_objects ${sources})
configure_engine(cornet_text)
target_compile_definitions(cornet_objects PRIVATE $<$<BOOL:${CORNET_CHECKED}>:CORNET_CHECKED>)
target_compile_options(cornet_objects PRIVATE -ffunction-sections)

add_library(cornet STATIC $<TARGET_OBJECTS:cornet_objects> $<TARGET_OBJECTS:cornet_text>)
add_library(cornet_shared SHARED $<TARGET_OBJECTS:cornet_objects> $<TARGET_OBJECTS:cornet_text>)
add_library(cornet::cornet ALIAS cornet)
add_library(cornet::shared ALIAS cornet_shared)
set_target_properties(cornet_shared PROPERTIES OUTPUT_NAME cornet EXPORT_NAME shared
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(cornet_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
if(NOT APPLE)
    target_link_options(cornet_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
foreach(library IN ITEMS cornet cornet_shared)
    target_compile_features(${library} INTERFACE cxx_std_20)
    target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    target_link_libraries(${library} PRIVATE ${dependencies})
endforeach()

# Nearly every source needs these, and reading them takes longer than the rest of most.
target_precompile_headers(cornet_objects PRIVATE
    <algorithm> <array> <chrono> <filesystem> <functional> <map> <memory> <memory_resource> <optional> <random>
    <span> <string> <vector>)

# Code that no loop spends its time in is made small instead of fast.
file(GLOB cold_sources api/c_*.cpp parallel/*.cpp)
list(APPEND cold_sources api/callbacks.cpp api/cloning.cpp api/error.cpp api/deferred.cpp api/dicts.cpp api/term.cpp
    builtins/engines.cpp builtins/files.cpp builtins/loading.cpp builtins/operators.cpp builtins/streams.cpp
    builtins/whereabouts.cpp data/json_builtins.cpp)
if(CMAKE_BUILD_TYPE STREQUAL Release)
    set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS -Os SKIP_PRECOMPILE_HEADERS ON)
endif()

# The collector counts bits for every pointer that it moves, and a table for every call.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    target_compile_options(cornet_objects PRIVATE -mpopcnt)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # Reading two cells as one vector stalls the processor if they have just been written one by one.
    target_compile_options(cornet_objects PRIVATE -fno-tree-slp-vectorize)
    # These passes merge the jumps that end each instruction, or bring vector code into its short copies.
    set_source_files_properties(machine/interpreter.cpp PROPERTIES
        COMPILE_OPTIONS "-fno-gcse;-fno-crossjumping;-fno-tree-vectorize;-fno-tree-loop-distribute-patterns")
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(package.cmake)
endif()
