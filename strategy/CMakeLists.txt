file(GLOB core_sources CONFIGURE_DEPENDS core/*.c)
add_library(outlast_core STATIC ${core_sources})
target_include_directories(outlast_core PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/core/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(outlast_core PUBLIC m)

# Found by pattern, so that a new part is one file and one table row.
file(GLOB_RECURSE strategy_sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM strategy_sources ${core_sources})
set(weights ${CMAKE_CURRENT_SOURCE_DIR}/flagship/weights/outlast.safetensors)
set(embed ${PROJECT_SOURCE_DIR}/bot/cmake/EmbedWeights.cmake)
add_custom_command(OUTPUT shipped_weights.c
  COMMAND ${CMAKE_COMMAND} -DWEIGHTS=${weights} -DOUTPUT=shipped_weights.c -P ${embed}
  DEPENDS ${weights} ${embed}
  VERBATIM)
add_library(outlast_strategy STATIC ${strategy_sources} shipped_weights.c)
target_include_directories(outlast_strategy PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/kit/include>)
target_link_libraries(outlast_strategy PUBLIC outlast_core)

# The flagship's kernels need the vectoriser in every build type, and may compute both sides of a
# choice. On x86 the scalar set stays scalar: it is the reference that the vectors are held to.
set(kernel_options -O3 -fno-trapping-math)
set_property(SOURCE flagship/kernels/avx2.c flagship/kernels/scalar.c
  PROPERTY COMPILE_OPTIONS ${kernel_options})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_property(SOURCE flagship/kernels/scalar.c
    APPEND PROPERTY COMPILE_OPTIONS -fno-tree-vectorize -fno-tree-slp-vectorize)
endif()
