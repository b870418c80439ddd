include(CMakePackageConfigHelpers)

install(TARGETS outlast)
install(FILES ${PROJECT_BINARY_DIR}/bot.json DESTINATION ${data_dir})
install(DIRECTORY ${PROJECT_BINARY_DIR}/bots example DESTINATION ${data_dir} USE_SOURCE_PERMISSIONS)
configure_file(outlast.1.in outlast.1 @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/outlast.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# Every header here is a promise to later releases: add to them with care.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/strategy/core/include/
  ${PROJECT_SOURCE_DIR}/strategy/kit/include/ include/ TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/strategy/brains/catalogue.h
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/outlast)

foreach(library core strategy protocol client)
  set_property(TARGET outlast_${library} PROPERTY EXPORT_NAME ${library})
  install(TARGETS outlast_${library} EXPORT OutlastTargets)
endforeach()
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Outlast)
install(EXPORT OutlastTargets NAMESPACE Outlast:: DESTINATION ${package_dir})
write_basic_package_version_file(OutlastConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/OutlastConfigVersion.cmake cmake/OutlastConfig.cmake
  cmake/OutlastDependencies.cmake cmake/OutlastAddBot.cmake cmake/OutlastLayOut.cmake
  cmake/OutlastEntries.cmake cmake/OutlastHandIn.cmake cmake/launcher cmake/launcher.cmd
  DESTINATION ${package_dir})

file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(outlast.pc.in outlast.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/outlast.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(OUTLAST_ARENA)
  include(${CMAKE_CURRENT_LIST_DIR}/InstallArena.cmake)
endif()

set(CPACK_PACKAGE_NAME outlast)
set(CPACK_PACKAGE_CONTACT "The Outlast contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Melee bot for Robocode Tank Royale")
set(CPACK_PACKAGE_DESCRIPTION "The bot, a bot root for the official GUI and booter,
tools that fight, rank and show battles between any bots,
and C libraries for writing a bot of one's own.")
set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR TGZ)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(OUTLAST_ARENA)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS bubblewrap) # it confines other people's bots
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, pkg-config, libwebsockets-dev, libcjson-dev, zlib1g-dev, \
default-jdk-headless, robocode")
include(CPack)
