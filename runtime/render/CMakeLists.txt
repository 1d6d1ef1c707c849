brushwalk_add_library(brushwalk_render)
target_link_libraries(brushwalk_render PUBLIC brushwalk_assets brushwalk_collision Qt6::Gui
                      PRIVATE Qt6::3DCore Qt6::3DRender Qt6::3DExtras)
brushwalk_configure(brushwalk_render QT)
qt_add_resources(brushwalk_render shaders PREFIX / FILES
    shaders/face.frag shaders/face.vert shaders/hud.frag shaders/hud.vert shaders/line.frag shaders/line.geom
    shaders/line.vert shaders/sky.frag shaders/sky.vert)
