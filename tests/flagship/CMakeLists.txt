foreach(suite kernels waves shadows physics_check resting queued_ticks learning
    movement_log radar gun value features pursuit team)
  outlast_unit_test(${suite} outlast_strategy)
endforeach()
target_link_libraries(test_kernels PRIVATE outlast_protocol)
outlast_unit_test(migration outlast_strategy outlast_client)
target_compile_definitions(test_migration PRIVATE
  OLD_WEIGHTS="${CMAKE_CURRENT_SOURCE_DIR}/data/outlast-2.safetensors")

if(TARGET outlast_simulator)
  add_library(flagship_games STATIC games.c opponents.c)
  target_link_libraries(flagship_games PUBLIC outlast_simulator PkgConfig::CMOCKA)
  outlast_unit_test(strength flagship_games outlast_training)
  outlast_unit_test(arenas flagship_games)
  outlast_unit_test(twins flagship_games)
  outlast_unit_test(tricks flagship_games)
  outlast_unit_test(shield flagship_games)

  outlast_unit_test(flagship_play flagship_games outlast_training)
  add_test(NAME vectors_decide_alike COMMAND outlast-profile --rounds 1 --bots 3 --timeout 3)
endif()
