set(ways git)
if(LIGHTBAKE_INSTALL)
    list(APPEND ways installed)
endif()
foreach(way IN LISTS ways)
    add_test(NAME package.${way}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/build-game ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(package.${way} PROPERTIES LABELS package TIMEOUT 900 ENVIRONMENT
        "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS};CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}")
endforeach()
