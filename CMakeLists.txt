cmake_minimum_required(VERSION 3.25)
project(Lacquer VERSION 0.1.0 LANGUAGES C CXX)

option(LACQUER_TESTS "Build the tests" ON)
option(LACQUER_FUZZ "Build the fuzzers, with Clang" OFF)
option(LACQUER_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(LACQUER_UNITY "Compile each library as one file" ON)
option(LACQUER_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The shared library links in the static ones, and exports only the class in its public header.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# With no build type, optimise but keep assertions.
if(NOT CMAKE_BUILD_TYPE AND NOT MSVC)
    add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:-O2>)
endif()

if(LACQUER_SANITIZE OR LACQUER_FUZZ)
    string(APPEND CMAKE_CXX_FLAGS " -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all")
    add_compile_options(-O1 -g1 -fno-omit-frame-pointer $<$<BOOL:${LACQUER_FUZZ}>:-fsanitize=fuzzer-no-link>)
    # Clang and the GCC that built the fmt library mangle one of its names differently.
    add_compile_definitions(FMT_HEADER_ONLY)
endif()

find_program(CCACHE ccache)
if(CCACHE)
    # In depend mode, a cache miss does not run the preprocessor a second time.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_DEPEND=1 ${CCACHE})
endif()

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

add_library(lacquer_warnings INTERFACE)
if(NOT MSVC)
    # Designated initialisers leave members at their defaults on purpose.
    target_compile_options(lacquer_warnings INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                                      $<$<BOOL:${LACQUER_WERROR}>:-Werror>)
    # Clang 22 warns about code inside libstdc++ 12 and Catch2.
    target_compile_options(lacquer_warnings INTERFACE
                           "$<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations;-Wno-c2y-extensions>")
endif()

add_subdirectory(core)
add_subdirectory(app)
include(cmake/Install${CMAKE_SYSTEM_NAME}.cmake)
if(LACQUER_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(LACQUER_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
