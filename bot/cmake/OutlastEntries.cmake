# What the two build steps of outlast_add_bot share. It sets the variables in capitals.
include(${SETTINGS})

set(max_name_length 30) # the protocol's

function(quote text out)
  string(REGEX REPLACE "([\\\\\"])" "\\\\\\1" text "${text}")
  set(${out} "\"${text}\"" PARENT_SCOPE)
endfunction()

# NAME-SUFFIX, or the suffix alone when that would be too long.
function(sibling_name suffix out)
  set(sibling "${name}-${suffix}")
  # string(LENGTH) counts bytes. In UTF-8, those from 80 to bf only continue a character.
  string(HEX "${sibling}" hex)
  string(REGEX MATCHALL ".." bytes "${hex}")
  list(FILTER bytes EXCLUDE REGEX "^[89ab]")
  list(LENGTH bytes length)
  if(length GREATER max_name_length)
    set(sibling "${suffix}")
  endif()
  set(${out} "${sibling}" PARENT_SCOPE)
endfunction()

# Sets `config` to the JSON file as the bot reads it, without the secret, and `name`.
function(read_config)
  if(NOT READER)
    message(FATAL_ERROR "The bot reads its own JSON file for the build, so a cross-build needs "
      "CMAKE_CROSSCOMPILING_EMULATOR, or OUTLAST_NATIVE_PROGRAM: the bot built for this machine")
  endif()
  # Its warnings and errors go straight to the user.
  execute_process(COMMAND ${READER} --config "${CONFIG}" --print-config
    OUTPUT_VARIABLE config RESULT_VARIABLE status ENCODING UTF-8 TIMEOUT 120)
  string(REGEX MATCH "{\n.*\n}" config "${config}") # its main() may print too
  if(NOT status EQUAL 0 OR config STREQUAL "")
    message(FATAL_ERROR "The bot could not read ${CONFIG} with --print-config (${status})")
  endif()
  string(JSON config REMOVE "${config}" teamMembers)
  string(JSON name GET "${config}" name)
  if(TWINS)
    string(JSON count ERROR_VARIABLE absent LENGTH "${config}" ownTeams)
    if(absent)
      string(JSON config SET "${config}" ownTeams "[]")
      set(count 0)
    endif()
    sibling_name(twins twins)
    quote("${twins}" twins)
    string(JSON config SET "${config}" ownTeams ${count} "${twins}")
  endif()
  set(config "${config}" PARENT_SCOPE)
  set(name "${name}" PARENT_SCOPE)
endfunction()

# Writes ROOT/FOLDER/FOLDER.json for a bot or team, and sets `folder`.
function(write_entry name json)
  # What some file system or shell would take amiss.
  string(REGEX REPLACE "[][/\\\\:*?\"<>|;%&^\n\t]|^[-. ]|[. ]$" "_" folder "${name}")
  quote("${name}" quoted)
  string(JSON json SET "${json}" name "${quoted}")
  file(WRITE "${ROOT}/${folder}/${folder}.json" "${json}\n")
  set_property(GLOBAL APPEND PROPERTY made "${folder}")
  set(folder "${folder}" PARENT_SCOPE)
endfunction()

function(write_twins member)
  quote("${member}" member)
  string(JSON team SET "${config}" teamMembers "[${member}, ${member}]")
  string(JSON team SET "${team}" gameTypes "[\"twinduel\"]")
  foreach(key brain set seed colors initialPosition ownTeams)
    string(JSON team REMOVE "${team}" ${key})
  endforeach()
  sibling_name(twins sibling)
  write_entry("${sibling}" "${team}")
endfunction()
