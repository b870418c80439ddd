# outlast_add_bot(TARGET CONFIG FILE [BRAINS NAME...] [TWINS])
#
# Adds the target TARGET_bots, which lays out the executable TARGET under bots/ in the build
# directory, as the official booter wants it. The directory takes its name from the JSON file.
# With BRAINS, whose first is the default, every other brain gets a directory too. TWINS adds a
# team of two.
function(outlast_add_bot target)
  cmake_parse_arguments(PARSE_ARGV 1 arg TWINS CONFIG BRAINS)
  if(NOT arg_CONFIG)
    message(FATAL_ERROR "outlast_add_bot needs CONFIG FILE")
  endif()
  get_filename_component(config ${arg_CONFIG} ABSOLUTE)
  string(REPLACE ";" "," brains "${arg_BRAINS}")
  set(library "")
  if(OUTLAST_STATIC AND NOT OUTLAST_ARCHIVE_cjson)
    set(library ${OUTLAST_BUNDLED_CJSON})
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON)
  endif()
  add_custom_target(${target}_bots ALL
    COMMAND ${CMAKE_COMMAND} -DCONFIG=${config} -DPROGRAM=$<TARGET_FILE:${target}>
      -DSUFFIX=${CMAKE_EXECUTABLE_SUFFIX} -DLIBRARY=${library} -DBRAINS=${brains}
      -DTWINS=${arg_TWINS} -DROOT=${PROJECT_BINARY_DIR}/bots
      -DMANIFEST=${CMAKE_CURRENT_BINARY_DIR}/${target}_bots.txt
      -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/OutlastLayOut.cmake
    COMMENT "Laying out ${target} in bots/"
    VERBATIM)
  add_dependencies(${target}_bots ${target})
endfunction()
