brushwalk_add_library(brushwalk_ui)
target_link_libraries(brushwalk_ui PUBLIC brushwalk_analysis brushwalk_play brushwalk_tools Qt6::Svg Qt6::Widgets)
brushwalk_configure(brushwalk_ui QT <QComboBox> <QFormLayout> <QKeyEvent> <QLabel> <QLineEdit> <QMenu> <QUndoStack>)

file(GLOB icons CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} icons/*.svg help/pictures/*.jpg)
qt_add_resources(brushwalk_ui icons PREFIX / FILES ${icons})
file(GLOB samples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/maps/*.bwmap)
qt_add_resources(brushwalk_ui bundled PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${samples})
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(brushwalk_ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${PROJECT_SOURCE_DIR}/README.md ${manual})

add_executable(brushwalk main.cpp)
target_link_libraries(brushwalk PRIVATE brushwalk_ui)
target_compile_definitions(brushwalk PRIVATE BRUSHWALK_VERSION="${PROJECT_VERSION}")
