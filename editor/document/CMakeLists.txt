brushwalk_add_library(brushwalk_document)
target_link_libraries(brushwalk_document PUBLIC brushwalk_formats brushwalk_modelling brushwalk_sim Qt6::Gui)
brushwalk_configure(brushwalk_document QT <QObject> <QUndoStack>)
