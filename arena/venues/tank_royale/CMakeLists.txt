add_library(outlast_tank_royale STATIC
  admission.c booting.c bot_directory.c brain_directory.c command.c field.c health.c jars.c joining.c
  tank_royale.c)
target_compile_definitions(outlast_tank_royale PRIVATE _GNU_SOURCE)
target_link_libraries(outlast_tank_royale PUBLIC outlast_host outlast_run)
