cmake_minimum_required(VERSION 3.25)
project(Brushwalk VERSION 0.1.0 LANGUAGES CXX)

option(BRUSHWALK_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(BRUSHWALK_PORTABLE "Use no vector instructions in the collision tree" OFF)
option(BRUSHWALK_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(glm REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp>=5.2)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
find_package(CLI11 REQUIRED)
find_package(SDL2 2.24 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Svg 3DCore 3DRender 3DExtras)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
                    -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers
                    $<$<BOOL:${BRUSHWALK_WARNINGS_AS_ERRORS}>:-Werror>)
# A fused multiply-add rounds differently, so a walk would not replay on another processor.
add_compile_options(-ffp-contract=off)

# A static library of every source in the current folder and below.
function(brushwalk_add_library target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${target} STATIC ${sources})
endfunction()

# Gives a target the project's include root and a precompiled header: PLAIN without Qt, or QT.
function(brushwalk_configure target flavour)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    get_target_property(sources ${target} SOURCES)
    if(flavour STREQUAL "QT")
        # Without the dependency, moc overlooks a file that a glob has newly found.
        set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOGEN_TARGET_DEPENDS "${sources}")
    endif()
    list(LENGTH sources count)
    # Making the header costs about as much as three files without it.
    if(count GREATER 4)
        target_precompile_headers(${target} PRIVATE <algorithm> <expected> <filesystem> <functional> <map> <memory>
                                  <optional> <set> <string> <unordered_map> <vector> <glm/glm.hpp> ${ARGN})
    endif()
endfunction()

add_subdirectory(runtime)
add_subdirectory(editor)
add_subdirectory(ui)

if(BRUSHWALK_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
