cmake_minimum_required(VERSION 3.25)
project(LacquerExample LANGUAGES CXX)

find_package(Lacquer REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE Lacquer::core OpenGL::OpenGL OpenGL::EGL)
