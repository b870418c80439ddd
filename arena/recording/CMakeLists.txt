pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
add_library(outlast_recording STATIC missed_start.c read.c write.c)
target_link_libraries(outlast_recording
  PUBLIC outlast_host outlast_results PRIVATE PkgConfig::ZLIB)
