add_executable(brushwalk-cli Check.cpp Info.cpp Merge.cpp Open.cpp Projects.cpp Reports.cpp Survey.cpp Test.cpp Trace.cpp
               Walk.cpp Write.cpp main.cpp)
target_link_libraries(brushwalk-cli PRIVATE brushwalk_project CLI11::CLI11)
target_compile_definitions(brushwalk-cli PRIVATE BRUSHWALK_VERSION="${PROJECT_VERSION}")
brushwalk_configure(brushwalk-cli)
