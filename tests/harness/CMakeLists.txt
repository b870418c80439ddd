if(UNIX)
  add_library(test_shell STATIC shell.c)
  target_link_libraries(test_shell PUBLIC PkgConfig::CMOCKA)
  target_compile_definitions(test_shell PUBLIC
    BUILD_DIR="${PROJECT_BINARY_DIR}" SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()
