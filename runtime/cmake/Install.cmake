# The `development` component: what find_package(Brushwalk) needs.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(headerFolder ${CMAKE_INSTALL_INCLUDEDIR}/brushwalk)
set(packageFolder ${CMAKE_INSTALL_LIBDIR}/cmake/Brushwalk)

install(TARGETS brushwalk_runtime EXPORT BrushwalkTargets)
foreach(name IN LISTS plainLibraries)
    install(TARGETS brushwalk_${name} EXPORT BrushwalkTargets
            ARCHIVE COMPONENT development INCLUDES DESTINATION ${headerFolder})
endforeach()

# The headers that the manual shows, and those that they include.
set(headers map/MapFile.h map/MapFileProgress.h map/Merging.h map/Text.h collision/CollisionWorld.h
            sim/Replay.h sim/Simulation.h sim/Start.h sim/Walk.h)
list(TRANSFORM headers PREPEND runtime/)
set(installed)
while(headers)
    list(POP_FRONT headers header)
    if(NOT header IN_LIST installed)
        list(APPEND installed ${header})
        cmake_path(GET header PARENT_PATH folder)
        install(FILES ${header} DESTINATION ${headerFolder}/${folder} COMPONENT development)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
        file(STRINGS ${header} included REGEX "^#include \"")
        list(TRANSFORM included REPLACE ".*\"(.*)\".*" "\\1")
        list(APPEND headers ${included})
    endif()
endwhile()

install(EXPORT BrushwalkTargets NAMESPACE Brushwalk:: DESTINATION ${packageFolder} COMPONENT development)
# What the manual shows stays from release to release.
write_basic_package_version_file(BrushwalkConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/BrushwalkConfig.cmake ${PROJECT_BINARY_DIR}/BrushwalkConfigVersion.cmake
        DESTINATION ${packageFolder} COMPONENT development)
