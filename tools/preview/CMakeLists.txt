find_package(nlohmann_json 3.11 REQUIRED)

lightbake_add_library(preview)
target_link_libraries(lightbake_preview PUBLIC lightbake::render
    PRIVATE lightbake::live lightbake::overlay nlohmann_json::nlohmann_json)
