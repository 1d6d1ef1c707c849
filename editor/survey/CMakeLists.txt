find_package(Threads REQUIRED)

brushwalk_add_library(brushwalk_survey)
target_link_libraries(brushwalk_survey PUBLIC brushwalk_sim PRIVATE brushwalk_analysis brushwalk_formats Threads::Threads)
brushwalk_configure(brushwalk_survey PLAIN <deque> <mutex> <thread> <glm/gtc/quaternion.hpp>)
