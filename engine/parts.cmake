# The parts that a build may leave out. The option CORNET_<NAME> is ON, OFF, or empty to follow CORNET_MINIMAL.
# CORNET_HAS_<NAME> is then what the build has, and the sources see that as the macro CORNET_<NAME>.

# Sets CORNET_<VARIABLE>_INCLUDE_DIR, and says so if `what` must be left out for lack of the header.
function(cornet_find_header variable header what)
    find_path(CORNET_${variable}_INCLUDE_DIR ${header})
    if(NOT CORNET_${variable}_INCLUDE_DIR)
        set(level WARNING)
        if(CORNET_WERROR)
            set(level FATAL_ERROR)
        endif()
        message(${level} "${header} was not found, so Cornet is built without ${what}")
    endif()
endfunction()

# `words` complete "Cornet has no ... in this build". FOLDER has the part's C++, TEXTS is a pattern for the names of its
# Prolog, and HEADER belongs to the library that it stands on.
function(cornet_part name words)
    cmake_parse_arguments(PARSE_ARGV 2 part "IMPOSSIBLE" "FOLDER;TEXTS;HEADER" "")
    set(CORNET_${name} "" CACHE STRING "Build with ${words}: ON, OFF, or empty to follow CORNET_MINIMAL")
    set(has 0)
    if(NOT part_IMPOSSIBLE AND (CORNET_${name} OR (CORNET_${name} STREQUAL "" AND NOT CORNET_MINIMAL)))
        set(has 1)
    endif()
    if(has AND part_HEADER)
        cornet_find_header(${name} ${part_HEADER} "${words}")
        if(CORNET_${name}_INCLUDE_DIR)
            target_include_directories(cornet_parts SYSTEM INTERFACE ${CORNET_${name}_INCLUDE_DIR})
        else()
            set(has 0)
        endif()
    endif()
    set(CORNET_HAS_${name} ${has} PARENT_SCOPE)
    target_compile_definitions(cornet_parts INTERFACE CORNET_${name}=${has})
    if(NOT has)
        set(cornet_left_folders ${cornet_left_folders} ${part_FOLDER} PARENT_SCOPE)
        string(APPEND cornet_left_out "leave_out([[${words}]] [[${part_FOLDER}]] [[${part_TEXTS}]])\n")
        set(cornet_left_out "${cornet_left_out}" PARENT_SCOPE)
    endif()
endfunction()

add_library(cornet_parts INTERFACE)
target_compile_definitions(cornet_parts INTERFACE BOOST_NO_CXX98_FUNCTION_BASE)  # or Boost 1.74 needs what libc++ dropped
set(cornet_left_folders "")
set(cornet_left_out "")  # commands for embed_library.cmake

set(unless_x86_64 IMPOSSIBLE)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND UNIX)
    set(unless_x86_64 "")
endif()
set(unless_program IMPOSSIBLE)
if((CORNET_PROGRAM OR CORNET_TESTS) AND UNIX)
    set(unless_program "")
endif()

cornet_part(TABLING "tabling" FOLDER tabling TEXTS "system/tabling")
cornet_part(CONSTRAINTS "constraint solvers" FOLDER fd TEXTS "clp.*|system/(diagrams|formulas)")
cornet_part(EXPLAIN "explanations, checks, tracer or help"
            TEXTS "explain/.*|why|tracer|help|system/(advice|check|prompt_help)")
cornet_part(DATA "JSON or data files" FOLDER data TEXTS "(http/)?json|system/data_.*" HEADER nlohmann/json.hpp)
cornet_part(PUZZLES "puzzles" TEXTS "puzzles/.*")
cornet_part(PARALLEL "workers for parallel search" FOLDER parallel)
cornet_part(NATIVE "native code" FOLDER native HEADER xbyak/xbyak.h ${unless_x86_64})
cornet_part(GMP "GMP for big numbers" HEADER gmp.h)
cornet_part(EDITING "line editing" HEADER histedit.h ${unless_program})
