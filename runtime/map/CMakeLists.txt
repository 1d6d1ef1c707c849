add_library(brushwalk_map STATIC
    Brush.cpp Entity.cpp Fingerprint.cpp Flags.cpp JsonDocument.cpp JsonValue.cpp JsonWriter.cpp KeyValues.cpp Map.cpp
    MapReader.cpp MapWriter.cpp Materials.cpp PlayerKeys.cpp PlayerSettings.cpp Properties.cpp PropertyKey.cpp Text.cpp)
target_link_libraries(brushwalk_map PUBLIC brushwalk_geometry PRIVATE nlohmann_json::nlohmann_json)
brushwalk_configure(brushwalk_map PLAIN)
