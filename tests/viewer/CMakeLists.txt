if(NOT OUTLAST_ARENA)
  return()
endif()

outlast_unit_test(hub outlast_net)
