add_library(brushwalk_document STATIC
    Clipboard.cpp CommandRun.cpp Document.cpp Edits.cpp EntityEdits.cpp Focus.cpp Grouping.cpp LinkedGroups.cpp
    ObjectIndex.cpp Pieces.cpp RouteEdits.cpp Selecting.cpp Selection.cpp SolidEdits.cpp)
target_link_libraries(brushwalk_document PUBLIC brushwalk_formats brushwalk_modelling brushwalk_sim Qt6::Gui)
brushwalk_configure(brushwalk_document QT <QObject> <QUndoStack>)
