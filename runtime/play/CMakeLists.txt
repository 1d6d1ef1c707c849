add_library(brushwalk_play STATIC
    Bindings.cpp BugReport.cpp Controls.cpp Game.cpp Gamepads.cpp HeldKeys.cpp Hud.cpp PlaySettings.cpp
    PointerLock.cpp ReportPrompt.cpp)
target_link_libraries(brushwalk_play PUBLIC brushwalk_render brushwalk_review brushwalk_storage PRIVATE SDL2::SDL2)
brushwalk_configure(brushwalk_play QT <QImage> <QKeyEvent> <QWindow>)
