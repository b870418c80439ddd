add_library(outlast_report STATIC links.c page.c picture.c report.c rumble_page.c standings.c table.c)
target_link_libraries(outlast_report PUBLIC outlast_recording outlast_viewer)

add_executable(outlast-report main.c)
target_compile_definitions(outlast-report PRIVATE OUTLAST_VERSION="${PROJECT_VERSION}")
target_link_libraries(outlast-report PRIVATE outlast_report)
