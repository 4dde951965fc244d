# The document and the preview know no window: only the editor sees GLFW and ImGui.
file(GLOB command_sources CONFIGURE_DEPENDS cli/*.cpp batch/*.cpp bench/*.cpp document/*.cpp preview/*.cpp)
add_library(lacquer_app STATIC ${command_sources})
target_link_libraries(lacquer_app PUBLIC lacquer_core PRIVATE lacquer_warnings)

file(GLOB_RECURSE editor_sources CONFIGURE_DEPENDS editor/*.cpp)
add_library(lacquer_editor STATIC ${editor_sources})
target_link_libraries(lacquer_editor
    PUBLIC lacquer_app
    PRIVATE lacquer_warnings imgui glfw Fontconfig::Fontconfig Freetype::Freetype ${CMAKE_DL_LIBS})
lacquer_group_by_folder(lacquer_app)
lacquer_group_by_folder(lacquer_editor)

# Panels are never the slow part of a frame, and they build in half the time this way.
if(NOT CMAKE_BUILD_TYPE AND NOT MSVC)
    target_compile_options(lacquer_editor PRIVATE -Og)
endif()

add_executable(lacquer main.cpp)
target_compile_definitions(lacquer PRIVATE LACQUER_VERSION="${PROJECT_VERSION}")
target_link_libraries(lacquer PRIVATE lacquer_warnings lacquer_editor CLI11::CLI11)
