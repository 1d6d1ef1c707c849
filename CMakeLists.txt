cmake_minimum_required(VERSION 3.25)
project(Brushwalk VERSION 0.1.0 LANGUAGES CXX)

option(BRUSHWALK_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(BRUSHWALK_PORTABLE "Use no vector instructions in the collision tree" OFF)
option(BRUSHWALK_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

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

# `need` is REQUIRED or QUIET.
macro(brushwalk_find_program_packages need)
    find_package(PkgConfig ${need})
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(assimp ${need} IMPORTED_TARGET assimp>=5.2)
        pkg_check_modules(libarchive ${need} IMPORTED_TARGET libarchive>=3.4)
        pkg_check_modules(physfs ${need} IMPORTED_TARGET physfs>=3.0)
        pkg_check_modules(stb ${need} IMPORTED_TARGET stb)
        pkg_check_modules(openal ${need} IMPORTED_TARGET openal>=1.19)
        pkg_check_modules(sndfile ${need} IMPORTED_TARGET sndfile>=1.1)
        if(NOT WIN32)
            pkg_check_modules(keymaps ${need} IMPORTED_TARGET xkbcommon xkbcommon-x11 wayland-client)
        endif()
    endif()
    find_package(CLI11 ${need})
    find_package(SDL2 2.24 ${need})
    find_package(Qt6 6.4 ${need} COMPONENTS Core Gui Widgets Svg 3DCore 3DRender 3DExtras)
endmacro()

# Inside another project, the parts that need Qt come along where they can be built.
set(programsByDefault ${PROJECT_IS_TOP_LEVEL})
if(NOT PROJECT_IS_TOP_LEVEL AND NOT DEFINED BRUSHWALK_PROGRAMS)
    brushwalk_find_program_packages(QUIET)
    if(assimp_FOUND AND libarchive_FOUND AND physfs_FOUND AND stb_FOUND AND openal_FOUND AND sndfile_FOUND
       AND (keymaps_FOUND OR WIN32) AND CLI11_FOUND AND SDL2_FOUND AND Qt6_FOUND)
        set(programsByDefault ON)
    endif()
endif()
option(BRUSHWALK_PROGRAMS "Build the programs, and the libraries that need Qt" ${programsByDefault})
if(BRUSHWALK_PROGRAMS)
    brushwalk_find_program_packages(REQUIRED)
endif()

# A fused multiply-add rounds differently, so a walk would not replay on another processor. `sameRounding` forbids it.
if(MSVC)
    # The two warnings are about GCC's pragmas and attributes, which are only hints.
    add_compile_options(/W3 /utf-8 /bigobj /wd4068 /wd5030 $<$<BOOL:${BRUSHWALK_WARNINGS_AS_ERRORS}>:/WX>)
    set(sameRounding /fp:precise)
else()
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
                        -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers
                        $<$<BOOL:${BRUSHWALK_WARNINGS_AS_ERRORS}>:-Werror>)
    set(sameRounding -ffp-contract=off)
endif()
add_compile_options(${sameRounding})

# Most of a compiler's time goes on library headers, so the sources of a target are compiled several at once.
function(brushwalk_configure target)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 32)
    if(MOC IN_LIST ARGN)
        get_target_property(sources ${target} SOURCES)
        # Without the dependency, moc overlooks a file that a glob has newly found.
        set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOGEN_TARGET_DEPENDS "${sources}")
    endif()
endfunction()

# A static library of every source in the current folder and below. Give MOC if it has a Q_OBJECT.
function(brushwalk_add_library target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${target} STATIC ${sources})
    brushwalk_configure(${target} ${ARGN})
endfunction()

# It pays only for a target of several batches.
function(brushwalk_precompile target)
    target_precompile_headers(${target} PRIVATE <algorithm> <expected> <filesystem> <functional> <map> <memory>
                              <optional> <set> <string> <unordered_map> <vector> <glm/glm.hpp> ${ARGN})
endfunction()

add_subdirectory(runtime)
if(BRUSHWALK_PROGRAMS)
    add_subdirectory(editor)
    add_subdirectory(ui)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(runtime/cmake/Install.cmake)
    if(BRUSHWALK_PROGRAMS)
        include(ui/packaging/Install.cmake)
    endif()
endif()

if(BRUSHWALK_TESTS AND BRUSHWALK_PROGRAMS)
    enable_testing()
    add_subdirectory(tests)
endif()
