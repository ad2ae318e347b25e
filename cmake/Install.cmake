# A game that builds lightbake as part of itself installs none of it.
option(LIGHTBAKE_INSTALL "Install the programs, and the package that find_package(lightbake) finds"
    ${PROJECT_IS_TOP_LEVEL})
if(NOT LIGHTBAKE_INSTALL)
    return()
endif()

foreach(program lightbake lightbake-viewer)
    if(TARGET ${program})
        install(TARGETS ${program})
    endif()
endforeach()
if(LIGHTBAKE_BUILD_TOOLS)
    install(DIRECTORY schema levels DESTINATION ${CMAKE_INSTALL_DATADIR}/lightbake PATTERN *.preview.png EXCLUDE)
endif()
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

foreach(name os level aseprite maps formats geometry lighting bounce engine runtime)
    if(TARGET lightbake_${name})
        install(TARGETS lightbake_${name} EXPORT lightbake)
    endif()
endforeach()

# The API: what the manual shows, and what that includes.
function(lightbake_install_headers folder)
    list(TRANSFORM ARGN REPLACE "(.+)" "${folder}/include/lightbake/\\1.hpp" OUTPUT_VARIABLE headers)
    install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/lightbake)
endfunction()
lightbake_install_headers(formats/level
    box color diagnostic image inequality level light limits load name_order origin point region shared_outline source
    state vectors wall)
if(TARGET lightbake_runtime)
    lightbake_install_headers(runtime/engine draw_statistics handle)
    lightbake_install_headers(runtime/sfml light_manager sfml_conversions sfml_versions)
    get_directory_property(sfml_version DIRECTORY runtime/sfml DEFINITION SFML_VERSION)
endif()

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lightbake)
install(EXPORT lightbake NAMESPACE lightbake:: FILE lightbakeTargets.cmake DESTINATION ${package_folder})
configure_package_config_file(cmake/lightbakeConfig.cmake.in package/lightbakeConfig.cmake
    INSTALL_DESTINATION ${package_folder} NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(package/lightbakeConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/Libraries.cmake DESTINATION ${package_folder})
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder})
