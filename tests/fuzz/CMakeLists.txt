add_library(fuzz_targets STATIC config.c games.c messages.c invariants.c)
target_link_libraries(fuzz_targets PUBLIC outlast_client outlast_strategy)

outlast_unit_test(properties fuzz_targets)

# tests/fuzz/run builds these, with clang.
foreach(target config games messages)
  add_executable(fuzz_${target} EXCLUDE_FROM_ALL entry.c)
  target_compile_definitions(fuzz_${target} PRIVATE TARGET=fuzz_${target})
  target_link_libraries(fuzz_${target} PRIVATE fuzz_targets)
  target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
endforeach()
