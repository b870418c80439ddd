set(data_dir ${CMAKE_INSTALL_DATADIR}/outlast)
file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/outlast)

file(GLOB client_sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM client_sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
add_library(outlast_client STATIC ${client_sources})
target_include_directories(outlast_client PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(outlast_client PRIVATE
  OUTLAST_VERSION="${PROJECT_VERSION}" OUTLAST_DATA_FROM_BIN="${data_from_bin}"
  $<$<NOT:$<PLATFORM_ID:Windows>>:_XOPEN_SOURCE=700 _DEFAULT_SOURCE _DARWIN_C_SOURCE>)
target_compile_options(outlast_client INTERFACE -ffp-contract=off) # so that any brain replays
target_link_libraries(outlast_client PUBLIC outlast_protocol PRIVATE PkgConfig::LWS)

add_executable(outlast main.c)
target_link_libraries(outlast PRIVATE outlast_client outlast_strategy)

include(cmake/OutlastAddBot.cmake)
if(NOT outlast_is_top_level)
  # Where an installation has it.
  configure_file(${PROJECT_SOURCE_DIR}/strategy/brains/catalogue.h include/outlast/catalogue.h
    COPYONLY)
  target_include_directories(outlast_client INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/include)
  return() # the parent wants the libraries, and neither our bot directories nor our packages
endif()

# A cross-build without an emulator builds the bot for this machine too, to read bot.json.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR AND NOT OUTLAST_NATIVE_PROGRAM)
  set(native ${CMAKE_CURRENT_BINARY_DIR}/native)
  set(natively ${CMAKE_COMMAND} -E env --unset=CC --unset=CFLAGS --unset=LDFLAGS
    --unset=PKG_CONFIG_LIBDIR --unset=PKG_CONFIG_SYSROOT_DIR --unset=CMAKE_TOOLCHAIN_FILE
    ${CMAKE_COMMAND})
  add_custom_target(outlast_native
    COMMAND ${natively} -S ${PROJECT_SOURCE_DIR} -B ${native} -DOUTLAST_ARENA=OFF
    COMMAND ${natively} --build ${native} --target outlast
    VERBATIM)
  add_dependencies(outlast outlast_native)
  set(OUTLAST_NATIVE_PROGRAM ${native}/outlast)
endif()

set(catalogue ${PROJECT_SOURCE_DIR}/strategy/brains/catalogue.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${catalogue})
file(READ ${catalogue} source)
string(REGEX MATCHALL "&OL_[A-Z0-9_]+" brains "${source}")
string(REPLACE "&OL_" "" brains "${brains}")
string(TOLOWER "${brains}" brains)

outlast_add_bot(outlast CONFIG ${PROJECT_SOURCE_DIR}/bot.json BRAINS ${brains} TWINS)
add_custom_command(TARGET outlast_bots POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E copy_if_different outlast_checked.json ${PROJECT_BINARY_DIR}/bot.json)

include(cmake/Install.cmake)
