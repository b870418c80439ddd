outlast_python_test(structure python3 test_structure.py)
