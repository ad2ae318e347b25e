lightbake_add_library(diff)
target_link_libraries(lightbake_diff PUBLIC lightbake::authoring lightbake::render
    PRIVATE lightbake::check lightbake::maps lightbake::overlay)
