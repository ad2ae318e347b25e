lightbake_add_tool_library(live)
target_link_libraries(lightbake_live PUBLIC lightbake::overlay)
