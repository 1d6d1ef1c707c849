add_library(brushwalk_play STATIC Controls.cpp Game.cpp HeldKeys.cpp Hud.cpp PointerLock.cpp)
target_link_libraries(brushwalk_play PUBLIC brushwalk_render brushwalk_sim)
brushwalk_configure(brushwalk_play QT <QImage> <QKeyEvent> <QWindow>)
