cmake_minimum_required(VERSION 3.25)
project(Stroll LANGUAGES CXX)

if(BRUSHWALK_REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(Brushwalk GIT_REPOSITORY ${BRUSHWALK_REPOSITORY} GIT_TAG main)
    FetchContent_MakeAvailable(Brushwalk)
else()
    find_package(Brushwalk 0.1 REQUIRED)
endif()

add_executable(stroll main.cpp)
target_link_libraries(stroll PRIVATE Brushwalk::runtime)
