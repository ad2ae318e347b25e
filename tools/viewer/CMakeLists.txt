find_package(Threads REQUIRED)

lightbake_add_program(lightbake-viewer)
target_link_libraries(lightbake-viewer PRIVATE lightbake::live lightbake::overlay lightbake::runtime Threads::Threads)
if(UNIX AND NOT APPLE)
    find_package(X11 REQUIRED)
    target_link_libraries(lightbake-viewer PRIVATE X11::X11)
    target_compile_definitions(lightbake-viewer PRIVATE LIGHTBAKE_X11)
endif()
# Xlib's macros, such as None, would spill into the other files.
set_source_files_properties(display.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
