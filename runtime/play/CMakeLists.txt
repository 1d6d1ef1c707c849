brushwalk_add_library(brushwalk_play MOC)
target_link_libraries(brushwalk_play PUBLIC brushwalk_audio brushwalk_render brushwalk_review brushwalk_storage
                      PRIVATE SDL2::SDL2 $<TARGET_NAME_IF_EXISTS:PkgConfig::keymaps>)
