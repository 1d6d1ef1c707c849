# Built with the tests for Linux, and by compare-hashes as a project of its own for Windows.
cmake_minimum_required(VERSION 3.25)
project(BrushwalkHashes LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
    set(BRUSHWALK_PROGRAMS OFF)
    add_subdirectory(../.. brushwalk)
    # The only source for Windows alone that needs no Qt.
    add_library(brushwalk_keymap OBJECT ../../runtime/play/KeymapWindows.cpp)
    target_link_libraries(brushwalk_keymap PRIVATE Brushwalk::geometry)
endif()

add_executable(brushwalk-hashes main.cpp)
target_link_libraries(brushwalk-hashes PRIVATE Brushwalk::runtime)
