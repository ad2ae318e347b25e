add_subdirectory(os)
add_subdirectory(level)
add_subdirectory(aseprite)

# `loadLevel`, with or without the map readers.
lightbake_add_library(formats load_level.cpp)
target_link_libraries(lightbake_formats PUBLIC lightbake::level)
if(LIGHTBAKE_MAPS)
    add_subdirectory(maps)
    target_link_libraries(lightbake_formats PRIVATE lightbake::maps)
    target_compile_definitions(lightbake_formats PRIVATE LIGHTBAKE_MAPS)
endif()
