find_package(FastFloat REQUIRED)
find_package(fmt 9 REQUIRED)
# json_parser.cpp uses the library's lexer, which is not part of its API. Try a newer version before allowing it.
find_package(nlohmann_json 3.11 REQUIRED)
if(nlohmann_json_VERSION VERSION_GREATER_EQUAL 3.13)
    message(FATAL_ERROR "lightbake needs nlohmann_json 3.11 or 3.12, and found ${nlohmann_json_VERSION}")
endif()
lightbake_find_utfcpp()

lightbake_add_library(level)
# The private ones are headers only, so a game needs none of them.
target_link_libraries(lightbake_level PUBLIC lightbake::os fmt::fmt
    PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    $<BUILD_INTERFACE:${utfcpp}>)
