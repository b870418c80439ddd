# tests/benchmark/run uses it. Timings are no part of the tests.
if(OUTLAST_ARENA AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_executable(client_benchmark benchmark.c)
  target_link_libraries(client_benchmark PRIVATE client_peer)
endif()
