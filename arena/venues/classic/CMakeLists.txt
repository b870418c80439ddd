# Pinning a battle to a core, and ending it with its parent, are Linux's.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

set(ROBOCODE_JAR /usr/share/java/robocode.jar CACHE FILEPATH "Classic Robocode's API")
set(ROBOCODE_SAMPLES /usr/share/games/robocode/robots/sample CACHE PATH "Its sample robots")

add_library(outlast_classic STATIC
  brain_process.c java_process.c match.c message.c record_builder.c robocode.c robots.c snapshot.c)
target_compile_definitions(outlast_classic PRIVATE _GNU_SOURCE
  OL_ROBOCODE_JAR="${ROBOCODE_JAR}" OL_ROBOCODE_SAMPLES="${ROBOCODE_SAMPLES}")
target_link_libraries(outlast_classic PUBLIC outlast_host outlast_run)

# Only classic battles need Java, so the jar is built only on request.
file(GLOB java_sources CONFIGURE_DEPENDS java/outlast/*.java)
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
set(jar ${PROJECT_BINARY_DIR}/outlast-classic.jar)
add_custom_command(OUTPUT ${jar}
  COMMAND ${CMAKE_COMMAND} -E remove_directory ${classes}
  COMMAND javac --release 11 -cp ${ROBOCODE_JAR} -d ${classes} ${java_sources}
  COMMAND jar cf ${jar} -C ${classes} . -C java outlast/Adapter.properties
  DEPENDS ${java_sources} java/outlast/Adapter.properties
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Building the adapter for classic Robocode"
  VERBATIM)
add_custom_target(outlast_classic_jar DEPENDS ${jar})
