# Writes OUTPUT, a C file with a checksum of the FILES: the source and the weights of our brains.
foreach(file ${FILES})
  file(SHA256 ${file} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 checksum "${hashes}")
string(SUBSTRING ${checksum} 0 16 checksum)
file(WRITE ${OUTPUT} "const char OL_STRATEGY_CHECKSUM[] = \"${checksum}\";\n")
