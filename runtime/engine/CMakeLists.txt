find_package(Threads REQUIRED)

lightbake_add_library(engine)
target_link_libraries(lightbake_engine PUBLIC lightbake::formats lightbake::bounce
    PRIVATE lightbake::external::libdeflate Threads::Threads)
