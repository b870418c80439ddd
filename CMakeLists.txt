cmake_minimum_required(VERSION 3.19)
project(Outlast VERSION 1.0.0 LANGUAGES C)

option(OUTLAST_ARENA "Build the practice server, the simulator and the battle tools (POSIX)" ${UNIX})
option(OUTLAST_TESTS "Build the tests" OFF)
option(OUTLAST_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(OUTLAST_WERROR "Treat warnings as errors" OFF)

string(COMPARE EQUAL ${CMAKE_SOURCE_DIR} ${PROJECT_SOURCE_DIR} outlast_is_top_level)
if(NOT outlast_is_top_level)
  # Under FetchContent or add_subdirectory, only what the parent links is built.
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
  add_compile_options($<$<CONFIG:>:-O2>) # where the parent has chosen no build type
elseif(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A fused multiply-add rounds differently, and a seed must replay alike on every machine.
add_compile_options(-Wall -Wextra -Wconversion -ffp-contract=off -fno-math-errno)
if(CMAKE_C_COMPILER_ID MATCHES Clang)
  # Our whole constants are enumerators, and the kernels join conditions with | to avoid a branch.
  add_compile_options(-Wno-enum-float-conversion -Wno-bitwise-conditional-parentheses)
endif()
if(MINGW)
  add_compile_options(-Wno-float-conversion) # its own isfinite() and isnan() set that off
endif()
if(OUTLAST_WERROR)
  add_compile_options(-Werror)
endif()
if(OUTLAST_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -g -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

include(GNUInstallDirs)
include(bot/cmake/OutlastDependencies.cmake)

# Private headers are included by their path from here.
include_directories(${PROJECT_SOURCE_DIR})

add_subdirectory(strategy)
add_subdirectory(protocol)
add_subdirectory(bot)
add_library(Outlast::client ALIAS outlast_client)
add_library(Outlast::strategy ALIAS outlast_strategy)
if(OUTLAST_ARENA)
  add_subdirectory(arena)
  add_library(Outlast::simulator ALIAS outlast_sim)
endif()
if(OUTLAST_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
