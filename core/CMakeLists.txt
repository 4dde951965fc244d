# Effects, shared GLSL, presets and assets are compiled in, so the program finds them wherever it is run from.
file(GLOB_RECURSE resources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/effects/* ${PROJECT_SOURCE_DIR}/glsl/* ${PROJECT_SOURCE_DIR}/presets/*
     ${PROJECT_SOURCE_DIR}/assets/*)
list(FILTER resources INCLUDE REGEX "\\.(glsl|json)$")
list(TRANSFORM resources PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE resource_paths)
set(embedded ${PROJECT_BINARY_DIR}/embedded_resources.cpp)
add_custom_command(
    OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${resources}" -DOUTPUT=${embedded}
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${resource_paths} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    COMMENT "Embedding effects, shaders and presets"
    VERBATIM)

# Everything up to the frame plan. It cannot see GL: the loader's header is not on its include path.
file(GLOB_RECURSE data_sources CONFIGURE_DEPENDS base/*.cpp effect/*.cpp stack/*.cpp plan/*.cpp image/*.cpp scene/*.cpp)
add_library(lacquer_data STATIC ${data_sources} ${embedded})
target_include_directories(lacquer_data PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(lacquer_data SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(lacquer_data
    PUBLIC fmt::fmt glm::glm nlohmann_json::nlohmann_json Threads::Threads
    PRIVATE lacquer_warnings OpenEXR::OpenEXR PkgConfig::DEFLATE PkgConfig::EXIF PkgConfig::OCIO PkgConfig::SPNG
            PkgConfig::LCMS PkgConfig::TURBOJPEG
            PkgConfig::ASSIMP PkgConfig::DRACO PkgConfig::GLIB meshoptimizer::meshoptimizer)

file(GLOB_RECURSE gl_sources CONFIGURE_DEPENDS gl/*.cpp render/*.cpp)
add_library(lacquer_core STATIC ${gl_sources})
target_link_libraries(lacquer_core PUBLIC lacquer_data glad PRIVATE lacquer_warnings PkgConfig::EGL)
