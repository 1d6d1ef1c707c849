brushwalk_add_library(brushwalk_map)
# All that is known of each game is in one folder. A map needs this much of it.
target_sources(brushwalk_map PRIVATE ../parts/games/ImportRules.cpp)
target_link_libraries(brushwalk_map PUBLIC brushwalk_base)
