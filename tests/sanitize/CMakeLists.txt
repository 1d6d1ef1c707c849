option(BRUSHWALK_THREAD_SANITIZER "Show Qt's handovers to the thread sanitizer; the thread preset sets its flags" OFF)

# Under a sanitizer, optimizing the window's code takes longer than it saves.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_compile_options(brushwalk_ui PRIVATE -O0)
    target_compile_options(brushwalk-window-tests PRIVATE -O0)
endif()

# Compiled in every build, so that it is kept in working order.
add_library(brushwalk_qt_handovers OBJECT ProcessStart.cpp QtHandovers.cpp)
target_link_libraries(brushwalk_qt_handovers PRIVATE Qt6::Core)

if(BRUSHWALK_THREAD_SANITIZER)
    file(STRINGS QtHandovers.cpp wrapped REGEX "^#define")
    list(TRANSFORM wrapped REPLACE ".*\"(.*)\"" "LINKER:--wrap=\\1")
    foreach(program brushwalk brushwalk-play brushwalk-cli brushwalk-core-tests brushwalk-window-tests)
        target_link_libraries(${program} PRIVATE brushwalk_qt_handovers Qt6::Core)
        target_link_options(${program} PRIVATE ${wrapped})
    endforeach()
endif()
