add_subdirectory(checks)
if(TARGET lightbake::runtime)
    add_subdirectory(0.1.0/program)
endif()
