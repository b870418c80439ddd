pkg_check_modules(ARCHIVE REQUIRED IMPORTED_TARGET libarchive)

add_library(outlast_tank_royale STATIC
  admission.c booting.c bot_directory.c command.c diagnosis.c field.c health.c jars.c joining.c
  project.c seat.c submissions.c tank_royale.c unzip.c)
target_compile_definitions(outlast_tank_royale PRIVATE _GNU_SOURCE)
target_link_libraries(outlast_tank_royale PUBLIC outlast_host outlast_run PRIVATE PkgConfig::ARCHIVE)
