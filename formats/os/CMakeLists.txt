lightbake_add_library(os)
