# arena/battle builds this target and runs it.
add_executable(outlast-battle battle.c)
target_link_libraries(outlast-battle PRIVATE outlast_simulator outlast_tank_royale)
add_dependencies(outlast-battle outlast outlast-server)
if(TARGET outlast_classic)
  target_link_libraries(outlast-battle PRIVATE outlast_classic)
endif()

# outlast-sim, as a library that can be given more brains.
add_library(outlast_sim STATIC simulator.c)
target_include_directories(outlast_sim PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_options(outlast_sim INTERFACE -ffp-contract=off) # so that any brain replays
target_link_libraries(outlast_sim PUBLIC outlast_core PRIVATE outlast_simulator)

add_executable(outlast-sim sim.c)
target_link_libraries(outlast-sim PRIVATE outlast_sim)

add_executable(outlast-server server.c)
target_link_libraries(outlast-server PRIVATE outlast_server)

add_executable(outlast-report report.c)
target_link_libraries(outlast-report PRIVATE outlast_report)

add_executable(outlast-train train.c)
target_link_libraries(outlast-train PRIVATE outlast_training)

add_executable(outlast-profile profile.c)
target_link_libraries(outlast-profile PRIVATE outlast_simulator)
