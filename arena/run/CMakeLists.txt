file(GLOB_RECURSE strategy CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/strategy/*.[ch] ${PROJECT_SOURCE_DIR}/strategy/*.safetensors)
add_custom_command(OUTPUT strategy_checksum.c DEPENDS ${strategy} checksum.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=strategy_checksum.c "-DFILES=${strategy}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/checksum.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(outlast_run STATIC ${sources} strategy_checksum.c)
target_link_libraries(outlast_run PUBLIC
  outlast_engine outlast_processes outlast_recording outlast_strategy outlast_watch)
