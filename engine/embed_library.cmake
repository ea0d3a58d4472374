# Writes the .pl files under FOLDER into the C++ source OUTPUT, as the table that builtins/library.hpp declares.
# Those under lib/ go by their paths from there, and the others as puzzles/Name.
cmake_minimum_required(VERSION 3.22)

# Adds a row to `exports` for each Name/Arity and Name//Arity in a library's module directive.
function(list_exports text place)
    string(REGEX MATCH ":- module\\([^[]*\\[(([^]]|\\]\\),)*)\\]" header "${text}")  # an op/3 may hold a list
    string(REGEX REPLACE "%[^\n]*" "" header "${CMAKE_MATCH_1}")
    string(REGEX MATCHALL "([a-z][a-zA-Z0-9_]*|'[^',]+'|\\([^(), ]+\\)) *//?[0-9]+" items "${header}")
    foreach(item IN LISTS items)
        string(REGEX MATCH "^['(]?(.*[^')/ ]|.*/)[')]? *(//?)([0-9]+)$" parts "${item}")
        set(arity ${CMAKE_MATCH_3})
        if(CMAKE_MATCH_2 STREQUAL "//")
            math(EXPR arity "${arity} + 2")
        endif()
        string(APPEND exports "${CMAKE_MATCH_1} ${place} ${arity};")
    endforeach()
    set(exports "${exports}" PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE files RELATIVE ${FOLDER} ${FOLDER}/*.pl)
file(WRITE ${OUTPUT} "#include \"builtins/library.hpp\"\n\nnamespace cornet::detail {\n\n"
                     "using namespace std::string_view_literals;\n\nconstexpr LibraryText texts[] = {\n")
set(exports "")
set(place 100)  # of a text among the others, with 100 added so that all places sort alike
foreach(file IN LISTS files)
    file(READ ${FOLDER}/${file} text)
    string(REGEX REPLACE "\\.pl$" "" name puzzles/${file})
    string(REGEX REPLACE "^puzzles/lib/" "" name ${name})
    file(APPEND ${OUTPUT} "{\"${name}\", R\"prolog(${text})prolog\"sv},\n")
    # clpb needs its import, since its labeling/1 would give a meaning to a slip for clpfd's labeling/2.
    if(NOT name MATCHES "^(boot/|explain/|puzzles/|clpb$)")
        list_exports("${text}" ${place})
    endif()
    math(EXPR place "${place} + 1")
endforeach()

# For help/1, the `//!` comments of the C++ builtins become one more text, which holds nothing but Prolog comments.
file(GLOB_RECURSE sources ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
set(comments "")
foreach(source IN LISTS sources)
    file(READ ${source} text)
    string(REGEX MATCHALL "\n//![^\n]*(\n//[! ][^\n]*)*" found "${text}")
    string(APPEND comments "${found}\n")
endforeach()
string(REPLACE ";\n//!" "\n\n//!" comments "${comments}")
string(REPLACE "\n//" "\n%" comments "${comments}")
file(APPEND ${OUTPUT} "{\"explain/builtins\", R\"prolog(${comments})prolog\"sv},\n")
file(APPEND ${OUTPUT} "};\n\nstd::span<const LibraryText> library_texts() { return texts; }\n\n")

list(SORT exports)
list(FILTER exports INCLUDE REGEX ".")
list(TRANSFORM exports REPLACE "^(.*) ([0-9]+) ([0-9]+)$" "{{R\"name(\\1)name\"}, \\3, \\2 - 100},\n")
list(JOIN exports "" rows)
file(APPEND ${OUTPUT} "constexpr LibraryExport exports[] = {\n${rows}};\n\n"
                      "std::span<const LibraryExport> library_exports() { return exports; }\n\n}\n")
