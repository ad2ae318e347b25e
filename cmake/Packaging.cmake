# The manual page and the shell completions come from the program itself.
set(kinds man bash zsh fish)
set(files man/man1/lightbake.1 bash-completion/completions/lightbake zsh/vendor-completions/_lightbake
    fish/vendor_completions.d/lightbake.fish)
set(generated)
if(NOT CMAKE_CROSSCOMPILING)
    foreach(kind file IN ZIP_LISTS kinds files)
        cmake_path(GET file PARENT_PATH folder)
        file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
        add_custom_command(OUTPUT share/${file} COMMAND lightbake generate ${kind} > share/${file} DEPENDS lightbake)
        install(FILES ${PROJECT_BINARY_DIR}/share/${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder})
        # By its full path, or CMake takes the file named lightbake for the target.
        list(APPEND generated ${PROJECT_BINARY_DIR}/share/${file})
    endforeach()
endif()
add_custom_target(lightbake_help ALL DEPENDS ${generated})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR "The lightbake project")
set(CPACK_PACKAGE_CONTACT "The lightbake project")
set(CPACK_PACKAGE_DESCRIPTION "lightbake checks a 2D level's lighting, previews the whole map lit with no display, and
bakes lightmaps. Its SFML library shows the same light in the game.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What a game needs to link the runtime.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libsfml-dev, libhwy-dev, libpolyclipping-dev, libpugixml-dev, libzstd-dev, \
zlib1g-dev, libdeflate-dev, libfmt-dev")
include(CPack)
