find_package(nlohmann_json 3.11 REQUIRED)
lightbake_find_utfcpp()

lightbake_add_library(authoring)
target_link_libraries(lightbake_authoring PUBLIC lightbake::formats
    PRIVATE lightbake::maps lightbake::render nlohmann_json::nlohmann_json ${utfcpp})
