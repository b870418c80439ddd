add_library(outlast_engine STATIC bullets.c driving.c engine.c radar.c scoring.c starts.c views.c)
target_link_libraries(outlast_engine PUBLIC outlast_core)
