find_package(Boost 1.74 REQUIRED)
find_package(Threads REQUIRED)
set(dependencies ${CMAKE_THREAD_LIBS_INIT})
if(CORNET_HAS_GMP)
    find_library(GMP_LIBRARY gmp REQUIRED)
    list(APPEND dependencies ${GMP_LIBRARY})
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
foreach(folder IN LISTS cornet_left_folders)
    list(FILTER sources EXCLUDE REGEX "/${folder}/[^/]*$")
endforeach()

# The Prolog library and the puzzles are compiled into the engine as text.
set(library_source ${CMAKE_CURRENT_BINARY_DIR}/library_text.cpp)
set(left_out ${CMAKE_CURRENT_BINARY_DIR}/left_out.cmake)
file(GLOB_RECURSE library_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rules/*.pl)
file(CONFIGURE OUTPUT ${left_out} CONTENT "${cornet_left_out}")
add_custom_command(
    OUTPUT ${library_source}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/rules -DLEFT_OUT=${left_out} -DOUTPUT=${library_source}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_library.cmake
    DEPENDS ${library_files} ${sources} ${left_out} embed_library.cmake)

# Compiles some of the engine's sources. Those of one folder are one unit, since reading their headers takes longer
# than all else.
function(add_engine_objects target)
    set(engine ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    add_library(${target} OBJECT ${ARGN})
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD_MODE GROUP)
    if(EMSCRIPTEN)
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    endif()
    if(NOT DEFINED CMAKE_UNITY_BUILD)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
    endif()
    target_include_directories(${target} PRIVATE ${engine}/include ${engine})
    target_include_directories(${target} SYSTEM PRIVATE ${Boost_INCLUDE_DIRS})
    target_link_libraries(${target} PRIVATE cornet_parts)
    target_compile_definitions(${target} PRIVATE CORNET_BUILDING $<$<BOOL:${CORNET_CHECKED}>:CORNET_CHECKED>)
    foreach(source IN LISTS ARGN)
        # The C API is apart, so that a C++ host does not link it.
        string(REGEX MATCH "([^/]*)/(c_)?[^/]*$" unit ${source})
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${CMAKE_MATCH_2}${CMAKE_MATCH_1})
    endforeach()
    # These inline all that they can see, which would take minutes.
    foreach(source IN ITEMS machine/interpreter.cpp native/steps.cpp native/x86_64.cpp fd/linear.cpp fd/part.cpp)
        set_source_files_properties(${engine}/${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endforeach()
endfunction()

# Code that no loop spends its time in is made small instead of fast, which is quicker to compile as well.
set(cold "api/(c_.*|callbacks|cloning|deferred|dicts|error|json|parts|term)|parallel/.*|platform/.*|data/json_builtins")
string(APPEND cold "|builtins/(engines|files|loading|operators|streams|whereabouts)")
if(CORNET_MINIMAL)  # then only what runs plain rules is fast
    string(APPEND cold "|(api|builtins|code|compiler|number|stream|syntax)/.*|database/(body|copying|database|transactions)")
    string(APPEND cold "|machine/(continuation|coroutines|fibers|linker|packing|sweeper|visitors)")
    string(APPEND cold "|base/(fault|stacks)|term/(atoms|dict|error)")
endif()
if(EMSCRIPTEN)  # where each kilobyte is a download
    string(APPEND cold "|(api|code|compiler|data|stream)/.*|database/(body|copying|transactions)|term/(dict|error)")
    string(APPEND cold "|machine/(linker|packing|sweeper|visitors)|base/(fault|stacks)")
endif()
set(cold_sources ${sources})
set(hot_sources ${sources})
list(FILTER cold_sources INCLUDE REGEX "/(${cold})\\.cpp$")
list(REMOVE_ITEM hot_sources ${cold_sources})

# The sources are compiled once, for both libraries.
add_engine_objects(cornet_text ${library_source})
set_target_properties(cornet_text PROPERTIES UNITY_BUILD OFF)
add_engine_objects(cornet_hot ${hot_sources})
add_engine_objects(cornet_cold ${cold_sources})
list(FILTER cold_sources INCLUDE REGEX "/(api|builtins|data|parallel)/[^/]*$")
list(FILTER cold_sources EXCLUDE REGEX "/c_[^/]*$")
if(NOT CORNET_MINIMAL)  # these are few, and read the same headers
    set_source_files_properties(${cold_sources} PROPERTIES UNITY_GROUP cold)
endif()
target_compile_options(cornet_hot PRIVATE -ffunction-sections)
if(EMSCRIPTEN)
    target_compile_options(cornet_hot PRIVATE $<$<CONFIG:Release>:-Os>)
    set_source_files_properties(machine/interpreter.cpp term/unify.cpp PROPERTIES
        COMPILE_OPTIONS $<$<CONFIG:Release>:-O2> SKIP_PRECOMPILE_HEADERS ON)
endif()
target_compile_options(cornet_cold PRIVATE -ffunction-sections $<$<CONFIG:Release>:$<IF:$<BOOL:${EMSCRIPTEN}>,-Oz,-Os>>)
target_precompile_headers(cornet_hot PRIVATE
    <algorithm> <array> <chrono> <filesystem> <functional> <map> <memory> <memory_resource> <optional> <random>
    <span> <string> <vector>)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # Calls to accessors take more room than their bodies, and frame pointers less than the tables that replace them.
    target_compile_options(cornet_cold PRIVATE --param=max-inline-insns-size=4 -fno-omit-frame-pointer)
    if(CORNET_MINIMAL)
        target_compile_options(cornet_hot PRIVATE -fno-align-functions -fno-align-jumps -fno-align-labels
            -fno-align-loops -fno-reorder-blocks-and-partition -fno-inline-functions -fno-partial-inlining)
    else()
        # A whole folder would use up the usual allowance before its smallest functions were inlined.
        target_compile_options(cornet_hot PRIVATE --param=inline-unit-growth=75)
    endif()
    # Reading two cells as one vector stalls the processor if they have just been written one by one.
    target_compile_options(cornet_hot PRIVATE -fno-tree-slp-vectorize)
    # These passes merge the jumps that end each instruction, or bring vector code into its short copies.
    set_source_files_properties(machine/interpreter.cpp PROPERTIES
        COMPILE_OPTIONS "-fno-gcse;-fno-crossjumping;-fno-tree-vectorize;-fno-tree-loop-distribute-patterns")
endif()

# Of an inline function that both have, the linker keeps the first copy, and so the fast one.
set(objects $<TARGET_OBJECTS:cornet_hot> $<TARGET_OBJECTS:cornet_cold> $<TARGET_OBJECTS:cornet_text>)
add_library(cornet STATIC ${objects})
add_library(cornet::cornet ALIAS cornet)
set(libraries cornet)
if(NOT EMSCRIPTEN)
    add_library(cornet_shared SHARED ${objects})
    add_library(cornet::shared ALIAS cornet_shared)
    list(APPEND libraries cornet_shared)
    set_target_properties(cornet_shared PROPERTIES OUTPUT_NAME cornet EXPORT_NAME shared
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    if(NOT PROJECT_IS_TOP_LEVEL)
        set_target_properties(cornet_shared PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    if(NOT APPLE AND NOT WIN32)
        target_link_options(cornet_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    endif()
endif()

# A project that has not enabled C++ knows neither the language's standards nor its libraries.
set(cornet_cxx_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cornet_cxx_libraries INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(REMOVE_DUPLICATES cornet_cxx_libraries)
set(cornet_cxx_libraries ${cornet_cxx_libraries} PARENT_SCOPE)
foreach(name IN LISTS cornet_cxx_libraries)
    target_link_libraries(cornet INTERFACE $<$<LINK_LANGUAGE:C>:${name}>)
endforeach()
foreach(library IN LISTS libraries)
    target_compile_features(${library} INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20>)
    target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    target_link_libraries(${library} PRIVATE ${dependencies})
endforeach()
