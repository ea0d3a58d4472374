# The engine as WebAssembly, with the loader that Emscripten writes for it. `./dev web` makes the package around them.
include(${PROJECT_SOURCE_DIR}/engine/notices.cmake)
if(EMSCRIPTEN_VERSION VERSION_LESS 4)
    message(WARNING "Cornet is made with Emscripten 4 or later, and this is ${EMSCRIPTEN_VERSION}")
endif()

# Of the C API, only what the package declares is linked.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/c_api.ts)
file(READ src/c_api.ts declarations)
string(REGEX MATCHALL "cornet_[a-z_]+\\(" functions "${declarations}")
list(TRANSFORM functions REPLACE "(.*)\\(" "_\\1")
list(JOIN functions "," functions)

add_executable(cornet_javascript $<TARGET_OBJECTS:cornet_text>)
set_target_properties(cornet_javascript PROPERTIES OUTPUT_NAME cornet LINKER_LANGUAGE CXX)
target_link_libraries(cornet_javascript PRIVATE cornet::cornet)
target_link_options(cornet_javascript PRIVATE
    --no-entry -sEXPORTED_FUNCTIONS=_malloc,_free,${functions} -sEXPORTED_RUNTIME_METHODS=addFunction,FS
    # The package fetches the module and makes its memory. The loader then needs nothing of Node's, or of a page's.
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory -sDYNAMIC_EXECUTION=0
    -sIMPORTED_MEMORY -sINITIAL_MEMORY=4MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sALLOW_TABLE_GROWTH -sWASM_BIGINT
    # With the stack first, its overflow traps, and overwrites nothing.
    -sSTACK_SIZE=1MB -Wl,--stack-first
    # Above this level Emscripten runs wasm-opt itself, with options that the one in conda-forge's package lacks.
    -O1)

get_filename_component(tools ${CMAKE_CXX_COMPILER} DIRECTORY)
execute_process(COMMAND ${tools}/em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE)
set(features bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int reference-types sign-ext)
list(TRANSFORM features PREPEND --enable-)
# Left to inline each function that has one caller, it would bloat the interpreter, and halve its speed.
add_custom_command(TARGET cornet_javascript POST_BUILD
    COMMAND ${binaryen}/bin/wasm-opt -Oz --one-caller-inline-max-function-size=0 --strip-debug ${features}
            cornet.wasm -o cornet.wasm)

cornet_write_notices(${CMAKE_CURRENT_BINARY_DIR}/LICENSE)
foreach(file IN ITEMS LICENSE system/lib/libc/musl/COPYRIGHT)  # libc++ asks for no notice in a binary
    if(EXISTS ${tools}/${file})
        file(READ ${tools}/${file} notice)
        file(APPEND ${CMAKE_CURRENT_BINARY_DIR}/LICENSE "\n== Emscripten's ${file}\n\n${notice}")
    endif()
endforeach()
