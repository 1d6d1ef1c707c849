add_library(brushwalk_ui STATIC
    BackgroundJob.cpp CommandDialogs.cpp Dialogs.cpp MainWindow.cpp MapFiles.cpp NoticeBar.cpp PartDisplay.cpp
    PlaySettingsDialog.cpp Theme.cpp Workspace.cpp
    actions/Actions.cpp actions/BrushActions.cpp actions/EditActions.cpp actions/EntityActions.cpp
    actions/FileActions.cpp actions/GroupActions.cpp actions/HelpActions.cpp actions/PlayActions.cpp
    actions/SelectActions.cpp actions/Shortcuts.cpp actions/TimelineActions.cpp actions/ToolActions.cpp
    actions/ViewActions.cpp
    panels/BrushInspector.cpp panels/EntityInspector.cpp panels/EntityPalette.cpp panels/Fields.cpp
    panels/HistoryPanel.cpp panels/InspectorPanel.cpp panels/LayersPanel.cpp
    panels/OutlinerModel.cpp panels/OutlinerPanel.cpp panels/OutlinerSearch.cpp panels/PlayerPanel.cpp
    panels/PointListField.cpp panels/PrefabsPanel.cpp panels/ProbeOptionsRow.cpp panels/PropertyForm.cpp
    panels/ToolOptions.cpp
    survey/ProblemsPanel.cpp survey/SurveyPanel.cpp survey/SurveyRunner.cpp
    views/Billboards.cpp views/FlatPainter.cpp views/FlatView.cpp views/FlyCamera.cpp views/PerspectiveView.cpp
    views/ViewInput.cpp views/ViewLayout.cpp
    walktest/ImpactModel.cpp walktest/ImpactsPanel.cpp walktest/PlayDisplay.cpp walktest/PlayMode.cpp
    walktest/ReportsPanel.cpp walktest/RouteRunner.cpp walktest/RoutesPanel.cpp walktest/TimelineBar.cpp
    walktest/TimelinePlot.cpp)
target_link_libraries(brushwalk_ui PUBLIC brushwalk_analysis brushwalk_play brushwalk_tools Qt6::Svg Qt6::Widgets)
brushwalk_configure(brushwalk_ui QT <QComboBox> <QFormLayout> <QKeyEvent> <QLabel> <QLineEdit> <QMenu> <QUndoStack>)

file(GLOB icons CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} icons/*.svg)
qt_add_resources(brushwalk_ui icons PREFIX / FILES ${icons})
file(GLOB samples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/maps/*.bwmap)
qt_add_resources(brushwalk_ui bundled PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES
    ${PROJECT_SOURCE_DIR}/docs/controls.md ${samples})

add_executable(brushwalk main.cpp)
target_link_libraries(brushwalk PRIVATE brushwalk_ui)
target_compile_definitions(brushwalk PRIVATE BRUSHWALK_VERSION="${PROJECT_VERSION}")
