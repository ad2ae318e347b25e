if(CMAKE_CROSSCOMPILING)
    return()
endif()

# These drive the programs from outside, and read their pictures with Pillow.
set(python /usr/bin/python3 -B)
add_test(NAME viewer.preview_options COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/preview_options_test.py)
set(tests viewer.preview_options)
if(TARGET lightbake-viewer)
    add_test(NAME viewer.window
        COMMAND xvfb-run -a -s "-screen 0 1140x700x24 -noreset" ${python} ${CMAKE_CURRENT_SOURCE_DIR}/window_test.py)
    # Mesa leaks, and is unloaded before a leak checker could tell its memory from ours.
    set_tests_properties(viewer.window PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
    list(APPEND tests viewer.window)
endif()
set_tests_properties(${tests} PROPERTIES ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
