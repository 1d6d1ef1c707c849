add_library(brushwalk_document STATIC Document.cpp Edits.cpp EntityEdits.cpp ObjectIndex.cpp Selection.cpp)
target_link_libraries(brushwalk_document PUBLIC brushwalk_collision brushwalk_formats Qt6::Gui)
brushwalk_configure(brushwalk_document QT)
