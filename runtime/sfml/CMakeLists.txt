# A game that builds SFML itself has its targets already.
if(NOT TARGET sfml-graphics AND NOT TARGET SFML::Graphics)
    # Its two versions spell their components differently. A search for the wrong one would drop the user's SFML_DIR.
    if(EXISTS "${SFML_DIR}/SFMLConfigVersion.cmake")
        file(STRINGS "${SFML_DIR}/SFMLConfigVersion.cmake" names_sfml_2 REGEX "PACKAGE_VERSION \"2\\.")
    endif()
    if(NOT names_sfml_2)
        find_package(SFML 3 QUIET COMPONENTS Graphics)
    endif()
    if(NOT TARGET SFML::Graphics)
        find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
    endif()
endif()

find_package(ZLIB REQUIRED)

lightbake_add_library(runtime)
target_link_libraries(lightbake_runtime PUBLIC lightbake::engine PRIVATE lightbake::aseprite ZLIB::ZLIB)
if(TARGET SFML::Graphics)
    target_link_libraries(lightbake_runtime PUBLIC SFML::Graphics)
else()
    target_link_libraries(lightbake_runtime PUBLIC sfml-graphics)
endif()
