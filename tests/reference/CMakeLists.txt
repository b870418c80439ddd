if(NOT OUTLAST_ARENA)
  outlast_skipped_tests("the arena is not built" reference)
  return()
endif()

add_executable(parameter_page parameter_page.c)
target_link_libraries(parameter_page PRIVATE outlast_strategy)

set(print ${CMAKE_CURRENT_SOURCE_DIR}/print ${PROJECT_BINARY_DIR})
set(page ${PROJECT_SOURCE_DIR}/docs/reference.md)
add_custom_target(update_reference COMMAND ${print} > ${page} VERBATIM
  DEPENDS parameter_page outlast-battle outlast-report outlast-server outlast-sim outlast-train)
add_test(NAME reference COMMAND sh -c [["$0" "$1" | diff "$2" -]] ${print} ${page})
