# Defines the static library lacquer_<name> from the sources in the folder <name>, beside the calling CMakeLists.txt.
#
#   USES     The layers whose headers it may include. Their own USES are visible too.
#   PUBLIC   Libraries that its headers include.
#   PRIVATE  Libraries that only its sources include.
#
# The source tree is on no include path. Each layer exports a folder that holds only a link to its own sources, so
# including a header from a layer that is not in USES fails to compile.
function(lacquer_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PUBLIC;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "_${other_suffix}\\.cpp$")
    list(TRANSFORM layer_USES PREPEND lacquer_)
    add_library(lacquer_${name} STATIC ${sources})
    target_link_libraries(lacquer_${name} PUBLIC ${layer_USES} ${layer_PUBLIC} PRIVATE lacquer_warnings ${layer_PRIVATE})
    lacquer_export_headers(lacquer_${name} PUBLIC ${name})
    lacquer_unity_build(lacquer_${name})
endfunction()

# Lets the target include the headers of one folder by their path from the project's root.
function(lacquer_export_headers target scope folder)
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    set(root ${PROJECT_BINARY_DIR}/include/${target})
    cmake_path(GET path PARENT_PATH parent)
    file(MAKE_DIRECTORY ${root}/${parent})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${path} ${root}/${path} SYMBOLIC)
    target_include_directories(${target} ${scope} ${root})
endfunction()

# Compiles a target's sources as one file, which parses and instantiates their headers only once. As a result, no two
# files of a target may define the same name. Files that implement stb or include Xlib or windows.h are compiled
# separately, because their macros would leak.
function(lacquer_unity_build target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${LACQUER_UNITY} UNITY_BUILD_BATCH_SIZE 0)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "/(codec_stb|[a-z_]*_(xlib|windows))\\.cpp$")
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Optimises less in targets that have no hot loops, which cuts their build time by a third or more.
function(lacquer_build_quickly)
    if(NOT CMAKE_BUILD_TYPE AND NOT MSVC)
        foreach(target IN LISTS ARGN)
            target_compile_options(${target} PRIVATE $<IF:$<BOOL:${LACQUER_SANITIZE}>,-O0,-Og>)
        endforeach()
    endif()
endfunction()
