add_compile_definitions(_XOPEN_SOURCE=700 _DEFAULT_SOURCE)

# One folder per job, each with its own targets.
file(GLOB jobs CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(job ${jobs})
  get_filename_component(folder ${job} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
