brushwalk_add_library(brushwalk_project)
target_link_libraries(brushwalk_project PUBLIC brushwalk_formats brushwalk_survey PRIVATE PkgConfig::libarchive)

# These libraries are compiled into brushwalk-play, so their notices cannot be found from the installed program.
file(GLOB notices /usr/share/doc/libglm-dev/copyright /usr/share/doc/nlohmann-json3-dev/copyright
     /usr/share/doc/libcli11-dev/copyright)
if(notices)
    qt_add_resources(brushwalk_project notices PREFIX /notices BASE /usr/share/doc FILES ${notices})
endif()
