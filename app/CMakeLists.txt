# The document knows no window, and only the editor sees ImGui.
file(GLOB command_sources CONFIGURE_DEPENDS cli/*.cpp bench/*.cpp document/*.cpp)
add_library(lacquer_app STATIC ${command_sources})
target_link_libraries(lacquer_app PUBLIC lacquer_core PRIVATE lacquer_warnings)

file(GLOB_RECURSE editor_sources CONFIGURE_DEPENDS editor/*.cpp)
add_library(lacquer_editor STATIC ${editor_sources})
target_link_libraries(lacquer_editor
    PUBLIC lacquer_app
    PRIVATE lacquer_warnings PkgConfig::IMGUI glfw Fontconfig::Fontconfig Freetype::Freetype ${CMAKE_DL_LIBS})

add_executable(lacquer main.cpp)
target_compile_definitions(lacquer PRIVATE LACQUER_VERSION="${PROJECT_VERSION}")
target_link_libraries(lacquer PRIVATE lacquer_warnings lacquer_editor CLI11::CLI11)
