find_program(PYTHON3 python3 REQUIRED)
add_test(NAME structure COMMAND ${PYTHON3} ${CMAKE_CURRENT_SOURCE_DIR}/test_structure.py)
