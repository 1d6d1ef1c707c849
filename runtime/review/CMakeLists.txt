add_library(brushwalk_review STATIC
    Clearance.cpp EncounterLog.cpp EncounterText.cpp Explanation.cpp ImpactSite.cpp PassedThrough.cpp Retrace.cpp
    Timeline.cpp)
target_link_libraries(brushwalk_review PUBLIC brushwalk_sim)
brushwalk_configure(brushwalk_review PLAIN)
