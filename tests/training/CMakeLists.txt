if(NOT OUTLAST_ARENA)
  return()
endif()

# tests/run installs it.
set(python ${PROJECT_SOURCE_DIR}/build-python/bin/python)

outlast_python_test(train_battles ${python} test_train.py Battles)
outlast_python_test(train_errors ${python} test_train.py Errors)
outlast_python_test(train_pipeline ${python} test_train.py Pipeline)
outlast_python_test(train_trust ${python} test_trust.py)
outlast_python_test(fit ${python} test_fit.py)
outlast_python_test(tune ${python} test_tune.py)
outlast_python_test(cluster ${python} test_cluster.py)
