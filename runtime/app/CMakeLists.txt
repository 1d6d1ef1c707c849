add_executable(brushwalk-play main.cpp)
target_link_libraries(brushwalk-play PRIVATE brushwalk_shell CLI11::CLI11)
target_compile_definitions(brushwalk-play PRIVATE BRUSHWALK_VERSION="${PROJECT_VERSION}")
brushwalk_configure(brushwalk-play)
