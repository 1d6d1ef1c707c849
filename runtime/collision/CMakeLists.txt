brushwalk_add_library(brushwalk_collision)
target_link_libraries(brushwalk_collision PUBLIC brushwalk_map)
target_compile_definitions(brushwalk_collision PUBLIC $<$<BOOL:${BRUSHWALK_PORTABLE}>:BRUSHWALK_PORTABLE>)
