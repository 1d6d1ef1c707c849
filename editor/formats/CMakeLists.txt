add_library(brushwalk_formats STATIC
    Files.cpp JUnit.cpp QuakeAlignment.cpp QuakeContents.cpp QuakeImport.cpp QuakeLexer.cpp QuakeSyntax.cpp)
target_link_libraries(brushwalk_formats PUBLIC brushwalk_storage PRIVATE brushwalk_review Qt6::Core)
brushwalk_configure(brushwalk_formats PLAIN)
