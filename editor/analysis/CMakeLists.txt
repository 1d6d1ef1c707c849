add_library(brushwalk_analysis STATIC Footing.cpp ImpactSite.cpp MapSummary.cpp Reach.cpp Wiring.cpp)
target_link_libraries(brushwalk_analysis PUBLIC brushwalk_sim)
brushwalk_configure(brushwalk_analysis PLAIN)
