brushwalk_add_library(brushwalk_render)
target_link_libraries(brushwalk_render PUBLIC brushwalk_lighting Qt6::Gui
                      PRIVATE Qt6::3DCore Qt6::3DRender)
file(GLOB shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} shaders/*)
qt_add_resources(brushwalk_render shaders PREFIX / FILES ${shaders})
