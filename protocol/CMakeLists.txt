file(GLOB protocol_sources CONFIGURE_DEPENDS *.c)
add_library(outlast_protocol STATIC ${protocol_sources})
target_link_libraries(outlast_protocol PUBLIC outlast_core PkgConfig::CJSON)

if(OUTLAST_ARENA)
  add_subdirectory(host)
endif()
