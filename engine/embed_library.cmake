# Writes the .pl files under FOLDER into the C++ source OUTPUT, as the table that builtins/library.hpp declares.
# Those under lib/ go by their paths from there, and the others as puzzles/Name.
file(GLOB_RECURSE files RELATIVE ${FOLDER} ${FOLDER}/*.pl)
file(WRITE ${OUTPUT} "#include \"builtins/library.hpp\"\n\nnamespace cornet::detail {\n\n"
                     "using namespace std::string_view_literals;\n\nconstexpr LibraryText texts[] = {\n")
foreach(file IN LISTS files)
    file(READ ${FOLDER}/${file} text)
    string(REGEX REPLACE "\\.pl$" "" name puzzles/${file})
    string(REGEX REPLACE "^puzzles/lib/" "" name ${name})
    file(APPEND ${OUTPUT} "{\"${name}\", R\"prolog(${text})prolog\"sv},\n")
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
file(APPEND ${OUTPUT} "};\n\nstd::span<const LibraryText> library_texts() { return texts; }\n\n}\n")
