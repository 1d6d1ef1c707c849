find_package(Qt6 REQUIRED COMPONENTS Test)
find_program(XVFB_RUN xvfb-run)
set(BRUSHWALK_TEST_TIMEOUT 600 CACHE STRING "Seconds that one suite may take")

add_library(brushwalk_test_support STATIC support/Levels.cpp support/Programs.cpp support/Suite.cpp)
target_link_libraries(brushwalk_test_support PUBLIC brushwalk_sim Qt6::Test)
target_compile_definitions(brushwalk_test_support PRIVATE BRUSHWALK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
brushwalk_configure(brushwalk_test_support)

add_library(brushwalk_planting STATIC editor/survey/Dungeon.cpp editor/survey/DungeonTruth.cpp editor/survey/Halls.cpp
            editor/survey/Planting.cpp editor/survey/RandomEdits.cpp)
target_link_libraries(brushwalk_planting PUBLIC brushwalk_survey brushwalk_test_support)
brushwalk_configure(brushwalk_planting)

add_subdirectory(fuzz)

# One program for many suites. Each file of SUITES holds the class of its own name, which becomes one CTest test.
function(brushwalk_add_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" "SUITES;SOURCES;LIBRARIES;LAUNCHER")
    add_executable(${program} ${given_SOURCES} ${given_SUITES})
    target_link_libraries(${program} PRIVATE brushwalk_test_support ${given_LIBRARIES})
    brushwalk_configure(${program} MOC)
    # In a unity build, g++ takes a suite's source for a header.
    target_compile_options(${program} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    # Optimizing suites fully takes longer than it saves. What they test is in the libraries.
    target_compile_options(${program} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
    brushwalk_precompile(${program} <QTest>)
    foreach(file IN LISTS given_SUITES)
        cmake_path(GET file STEM suite)
        add_test(NAME ${suite} COMMAND ${given_LAUNCHER} $<TARGET_FILE:${program}> ${suite})
        set_tests_properties(${suite} PROPERTIES TIMEOUT ${BRUSHWALK_TEST_TIMEOUT} SKIP_REGULAR_EXPRESSION "SKIP +: .*initTestCase"
                             ENVIRONMENT LC_ALL=C.UTF-8)
        if(given_LAUNCHER)
            # Two runs of xvfb-run at once can choose the same display.
            set_tests_properties(${suite} PROPERTIES RESOURCE_LOCK display
                                 ENVIRONMENT_MODIFICATION "QT_QPA_PLATFORM=set:xcb;QT_SCALE_FACTOR=unset:")
        endif()
    endforeach()
endfunction()

file(GLOB_RECURSE coreSuites CONFIGURE_DEPENDS *Test.cpp)
file(GLOB_RECURSE windowSuites CONFIGURE_DEPENDS ui/*Test.cpp runtime/app/*Test.cpp runtime/play/*Test.cpp
     runtime/render/*Test.cpp runtime/shell/*Test.cpp)
list(REMOVE_ITEM coreSuites ${windowSuites})

brushwalk_add_tests(brushwalk-core-tests
    SOURCES support/CoreMain.cpp
    LIBRARIES brushwalk_audio brushwalk_commands brushwalk_lighting brushwalk_planting brushwalk_readers
    SUITES ${coreSuites})

# Window tests get a display of their own where they can, since they move the pointer and take the focus.
if(XVFB_RUN)
    set(onOwnDisplay ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 1600x1000x24")
endif()
brushwalk_add_tests(brushwalk-window-tests
    SOURCES support/WindowMain.cpp ui/Designer.cpp
    LIBRARIES brushwalk_shell brushwalk_ui SDL2::SDL2
    LAUNCHER ${onOwnDisplay}
    SUITES ${windowSuites})

add_subdirectory(bench)
add_subdirectory(sanitize)
add_subdirectory(windows)
