# Libraries that some systems install with no CMake package. Each may be static or shared.

# lightbake_find_library(NAME HEADER LIBRARY_NAME...) makes the target lightbake::external::NAME. The header may be in a
# folder that has one of the library's names.
function(lightbake_find_library name header)
    set(target lightbake::external::${name})
    if(TARGET ${target})
        return()
    endif()
    find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${ARGN} REQUIRED)
    # vcpkg has a debug build beside the other, which Visual Studio must not mix with it.
    string(REGEX REPLACE "/include(/[^/]+)?$" "" prefix "${${name}_INCLUDE_DIR}")
    find_library(${name}_LIBRARY_DEBUG NAMES ${ARGN} PATHS ${prefix}/debug/lib NO_DEFAULT_PATH)
    if(${name}_LIBRARY_DEBUG)
        find_library(${name}_LIBRARY NAMES ${ARGN} PATHS ${prefix}/lib NO_DEFAULT_PATH)
    endif()
    find_library(${name}_LIBRARY NAMES ${ARGN} REQUIRED)

    add_library(${target} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(${target} PROPERTIES IMPORTED_LOCATION "${${name}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
    if(${name}_LIBRARY_DEBUG)
        set_target_properties(${target} PROPERTIES IMPORTED_LOCATION_DEBUG "${${name}_LIBRARY_DEBUG}")
    endif()
endfunction()

function(lightbake_find_game_libraries with_maps)
    lightbake_find_library(polyclipping clipper.hpp polyclipping)
    lightbake_find_library(libdeflate libdeflate.h deflate deflatestatic)
    if(with_maps)
        lightbake_find_library(zstd zstd.h zstd zstd_static)
    endif()
endfunction()

function(lightbake_find_tool_libraries)
    lightbake_find_library(isal igzip_lib.h isal isa-l isa-l_static)
    lightbake_find_library(webp webp/decode.h webp libwebp)
    # Headers only: each file that uses one compiles a private copy, which cannot clash with that in a static SFML.
    find_path(stb_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
    add_library(lightbake::external::stb INTERFACE IMPORTED GLOBAL)
    target_include_directories(lightbake::external::stb INTERFACE "${stb_INCLUDE_DIR}")
endfunction()
