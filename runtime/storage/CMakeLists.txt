add_library(brushwalk_storage STATIC AtomicFile.cpp)
target_link_libraries(brushwalk_storage PUBLIC brushwalk_map PRIVATE Qt6::Core)
brushwalk_configure(brushwalk_storage PLAIN)
