find_package(hwy REQUIRED)
lightbake_find_utfcpp()

# The font is built in, so that labels look the same on a machine that has no fonts.
# Verdana comes with Windows and macOS. Any machine's font will do, so a cross build looks on this one too.
find_file(LIGHTBAKE_FONT NAMES DejaVuSans.ttf Verdana.ttf verdana.ttf REQUIRED CMAKE_FIND_ROOT_PATH_BOTH
    DOC "The TrueType font of overlays and the viewer"
    PATHS ${CMAKE_PREFIX_PATH} /usr /usr/local $ENV{HOME}/.local $ENV{HOME}/Library /Library /System/Library
        $ENV{WINDIR} $ENV{LOCALAPPDATA}/Microsoft/Windows
    PATH_SUFFIXES Fonts Fonts/Supplemental share/fonts share/fonts/truetype share/fonts/truetype/dejavu
        share/fonts/dejavu share/fonts/dejavu-sans-fonts share/fonts/TTF)
file(MD5 ${LIGHTBAKE_FONT} font_hash)
set(font_source ${CMAKE_CURRENT_BINARY_DIR}/font-${font_hash}.c)
if(NOT EXISTS ${font_source})
    file(READ ${LIGHTBAKE_FONT} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1,\n" bytes "${bytes}")
    file(WRITE ${font_source} "const unsigned char lightbakeFont[] = {\n${bytes}};\n"
        "const int lightbakeFontSize = sizeof lightbakeFont;\n")
endif()
add_library(lightbake_font STATIC ${font_source})
set_target_properties(lightbake_font PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)

lightbake_add_library(overlay)
target_link_libraries(lightbake_overlay PUBLIC lightbake::check PRIVATE lightbake_font hwy::hwy
    lightbake::external::stb ${utfcpp})
