add_library(outlast_viewer STATIC breakdown.c html.c replay.c summary.c)
target_link_libraries(outlast_viewer PUBLIC outlast_host outlast_results)

function(embed name)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/web/ OUTPUT_VARIABLE files)
  add_custom_command(OUTPUT ${output} DEPENDS ${files} embed.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DOUTPUT=${output} "-DFILES=${files}"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
  target_sources(outlast_viewer PRIVATE ${output})
endfunction()

embed(OL_WEB_STYLE page.css player.css)
embed(OL_WEB_PLAYER player.html)
embed(OL_WEB_TABLE_SCRIPT tables.js)
# They share one scope, and each uses only those before it.
embed(OL_WEB_PLAYER_SCRIPT
  battle.js playback.js elements.js tanks.js arena.js timeline.js standings.js details.js
  controls.js drawing.js run.js live.js main.js)

add_library(outlast_report STATIC
  final_standings.c html_table.c links.c page.c picture.c report.c rumble_page.c)
target_link_libraries(outlast_report PUBLIC outlast_recording outlast_viewer)

add_library(outlast_watch STATIC broadcast.c watch.c)
target_link_libraries(outlast_watch PUBLIC outlast_net outlast_processes outlast_viewer)
