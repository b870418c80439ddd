add_library(outlast_net STATIC http.c hub.c listen.c)
target_link_libraries(outlast_net PUBLIC outlast_arena_common outlast_protocol PRIVATE PkgConfig::LWS)
