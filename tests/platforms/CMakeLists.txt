if(NOT CMAKE_TOOLCHAIN_FILE)
    return()
endif()

# Beside this machine's own build, if there is one.
set(python /usr/bin/python3 -B)
add_test(NAME platforms.agreement COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/agreement_test.py
    ${PROJECT_SOURCE_DIR}/build/bin/lightbake ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:lightbake>)
set_tests_properties(platforms.agreement PROPERTIES SKIP_RETURN_CODE 77)
