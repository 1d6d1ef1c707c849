find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)

brushwalk_add_library(brushwalk_base)
target_link_libraries(brushwalk_base PUBLIC brushwalk_geometry
                      PRIVATE Threads::Threads Iconv::Iconv $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
