brushwalk_add_library(brushwalk_formats)
target_link_libraries(brushwalk_formats PUBLIC brushwalk_assets brushwalk_storage
                      PRIVATE PkgConfig::assimp brushwalk_lighting brushwalk_modelling brushwalk_review)
