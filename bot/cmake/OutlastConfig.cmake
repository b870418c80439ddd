# find_package(Outlast) gives Outlast::client, Outlast::strategy, Outlast::simulator and
# outlast_add_bot().
include(${CMAKE_CURRENT_LIST_DIR}/OutlastDependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/OutlastTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/OutlastAddBot.cmake)

# A bot does without the simulator, so what that alone needs is optional.
set(outlast_simulator_targets ${CMAKE_CURRENT_LIST_DIR}/OutlastSimulatorTargets.cmake)
if(EXISTS ${outlast_simulator_targets})
  find_package(Threads QUIET)
  pkg_check_modules(ZLIB QUIET IMPORTED_TARGET zlib)
  if(TARGET Threads::Threads AND TARGET PkgConfig::ZLIB)
    include(${outlast_simulator_targets})
  endif()
endif()
