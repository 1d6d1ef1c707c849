option(BRUSHWALK_FUZZER "Link brushwalk-fuzz; the fuzz preset sets the compiler and flags that it needs" OFF)

add_library(brushwalk_readers STATIC Readers.cpp)
target_link_libraries(brushwalk_readers PRIVATE brushwalk_session brushwalk_shell brushwalk_test_support)

# Compiled in every build, so that it is kept in working order.
add_library(brushwalk_fuzz_entry OBJECT Entry.cpp)
target_link_libraries(brushwalk_fuzz_entry PUBLIC brushwalk_readers PRIVATE brushwalk_test_support)

if(BRUSHWALK_FUZZER)
    add_executable(brushwalk-fuzz)
    target_link_libraries(brushwalk-fuzz PRIVATE brushwalk_fuzz_entry)
    target_link_options(brushwalk-fuzz PRIVATE -fsanitize=fuzzer)
endif()
