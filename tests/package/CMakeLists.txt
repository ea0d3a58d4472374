# A host project. The package tests copy it out of the checkout, with two of the examples.
cmake_minimum_required(VERSION 3.22)
project(host LANGUAGES ${LANGUAGES})

if(CORNET_URL)
    include(FetchContent)
    FetchContent_Declare(cornet GIT_REPOSITORY ${CORNET_URL} GIT_TAG main)
    FetchContent_MakeAvailable(cornet)
else()
    find_package(cornet REQUIRED)
endif()

if(CXX IN_LIST LANGUAGES)
    add_executable(hello hello.cpp)
    target_link_libraries(hello PRIVATE cornet::cornet)
endif()

add_executable(host host.c)
target_link_libraries(host PRIVATE cornet::cornet)

add_executable(shared_host host.c)
target_link_libraries(shared_host PRIVATE cornet::shared)
