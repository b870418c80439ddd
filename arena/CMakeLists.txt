add_compile_definitions(_XOPEN_SOURCE=700 _DEFAULT_SOURCE _DARWIN_C_SOURCE
  OUTLAST_VERSION="${PROJECT_VERSION}")
find_package(Threads REQUIRED)

# Each folder uses only those before it.
foreach(folder system engine results recording viewer server run venues/simulator
    venues/tank_royale venues/classic training programs)
  add_subdirectory(${folder})
endforeach()
