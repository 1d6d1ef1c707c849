brushwalk_add_library(brushwalk_assets MOC)
target_link_libraries(brushwalk_assets PUBLIC brushwalk_map Qt6::Gui
                      PRIVATE PkgConfig::assimp PkgConfig::physfs PkgConfig::sndfile PkgConfig::stb)
