# Finds libwebsockets and cJSON as PkgConfig::LWS and PkgConfig::CJSON, for this build and for
# users of the installed package.
option(OUTLAST_STATIC "Make bot directories that need neither libwebsockets nor cJSON" OFF)

find_package(PkgConfig REQUIRED)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
pkg_check_modules(LWS REQUIRED IMPORTED_TARGET libwebsockets)

# Its header includes theirs, which Homebrew keeps off the compiler's path.
if(APPLE)
  foreach(outlast_name openssl libuv libevent)
    pkg_check_modules(OUTLAST_${outlast_name} QUIET ${outlast_name})
    set_property(TARGET PkgConfig::LWS APPEND
      PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${OUTLAST_${outlast_name}_INCLUDE_DIRS})
  endforeach()
endif()

if(OUTLAST_STATIC)
  find_library(OUTLAST_ARCHIVE_websockets NAMES libwebsockets.a libwebsockets_static.a
    HINTS ${LWS_LIBDIR} REQUIRED)
  set(outlast_archives ${OUTLAST_ARCHIVE_websockets})
  # Its pkg-config file does not say which of these it was built with. Unused ones cost nothing.
  foreach(outlast_name ssl crypto z cap uv event)
    find_library(OUTLAST_ARCHIVE_${outlast_name} lib${outlast_name}.a HINTS ${LWS_LIBDIR})
    if(OUTLAST_ARCHIVE_${outlast_name})
      list(APPEND outlast_archives ${OUTLAST_ARCHIVE_${outlast_name}})
    endif()
  endforeach()
  if(WIN32)
    list(APPEND outlast_archives ws2_32 userenv psapi iphlpapi crypt32 dbghelp ole32 -static)
  elseif(APPLE)
    list(APPEND outlast_archives z)
  else()
    list(APPEND outlast_archives pthread ${CMAKE_DL_LIBS})
  endif()
  set_property(TARGET PkgConfig::LWS PROPERTY INTERFACE_LINK_LIBRARIES ${outlast_archives})

  find_library(OUTLAST_ARCHIVE_cjson libcjson.a HINTS ${CJSON_LIBDIR})
  if(OUTLAST_ARCHIVE_cjson)
    set_property(TARGET PkgConfig::CJSON PROPERTY INTERFACE_LINK_LIBRARIES ${OUTLAST_ARCHIVE_cjson})
    # Else its header declares every function as imported from a DLL.
    set_property(TARGET PkgConfig::CJSON PROPERTY INTERFACE_COMPILE_DEFINITIONS CJSON_HIDE_SYMBOLS)
  else()
    # Debian and Ubuntu have only the shared library.
    find_library(OUTLAST_BUNDLED_CJSON libcjson.so.1 HINTS ${CJSON_LIBDIR} REQUIRED)
    message(STATUS "There is no libcjson.a, so each bot directory gets a copy of libcjson.so.1")
  endif()
endif()
