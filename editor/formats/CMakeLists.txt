add_library(brushwalk_formats STATIC
    Files.cpp QuakeAlignment.cpp QuakeContents.cpp QuakeImport.cpp QuakeLexer.cpp QuakeSyntax.cpp)
target_link_libraries(brushwalk_formats PUBLIC brushwalk_storage)
brushwalk_configure(brushwalk_formats PLAIN)
