# tests/run installs the Python environment. Without it, these tests are not run.
set(python ${PROJECT_SOURCE_DIR}/build-python/bin/python)
if(NOT OUTLAST_ARENA OR NOT EXISTS ${python})
  return()
endif()

function(training_test name module)
  add_test(NAME ${name} COMMAND ${python} -m unittest ${module}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "OUTLAST_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/arena/python")
endfunction()

training_test(train_battles test_train.Battles)
training_test(train_errors test_train.Errors)
training_test(train_pipeline test_train.Pipeline)
training_test(fit test_fit)
training_test(tune test_tune)
training_test(cluster test_cluster)
