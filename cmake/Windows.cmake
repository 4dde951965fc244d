# The libraries and settings that only Windows needs. Linux.cmake sets the same variables.
set(other_suffix linux)

enable_language(RC)
# MinGW's default object format has too few sections for a unity build, and its default stack is a quarter of Linux's.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-include${PROJECT_SOURCE_DIR}/windows/utf8_paths.h>)
add_link_options(LINKER:--stack,8388608)
add_compile_definitions(_USE_MATH_DEFINES OpenColorIO_SKIP_IMPORTS)

# MinGW has its threads as a DLL too, which the zip does not hold.
set(CMAKE_FIND_LIBRARY_SUFFIXES .a .dll.a)

foreach(part core glsl hlsl c)
    find_package(spirv_cross_${part} REQUIRED)
endforeach()

set(system_libraries ole32 shell32 shlwapi uuid)
set(context_libraries gdi32 opengl32)
set(desktop_libraries ${system_libraries})
set(spirv_cross_libraries spirv-cross-c)
set(export_options LINKER:--export-all-symbols,--version-script,${PROJECT_SOURCE_DIR}/windows/exports.map)
