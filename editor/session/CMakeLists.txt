brushwalk_add_library(brushwalk_session MOC)
target_link_libraries(brushwalk_session PUBLIC brushwalk_compile brushwalk_project brushwalk_tools)

file(GLOB samples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/maps/*.bwmap)
file(GLOB_RECURSE sampleGame CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/maps/last-light/*)
qt_add_resources(brushwalk_session bundled PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${samples} ${sampleGame})
