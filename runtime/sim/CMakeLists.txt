add_library(brushwalk_sim STATIC
    AirMove.cpp Body.cpp Camera.cpp GroundMove.cpp ImpactLog.cpp Replay.cpp Simulation.cpp Start.cpp State.cpp
    Steering.cpp Walk.cpp)
target_link_libraries(brushwalk_sim PUBLIC brushwalk_collision)
brushwalk_configure(brushwalk_sim PLAIN)
