cmake_minimum_required(VERSION 3.22)
project(walk LANGUAGES CXX)

find_package(ochre 0.1 REQUIRED)
add_executable(walk walk.cpp)
target_link_libraries(walk PRIVATE ochre::harness)
