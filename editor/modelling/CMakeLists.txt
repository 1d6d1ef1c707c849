add_library(brushwalk_modelling STATIC Affine.cpp Carving.cpp ConvexHull.cpp Shapes.cpp Solids.cpp VertexEdits.cpp)
target_link_libraries(brushwalk_modelling PUBLIC brushwalk_map)
brushwalk_configure(brushwalk_modelling PLAIN)
