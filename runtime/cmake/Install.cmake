# The `development` component: what find_package(Brushwalk) needs.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(headerFolder ${CMAKE_INSTALL_INCLUDEDIR}/brushwalk)
set(packageFolder ${CMAKE_INSTALL_LIBDIR}/cmake/Brushwalk)

install(TARGETS brushwalk_runtime EXPORT BrushwalkTargets)
foreach(name IN LISTS plainLibraries)
    install(TARGETS brushwalk_${name} EXPORT BrushwalkTargets
            ARCHIVE COMPONENT development INCLUDES DESTINATION ${headerFolder})
    install(DIRECTORY runtime/${name} DESTINATION ${headerFolder}/runtime COMPONENT development
            FILES_MATCHING PATTERN *.h)
endforeach()

install(EXPORT BrushwalkTargets NAMESPACE Brushwalk:: DESTINATION ${packageFolder} COMPONENT development)
# What the manual shows stays from release to release.
write_basic_package_version_file(BrushwalkConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/BrushwalkConfig.cmake ${PROJECT_BINARY_DIR}/BrushwalkConfigVersion.cmake
        DESTINATION ${packageFolder} COMPONENT development)
