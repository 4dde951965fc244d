# The libraries and settings that only Linux needs. Windows.cmake sets the same variables.
set(other_suffix windows)

find_package(Fontconfig REQUIRED)
# Debian's glslang links these without looking for them.
find_package(SPIRV-Tools-opt REQUIRED)
find_package(SPIRV-Tools-link REQUIRED)
pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)
pkg_check_modules(SPIRV_CROSS REQUIRED IMPORTED_TARGET spirv-cross-c-shared)

set(system_libraries ${CMAKE_DL_LIBS})
set(context_libraries PkgConfig::EGL)
set(desktop_libraries Fontconfig::Fontconfig)
set(spirv_cross_libraries PkgConfig::SPIRV_CROSS)
set(export_options LINKER:--as-needed,--exclude-libs,ALL)
