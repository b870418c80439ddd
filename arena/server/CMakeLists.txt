add_library(outlast_hosted STATIC hosted.c)
target_link_libraries(outlast_hosted PUBLIC outlast_system outlast_engine outlast_host)

add_library(outlast_server STATIC clients.c game.c lobby.c)
target_link_libraries(outlast_server PUBLIC outlast_client outlast_hosted outlast_net)
