brushwalk_add_library(brushwalk_map)
target_link_libraries(brushwalk_map PUBLIC brushwalk_geometry PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
brushwalk_configure(brushwalk_map PLAIN)
