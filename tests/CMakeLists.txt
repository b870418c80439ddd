pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
add_compile_definitions(_XOPEN_SOURCE=700 _DEFAULT_SOURCE)
add_compile_options(-Wno-conversion)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# outlast_unit_test(NAME LIBRARY...) builds and registers test_NAME.c, run from its source folder.
function(outlast_unit_test name)
  add_executable(test_${name} test_${name}.c)
  target_link_libraries(test_${name} PRIVATE PkgConfig::CMOCKA ${ARGN})
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

# outlast_python_test(NAME PYTHON FILE [CLASS]...) registers the tests in a Python file.
function(outlast_python_test name python file)
  set(or_skip [[command -v "$0" >/dev/null && exec "$0" "$@" || echo "skipped: there is no $0"]])
  add_test(NAME ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND sh -c "${or_skip} && exit 77" ${python} ${PROJECT_SOURCE_DIR}/tests/harness/run.py
            ${file} ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT "OUTLAST_BUILD=${PROJECT_BINARY_DIR};ROBOCODE_JAR=${ROBOCODE_JAR}")
endfunction()

# outlast_skipped_tests(REASON NAME...) stands in for tests that cannot be built or run here.
function(outlast_skipped_tests reason)
  foreach(name ${ARGN})
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "skipped: ${reason}")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
  endforeach()
endfunction()

if(NOT OUTLAST_ARENA)
  outlast_skipped_tests("all that needs the arena, as OUTLAST_ARENA is off" arena)
endif()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
