cmake_minimum_required(VERSION 3.19)
project(Orbit C)

find_package(Outlast 1 REQUIRED)
add_executable(orbit orbit.c)
target_link_libraries(orbit PRIVATE Outlast::client)
outlast_add_bot(orbit CONFIG bot.json)
