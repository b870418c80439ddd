cmake_minimum_required(VERSION 3.19)
project(Orbit C)

if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2 -g) # fast, with assertions, and a crash names its line
endif()

find_package(Outlast 1 REQUIRED)

add_executable(orbit bot.c orbit.c)
target_link_libraries(orbit PRIVATE Outlast::client Outlast::strategy)
outlast_add_bot(orbit CONFIG bot.json)

if(TARGET Outlast::simulator) # it is installed with the arena
  add_executable(orbit-sim sim.c orbit.c)
  target_link_libraries(orbit-sim PRIVATE Outlast::simulator Outlast::strategy)
endif()
