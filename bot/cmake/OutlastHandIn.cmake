# The build step of TARGET_hand_in. In the archive, NAME/ has a launcher for each kind of system,
# and a folder with a program for each system.
cmake_minimum_required(VERSION 3.19)

include(${CMAKE_CURRENT_LIST_DIR}/OutlastEntries.cmake)

set(readable OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
set(runnable ${readable} OWNER_EXECUTE GROUP_EXECUTE WORLD_EXECUTE)

# Each adds a system's folder to STAGE/systems.
function(add_own_program)
  set(program "${STAGE}/systems/${SYSTEM}/bot${SUFFIX}")
  file(REMOVE_RECURSE "${STAGE}/systems/${SYSTEM}")
  configure_file("${PROGRAM}" "${program}" COPYONLY)
  if(STRIP)
    execute_process(COMMAND "${STRIP}" "${program}" COMMAND_ERROR_IS_FATAL ANY)
  endif()
  if(LIBRARY)
    configure_file("${LIBRARY}" "${STAGE}/systems/${SYSTEM}/" COPYONLY)
  endif()
endfunction()

function(add_programs_of archive)
  file(REMOVE_RECURSE "${STAGE}/other")
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${STAGE}/other")
  file(GLOB programs "${STAGE}/other/*/*-*/bot" "${STAGE}/other/*/Windows/bot.exe")
  if(NOT programs)
    message(FATAL_ERROR "${archive} is not a hand-in: it has no NAME/SYSTEM/bot")
  endif()
  foreach(program IN LISTS programs)
    get_filename_component(home "${program}" DIRECTORY)
    get_filename_component(system "${home}" NAME)
    file(REMOVE_RECURSE "${STAGE}/systems/${system}")
    file(RENAME "${home}" "${STAGE}/systems/${system}")
  endforeach()
endfunction()

if(NOT STATIC)
  message(FATAL_ERROR "A hand-in must bring its libraries: configure with -DOUTLAST_STATIC=ON")
endif()
read_config()
file(REMOVE_RECURSE "${STAGE}")
file(MAKE_DIRECTORY "${STAGE}/systems")
foreach(archive IN LISTS JOIN)
  add_programs_of("${archive}")
endforeach()
add_own_program()

set(ROOT "${STAGE}/draft")
write_entry("${name}" "${config}")
if(TWINS)
  write_twins("${folder}")
endif()
file(GLOB systems RELATIVE "${STAGE}/systems" "${STAGE}/systems/*")
configure_file(${CMAKE_CURRENT_LIST_DIR}/launcher "${STAGE}/systems/${folder}" COPYONLY)
configure_file(${CMAKE_CURRENT_LIST_DIR}/launcher.cmd "${ROOT}/${folder}/${folder}.cmd"
  @ONLY NEWLINE_STYLE CRLF)

# The modes must suit whoever unpacks it, whatever our umask is.
file(COPY "${ROOT}/" DESTINATION "${STAGE}/final"
  FILE_PERMISSIONS ${readable} DIRECTORY_PERMISSIONS ${runnable})
file(COPY "${STAGE}/systems/" DESTINATION "${STAGE}/final/${folder}"
  FILE_PERMISSIONS ${runnable} DIRECTORY_PERMISSIONS ${runnable})

get_property(made GLOBAL PROPERTY made)
execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf "${ARCHIVES}/${folder}.zip" --format=zip -- ${made}
  WORKING_DIRECTORY "${STAGE}/final" COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE "${STAGE}")
list(JOIN systems ", " systems)
message("Made ${ARCHIVES}/${folder}.zip, for ${systems}")
