# Run as a script at every build: writes OUTPUT from build_info.cpp.in, if anything in it has changed.

set(COMMIT unknown)
set(DIRTY false)
find_package(Git QUIET)
# A source archive unpacked inside some other repository must not take that one's commit.
if(GIT_FOUND AND EXISTS "${SOURCE}/.git")
  execute_process(COMMAND ${GIT_EXECUTABLE} rev-parse --verify --quiet HEAD
    WORKING_DIRECTORY "${SOURCE}" OUTPUT_VARIABLE head OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  execute_process(COMMAND ${GIT_EXECUTABLE} --no-optional-locks status --porcelain --untracked-files=no
    WORKING_DIRECTORY "${SOURCE}" OUTPUT_VARIABLE changes ERROR_QUIET)
  if(head)
    set(COMMIT ${head})
  endif()
  if(changes)
    set(DIRTY true)
  endif()
endif()

# Flags that hold a path could name a user.
string(REGEX REPLACE "(-isystem +)?[^ ]*/[^ ]*" "" FLAGS "${FLAGS}")
string(REGEX REPLACE " +" " " FLAGS "${FLAGS}")
string(STRIP "${FLAGS}" FLAGS)

set(fingerprint "${COMPILER} ${FLAGS}")
foreach(folder kernels analysis experiments harness)
  file(GLOB_RECURSE sources "${SOURCE}/${folder}/*.[ch]pp" "${SOURCE}/${folder}/*.inl"
    "${SOURCE}/${folder}/*.cu" "${SOURCE}/${folder}/library.txt")
  foreach(source IN LISTS sources)
    file(SHA1 "${source}" hash)
    string(APPEND fingerprint ${hash})
  endforeach()
endforeach()
string(SHA1 ID "${fingerprint}")
string(SUBSTRING ${ID} 0 12 ID)

configure_file("${SOURCE}/harness/run/build_info.cpp.in" "${OUTPUT}" @ONLY ESCAPE_QUOTES)
