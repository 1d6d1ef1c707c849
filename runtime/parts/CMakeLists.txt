brushwalk_add_library(brushwalk_parts)
# It is built into brushwalk_map.
set_source_files_properties(games/ImportRules.cpp PROPERTIES HEADER_FILE_ONLY ON)
target_link_libraries(brushwalk_parts PUBLIC brushwalk_collision)
