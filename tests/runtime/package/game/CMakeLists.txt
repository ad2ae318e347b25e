cmake_minimum_required(VERSION 3.22)
project(game CXX)

if(LIGHTBAKE_URL)
    include(FetchContent)
    FetchContent_Declare(lightbake GIT_REPOSITORY ${LIGHTBAKE_URL} GIT_TAG main)
    FetchContent_MakeAvailable(lightbake)
else()
    find_package(lightbake 0.1 REQUIRED)
endif()

add_executable(game main.cpp)
target_link_libraries(game PRIVATE lightbake::runtime)
