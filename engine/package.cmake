# Installs the libraries, the headers and the puzzles, with the files by which CMake and pkg-config find them.
include(CMakePackageConfigHelpers)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/cornet)
install(TARGETS cornet cornet_shared EXPORT cornet INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT cornet NAMESPACE cornet:: FILE cornet-config.cmake DESTINATION ${cmake_folder})
write_basic_package_version_file(cornet-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cornet-config-version.cmake DESTINATION ${cmake_folder})

file(RELATIVE_PATH prefix_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
list(JOIN dependencies " " private_libraries)
configure_file(cornet.pc.in cornet.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cornet.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(DIRECTORY include/cornet TYPE INCLUDE)
install(DIRECTORY ${library_folder}/ DESTINATION ${CMAKE_INSTALL_DATADIR}/cornet/puzzles REGEX /rules/lib$ EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Cornet authors")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION interpreters)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libutf8proc-dev, libgmp-dev")  # to link the static library
include(CPack)
