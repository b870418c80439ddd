file(GLOB host_sources CONFIGURE_DEPENDS *.c)
add_library(outlast_host STATIC ${host_sources})
target_link_libraries(outlast_host PUBLIC outlast_protocol)
