add_library(brushwalk_geometry STATIC Angles.cpp ConvexSolid.cpp Plane.cpp Pose.cpp)
target_link_libraries(brushwalk_geometry PUBLIC glm::glm)
target_compile_features(brushwalk_geometry PUBLIC cxx_std_23)
brushwalk_configure(brushwalk_geometry PLAIN)
