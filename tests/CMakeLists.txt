find_package(GTest REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
include(GoogleTest)

# Tests are many and short. They build several times as fast with a light optimisation, and as one unit a program.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options($<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)
string(REPLACE -O2 -Og LIGHTBAKE_TEXT_OPTIONS "${LIGHTBAKE_TEXT_OPTIONS}")

# One program of a folder's tests. With DISPLAY it runs as a whole under a virtual display.
function(lightbake_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "DISPLAY" "" "LIBRARIES")
    set(target test_${name})
    lightbake_add_program(${target})
    target_link_libraries(${target} PRIVATE test_support GTest::gtest_main GTest::gmock nlohmann_json::nlohmann_json
        ${arg_LIBRARIES})
    if(arg_DISPLAY)
        add_test(NAME ${name} COMMAND xvfb-run -a -s "-screen 0 1920x1200x24 -noreset"
            ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${target}>)
    else()
        gtest_discover_tests(${target} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
    endif()
endfunction()

# Another decoder and encoder to check ours against.
file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
]])
add_library(test_stb STATIC ${CMAKE_CURRENT_BINARY_DIR}/stb.c)
set_target_properties(test_stb PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
target_link_libraries(test_stb PUBLIC lightbake::external::stb)

add_subdirectory(support)
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER lists EXCLUDE REGEX "/(support|bench)/CMakeLists.txt$")
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
