add_executable(outlast-profile main.c)
target_link_libraries(outlast-profile PRIVATE outlast_simulator)
