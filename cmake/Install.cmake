include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS lacquer)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Lacquer)
install(TARGETS lacquer_embed EXPORT Lacquer FILE_SET HEADERS)
install(EXPORT Lacquer NAMESPACE Lacquer:: FILE LacquerConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(LacquerConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/LacquerConfigVersion.cmake DESTINATION ${package_dir})
