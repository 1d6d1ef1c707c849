add_library(brushwalk_tools STATIC
    BoundsTools.cpp ClipTool.cpp DragPoint.cpp DrawShape.cpp HullTool.cpp Marks.cpp Marquee.cpp Move.cpp
    PaintSelection.cpp PartMarks.cpp Picking.cpp PlaceEntity.cpp ProbeTool.cpp PushFace.cpp RotateTool.cpp
    RouteBoxTool.cpp RulerTool.cpp SelectTool.cpp SpotTool.cpp SurveyMarks.cpp ToolBox.cpp Transforming.cpp
    TurnSpawn.cpp VertexTool.cpp Viewpoint.cpp WalkMarks.cpp)
target_link_libraries(brushwalk_tools PUBLIC brushwalk_analysis brushwalk_document brushwalk_render brushwalk_survey)
brushwalk_configure(brushwalk_tools QT <QObject> <QUndoStack>)
