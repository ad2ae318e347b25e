add_library(test_support STATIC)
lightbake_add_sources(test_support)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(test_support PRIVATE
    LIGHTBAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LIGHTBAKE_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(test_support PUBLIC lightbake::formats)
