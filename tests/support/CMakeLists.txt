set(programs ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
if(UNIX AND CMAKE_CROSSCOMPILING_EMULATOR)
    # QEMU runs one program and not those that it starts, so the tests start scripts.
    set(programs ${CMAKE_CURRENT_BINARY_DIR}/emulated)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
    file(GENERATE OUTPUT ${programs}/lightbake
        CONTENT "#!/bin/sh\nexec '${emulator}' '$<TARGET_FILE:lightbake>' \"$@\"\n"
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()

add_library(test_support STATIC)
lightbake_add_sources(test_support)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(test_support PRIVATE
    LIGHTBAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LIGHTBAKE_PROGRAM_DIR="${programs}")
target_link_libraries(test_support PUBLIC lightbake::formats)
