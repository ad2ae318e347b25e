lightbake_add_program(lightbake-demo)
target_link_libraries(lightbake-demo PRIVATE lightbake::runtime)
target_compile_definitions(lightbake-demo PRIVATE MANSION="${PROJECT_SOURCE_DIR}/levels/mansion/level.json")
