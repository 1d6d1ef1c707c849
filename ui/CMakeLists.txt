brushwalk_add_library(brushwalk_ui MOC)
target_link_libraries(brushwalk_ui PUBLIC brushwalk_commands brushwalk_play Qt6::Svg Qt6::Widgets)
brushwalk_precompile(brushwalk_ui <QComboBox> <QFormLayout> <QKeyEvent> <QLabel> <QLineEdit> <QMenu> <QUndoStack>)

file(GLOB icons CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} icons/*.svg help/pictures/*.jpg)
qt_add_resources(brushwalk_ui icons PREFIX / FILES ${icons})
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(brushwalk_ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${PROJECT_SOURCE_DIR}/README.md ${manual})

add_executable(brushwalk main.cpp)
target_link_libraries(brushwalk PRIVATE brushwalk_ui)
target_compile_definitions(brushwalk PRIVATE BRUSHWALK_VERSION="${PROJECT_VERSION}")
