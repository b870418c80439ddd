# find_package(Outlast) gives Outlast::client, Outlast::strategy and outlast_add_bot().
include(${CMAKE_CURRENT_LIST_DIR}/OutlastDependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/OutlastTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/OutlastAddBot.cmake)
