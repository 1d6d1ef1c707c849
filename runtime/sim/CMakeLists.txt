add_library(brushwalk_sim STATIC
    AirMove.cpp Body.cpp Camera.cpp Climbing.cpp Flight.cpp FreeMove.cpp GroundMove.cpp ImpactLog.cpp Replay.cpp Shove.cpp
    Simulation.cpp Start.cpp State.cpp Steering.cpp Surroundings.cpp Swimming.cpp Usable.cpp Walk.cpp Walking.cpp)
target_link_libraries(brushwalk_sim PUBLIC brushwalk_parts)
brushwalk_configure(brushwalk_sim PLAIN)
