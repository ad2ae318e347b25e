lightbake_add_library(live)
target_link_libraries(lightbake_live PUBLIC lightbake::authoring lightbake::check)
