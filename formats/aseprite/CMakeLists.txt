find_package(ZLIB REQUIRED)

lightbake_add_library(aseprite)
target_link_libraries(lightbake_aseprite PUBLIC lightbake::level PRIVATE ZLIB::ZLIB)
target_compile_definitions(lightbake_aseprite PRIVATE ZLIB_CONST)
