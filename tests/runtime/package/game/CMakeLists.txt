# Laid out as SFML's own project template is.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

if(LIGHTBAKE_URL)
    include(FetchContent)
    FetchContent_Declare(lightbake GIT_REPOSITORY ${LIGHTBAKE_URL} GIT_TAG main GIT_SHALLOW ON)
    FetchContent_MakeAvailable(lightbake)
else()
    find_package(lightbake 0.1 REQUIRED)
endif()

add_executable(main src/main.cpp)
target_compile_features(main PRIVATE cxx_std_17)
set_target_properties(main PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
target_compile_options(main PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-pedantic-errors>)
target_link_libraries(main PRIVATE lightbake::runtime)
