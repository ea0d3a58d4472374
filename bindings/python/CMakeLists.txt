# The extension module, with the whole engine inside it. build_backend.py makes the wheel around it.
include(${PROJECT_SOURCE_DIR}/engine/notices.cmake)
find_package(Boost REQUIRED)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_path(PYBIND11_INCLUDE_DIR pybind11/pybind11.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
Python3_add_library(cornet_python MODULE WITH_SOABI ${sources})
set_target_properties(cornet_python PROPERTIES
    OUTPUT_NAME _core CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD ON)
target_include_directories(cornet_python PRIVATE ${PROJECT_SOURCE_DIR}/engine)
target_include_directories(cornet_python SYSTEM PRIVATE ${PYBIND11_INCLUDE_DIR} ${Boost_INCLUDE_DIRS})
target_compile_definitions(cornet_python PRIVATE
    CORNET_VERSION="${PROJECT_VERSION}" $<$<BOOL:${CORNET_CHECKED}>:CORNET_CHECKED>)
target_link_libraries(cornet_python PRIVATE cornet::cornet cornet_parts)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize|stdlib=")
    # It has its own C++ library, so that it does not matter which one another module has loaded.
    target_link_options(cornet_python PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL,--gc-sections)
endif()

cornet_write_notices(${CMAKE_CURRENT_BINARY_DIR}/LICENSE pybind11-dev)
install(TARGETS cornet_python DESTINATION cornet COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/LICENSE DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
