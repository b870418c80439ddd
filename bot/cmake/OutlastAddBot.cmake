set(OUTLAST_NATIVE_PROGRAM "" CACHE FILEPATH
  "In a cross-build without an emulator: the same bot built for this machine, to read its JSON file")
set(OUTLAST_JOIN "" CACHE STRING "Archives made on other systems, whose programs join the hand-in")

# outlast_add_bot(TARGET CONFIG FILE [BRAINS NAME...] [TWINS])
#
# Adds the target TARGET_bots, which lays out the executable TARGET under bots/ in the build
# directory, as the official booter wants it. The directory takes its name from the JSON file.
# Each of BRAINS but the one that plays there gets a directory too. TWINS adds a team of two.
# The target TARGET_hand_in makes NAME.zip, of the bot and its twins alone.
function(outlast_add_bot target)
  cmake_parse_arguments(PARSE_ARGV 1 arg TWINS CONFIG BRAINS)
  if(NOT arg_CONFIG)
    message(FATAL_ERROR "outlast_add_bot needs CONFIG FILE")
  endif()
  set(reader $<TARGET_FILE:${target}>)
  if(CMAKE_CROSSCOMPILING AND OUTLAST_NATIVE_PROGRAM)
    set(reader ${OUTLAST_NATIVE_PROGRAM})
  elseif(CMAKE_CROSSCOMPILING AND CMAKE_CROSSCOMPILING_EMULATOR)
    list(PREPEND reader ${CMAKE_CROSSCOMPILING_EMULATOR})
  elseif(CMAKE_CROSSCOMPILING)
    set(reader "")
  endif()
  set(library "")
  if(OUTLAST_STATIC AND NOT OUTLAST_ARCHIVE_cjson)
    set(library ${OUTLAST_BUNDLED_CJSON})
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON)
  endif()
  # As the launchers name it.
  set(system ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  if(WIN32)
    set(system Windows)
  endif()
  get_filename_component(config ${arg_CONFIG} ABSOLUTE)

  # A file, since a command line would split the lists.
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${target})
  file(GENERATE OUTPUT ${stem}_bots-$<CONFIG>.cmake CONTENT "
    set(CONFIG [=[${config}]=])
    set(CHECKED_CONFIG [=[${stem}_checked.json]=])
    set(PROGRAM [=[$<TARGET_FILE:${target}>]=])
    set(READER [=[${reader}]=])
    set(SUFFIX [=[${CMAKE_EXECUTABLE_SUFFIX}]=])
    set(LIBRARY [=[${library}]=])
    set(BRAINS [=[${arg_BRAINS}]=])
    set(TWINS ${arg_TWINS})
    set(ROOT [=[${PROJECT_BINARY_DIR}/bots]=])
    set(MANIFEST [=[${stem}_bots.txt]=])
    set(STATIC ${OUTLAST_STATIC})
    set(SYSTEM ${system})
    set(STRIP [=[$<$<NOT:$<PLATFORM_ID:Darwin>>:${CMAKE_STRIP}>]=])
    set(STAGE [=[${stem}_hand_in.stage]=])
    set(ARCHIVES [=[${PROJECT_BINARY_DIR}]=])
    set(JOIN [=[${OUTLAST_JOIN}]=])
  ")
  set(run ${CMAKE_COMMAND} -DSETTINGS=${stem}_bots-$<CONFIG>.cmake -P)
  add_custom_target(${target}_bots ALL
    COMMAND ${run} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/OutlastLayOut.cmake
    COMMENT "Laying out ${target} in bots/"
    VERBATIM)
  add_custom_target(${target}_hand_in
    COMMAND ${run} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/OutlastHandIn.cmake
    VERBATIM)
  add_dependencies(${target}_bots ${target})
  add_dependencies(${target}_hand_in ${target})
endfunction()
