foreach(suite kernels perception footing resting)
  outlast_unit_test(${suite} outlast_strategy)
endforeach()

if(TARGET outlast_simulator)
  outlast_unit_test(flagship_play outlast_simulator outlast_training)
  add_test(NAME vectors_decide_alike COMMAND outlast-profile --rounds 1 --bots 3 --timeout 3)
endif()
