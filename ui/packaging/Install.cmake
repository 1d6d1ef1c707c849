# The `programs` component, and the Debian package of both components.
include(GNUInstallDirs)

set(shared ${CMAKE_INSTALL_DATADIR})
install(TARGETS brushwalk brushwalk-play brushwalk-cli COMPONENT programs)
install(DIRECTORY maps docs/schemas DESTINATION ${shared}/brushwalk COMPONENT programs)
install(FILES README.md DESTINATION ${shared}/doc/brushwalk COMPONENT programs)
install(DIRECTORY docs DESTINATION ${shared}/doc/brushwalk COMPONENT programs)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/brushwalk.desktop DESTINATION ${shared}/applications COMPONENT programs)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/brushwalk.xml DESTINATION ${shared}/mime/packages COMPONENT programs)
install(FILES ui/icons/brushwalk.svg DESTINATION ${shared}/icons/hicolor/scalable/apps COMPONENT programs)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME brushwalk)
set(CPACK_PACKAGE_CONTACT Brushwalk)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Level editor with the real game inside it")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Draw a wall, walk into it, and see what stopped you. It holds the editor, the
standalone runtime, the command-line tool, sample levels and the runtime's
C++ libraries.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What the linked libraries do not show: Qt's platform plugins, the GL driver, keyboard layouts, a font and the
# icon's theme.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, libgl1-mesa-dri, libglx-mesa0, xkb-data, fonts-dejavu-core, hicolor-icon-theme")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS shared-mime-info)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libglm-dev)
include(CPack)
