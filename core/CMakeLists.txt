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
file(GLOB_RECURSE data_sources CONFIGURE_DEPENDS base/*.cpp effect/*.cpp stack/*.cpp plan/*.cpp image/*.cpp scene/*.cpp
     exchange/*.cpp video/*.cpp)
add_library(lacquer_data STATIC ${data_sources} ${embedded})
target_include_directories(lacquer_data PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(lacquer_data SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(lacquer_data
    PUBLIC fmt::fmt glm::glm nlohmann_json::nlohmann_json Threads::Threads
    PRIVATE lacquer_warnings OpenEXR::OpenEXR PkgConfig::DEFLATE PkgConfig::EXIF PkgConfig::OCIO PkgConfig::SPNG
            PkgConfig::LCMS PkgConfig::TURBOJPEG PkgConfig::TIFF PkgConfig::WEBP PkgConfig::YAML ${CMAKE_DL_LIBS}
            PkgConfig::ASSIMP PkgConfig::DRACO PkgConfig::GLIB meshoptimizer::meshoptimizer)

file(GLOB_RECURSE gl_sources CONFIGURE_DEPENDS gl/*.cpp render/*.cpp)
add_library(lacquer_core STATIC ${gl_sources})
target_link_libraries(lacquer_core PUBLIC lacquer_data glad PRIVATE lacquer_warnings PkgConfig::EGL)
lacquer_group_by_folder(lacquer_data)
lacquer_group_by_folder(lacquer_core)

# What a host program links: one class, and nothing of the libraries behind it.
add_library(lacquer_embed SHARED embed/look.cpp embed/host_state.cpp)
add_library(Lacquer::core ALIAS lacquer_embed)
set_target_properties(lacquer_embed PROPERTIES OUTPUT_NAME lacquer EXPORT_NAME core VERSION ${PROJECT_VERSION} SOVERSION 0)
target_sources(lacquer_embed PUBLIC FILE_SET HEADERS BASE_DIRS embed/include FILES embed/include/lacquer/lacquer.h)
target_compile_features(lacquer_embed INTERFACE cxx_std_17)
target_link_libraries(lacquer_embed PRIVATE lacquer_core lacquer_warnings)
target_link_options(lacquer_embed PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed,--exclude-libs,ALL>)
