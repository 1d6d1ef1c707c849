add_library(brushwalk_parts STATIC
    Activity.cpp Machinery.cpp Operator.cpp OwnParts.cpp PartSource.cpp
    QuakeMovers.cpp QuakeVolumes.cpp Track.cpp)
target_link_libraries(brushwalk_parts PUBLIC brushwalk_collision)
brushwalk_configure(brushwalk_parts PLAIN)
