# A test or an example that is about some parts says so in a comment line, such as `% Needs: TABLING DATA`. Beside the
# parts, it may need CHECKED for the test hooks, or LINUX for the real thing, which no emulator is.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
    set(CORNET_HAS_LINUX ON)
endif()
if(CORNET_CHECKED OR CORNET_SLOW_TESTS)
    set(CORNET_HAS_CHECKED ON)
endif()

# Sets `result` to the files that match the patterns, and whose needs this build meets.
function(glob_tests result)
    file(GLOB files CONFIGURE_DEPENDS ${ARGN})
    foreach(file IN LISTS files)
        file(STRINGS ${file} line REGEX "^(%|//) Needs: " LIMIT_COUNT 1)
        string(REGEX MATCHALL "[A-Z][A-Z]+" needs "${line}")
        foreach(need IN LISTS needs)
            if(NOT CORNET_HAS_${need})
                list(REMOVE_ITEM files ${file})
            endif()
        endforeach()
    endforeach()
    set(${result} ${files} PARENT_SCOPE)
endfunction()
