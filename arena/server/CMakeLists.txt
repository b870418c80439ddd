add_library(outlast_hosted STATIC hosted.c)
target_link_libraries(outlast_hosted PUBLIC outlast_arena_common outlast_engine outlast_host)

add_executable(outlast-server clients.c game.c lobby.c main.c)
target_compile_definitions(outlast-server PRIVATE OUTLAST_VERSION="${PROJECT_VERSION}")
target_link_libraries(outlast-server PRIVATE outlast_client outlast_hosted outlast_net)
