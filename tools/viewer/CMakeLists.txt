find_package(Threads REQUIRED)
set(OpenGL_GL_PREFERENCE LEGACY)
find_package(OpenGL REQUIRED)
lightbake_find_library(imgui imgui.h imgui imguid)
# Debian has the backends in a folder of their own, and leaves stb's font code to the program.
file(CONFIGURE OUTPUT imgui_stb.c CONTENT [[
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>
]])
add_library(lightbake_imgui_stb STATIC ${CMAKE_CURRENT_BINARY_DIR}/imgui_stb.c)
set_target_properties(lightbake_imgui_stb PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
target_link_libraries(lightbake_imgui_stb PRIVATE lightbake::external::stb)
target_link_libraries(lightbake::external::imgui INTERFACE lightbake_imgui_stb OpenGL::GL $<$<BOOL:${WIN32}>:imm32>)

lightbake_add_program(lightbake-viewer)
target_include_directories(lightbake-viewer SYSTEM PRIVATE ${imgui_INCLUDE_DIR}/backends)
target_link_libraries(lightbake-viewer PRIVATE lightbake::live lightbake::overlay lightbake::runtime lightbake_font
    lightbake::external::imgui Threads::Threads)
if(UNIX AND NOT APPLE)
    find_package(X11 REQUIRED)
    target_link_libraries(lightbake-viewer PRIVATE X11::X11)
    target_compile_definitions(lightbake-viewer PRIVATE LIGHTBAKE_X11)
endif()
# Xlib's macros, such as None, would spill into the other files.
set_source_files_properties(display.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
