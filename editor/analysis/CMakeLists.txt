add_library(brushwalk_analysis STATIC Checks.cpp Footing.cpp MapSummary.cpp Reach.cpp Routes.cpp Wiring.cpp)
target_link_libraries(brushwalk_analysis PUBLIC brushwalk_review)
brushwalk_configure(brushwalk_analysis PLAIN)
