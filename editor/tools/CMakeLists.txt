add_library(brushwalk_tools STATIC
    DragPoint.cpp DrawBox.cpp Marks.cpp Move.cpp PaintSelection.cpp PartMarks.cpp Picking.cpp PlaceEntity.cpp
    PushFace.cpp ToolBox.cpp TurnSpawn.cpp Viewpoint.cpp)
target_link_libraries(brushwalk_tools PUBLIC brushwalk_document brushwalk_render brushwalk_sim)
brushwalk_configure(brushwalk_tools QT <QObject> <QUndoStack>)
