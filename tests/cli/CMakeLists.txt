lightbake_add_tests(cli)
add_dependencies(test_cli lightbake)

if(CMAKE_TOOLCHAIN_FILE)
    return()
endif()
if(LIGHTBAKE_INSTALL)
    add_test(NAME package.archives COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/unpack-and-run ${PROJECT_BINARY_DIR})
    set_tests_properties(package.archives PROPERTIES LABELS package)
endif()
if(LIGHTBAKE_INSTALL AND LIGHTBAKE_BUILD_RUNTIME)
    add_test(NAME package.tutorial
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/follow-tutorial ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(package.tutorial PROPERTIES LABELS package)
endif()
if(LIGHTBAKE_BUILD_RUNTIME)
    add_test(NAME package.examples COMMAND_EXPAND_LISTS
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compile-examples ${PROJECT_SOURCE_DIR} ${CMAKE_CXX_COMPILER}
            "-I$<JOIN:$<TARGET_PROPERTY:lightbake_runtime,INCLUDE_DIRECTORIES>,;-I>")
    set_tests_properties(package.examples PROPERTIES LABELS package)
endif()
