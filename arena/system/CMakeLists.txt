add_library(outlast_system STATIC arguments.c flags.c game_types.c help.c memory.c output.c paths.c)
target_link_libraries(outlast_system PUBLIC outlast_client outlast_protocol)

add_library(outlast_net STATIC http.c hub.c listen.c)
target_link_libraries(outlast_net PUBLIC outlast_system PRIVATE PkgConfig::LWS)

add_library(outlast_processes STATIC confinement.c logs.c machine.c processes.c snapshot.c sockets.c)
target_compile_definitions(outlast_processes PRIVATE _GNU_SOURCE)
target_link_libraries(outlast_processes PUBLIC outlast_system outlast_client outlast_net Threads::Threads)
