find_package(Threads REQUIRED)

add_library(brushwalk_survey STATIC Atlas.cpp Chores.cpp Crew.cpp Diagnosis.cpp Errands.cpp Explorer.cpp Features.cpp Finding.cpp
            Floor.cpp Follow.cpp Graph.cpp Painter.cpp Pilot.cpp PilotTravel.cpp Proof.cpp Scout.cpp ScoutJumps.cpp
            ScoutParts.cpp ScoutSnags.cpp Site.cpp Stick.cpp Survey.cpp SurveyReport.cpp)
target_link_libraries(brushwalk_survey PUBLIC brushwalk_sim PRIVATE brushwalk_analysis brushwalk_formats Threads::Threads)
brushwalk_configure(brushwalk_survey PLAIN <deque> <mutex> <thread> <glm/gtc/quaternion.hpp>)
