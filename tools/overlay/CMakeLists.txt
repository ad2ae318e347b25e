find_package(hwy REQUIRED)
find_package(PkgConfig REQUIRED)
lightbake_find_utfcpp()
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

# The font is built in, so that labels look the same on a machine that has no fonts.
find_file(LIGHTBAKE_FONT DejaVuSans.ttf REQUIRED DOC "The TrueType font of overlays and the viewer"
    PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
    PATH_SUFFIXES truetype/dejavu truetype dejavu dejavu-sans-fonts TTF)
file(MD5 ${LIGHTBAKE_FONT} font_hash)
set(font_source ${CMAKE_CURRENT_BINARY_DIR}/font_${font_hash}.c)
if(NOT EXISTS ${font_source})
    file(READ ${LIGHTBAKE_FONT} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1,\n" bytes "${bytes}")
    file(WRITE ${font_source} "const unsigned char lightbakeFont[] = {\n${bytes}};\n")
endif()
add_library(lightbake_font STATIC ${font_source})
set_target_properties(lightbake_font PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)

lightbake_add_library(overlay)
target_link_libraries(lightbake_overlay PUBLIC lightbake::check PRIVATE lightbake_font hwy::hwy
    PkgConfig::stb ${utfcpp})
