add_executable(outlast-report main.c markup.c page.c picture.c story.c)
target_compile_definitions(outlast-report PRIVATE OUTLAST_VERSION="${PROJECT_VERSION}")
target_link_libraries(outlast-report PRIVATE outlast_recording)
