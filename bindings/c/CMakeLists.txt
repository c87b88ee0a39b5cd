# Gives the target uai::uai. In a game's project: add_subdirectory(path/to/this/folder uai).
#
# It takes the library that lies beside this file, as in a release's archive, and otherwise builds one with Go.
cmake_minimum_required(VERSION 3.21)
project(uai LANGUAGES C)

if(WIN32)
  set(uai_file uai.dll)
else()
  set(uai_file libuai${CMAKE_SHARED_LIBRARY_SUFFIX})
endif()

add_library(uai SHARED IMPORTED GLOBAL)
add_library(uai::uai ALIAS uai)

if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${uai_file}")
  set(uai_folder "${CMAKE_CURRENT_SOURCE_DIR}")
else()
  set(uai_folder "${CMAKE_CURRENT_BINARY_DIR}/library")
  find_program(UAI_GO go REQUIRED)
  if(WIN32)
    set(uai_also "${uai_folder}/uai.lib")
    set(uai_linker "-Wl,--out-implib,${uai_also}")
  elseif(APPLE)
    set(uai_linker "-Wl,-install_name,@rpath/${uai_file}")
  else()
    set(uai_linker "-Wl,-soname,${uai_file}")
  endif()
  # Go knows what is out of date, so this runs on every build.
  add_custom_target(uai_library
    COMMAND "${CMAKE_COMMAND}" -E env CGO_ENABLED=1
      "${UAI_GO}" build -buildmode=c-shared -trimpath "-ldflags=-s -w -extldflags \"'${uai_linker}'\""
      -o "${uai_folder}/${uai_file}" .
    BYPRODUCTS "${uai_folder}/${uai_file}" ${uai_also}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    VERBATIM)
  add_dependencies(uai uai_library)
endif()

set_target_properties(uai PROPERTIES
  IMPORTED_LOCATION "${uai_folder}/${uai_file}"
  IMPORTED_IMPLIB "${uai_folder}/uai.lib"
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}")

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

function(uai_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE uai::uai)
  if(WIN32)
    add_custom_command(TARGET ${name} POST_BUILD
      COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${uai_folder}/${uai_file}" "$<TARGET_FILE_DIR:${name}>")
  else()
    target_link_libraries(${name} PRIVATE m)
  endif()
endfunction()

set(CMAKE_C_STANDARD 99)
uai_program(crypt sample/crypt.c)
target_compile_definitions(crypt PRIVATE "CRYPT_AI=\"${CMAKE_CURRENT_SOURCE_DIR}/sample/ai.yaml\"")

option(UAI_TESTS "Build the conformance player and the tests" OFF)
if(UAI_TESTS)
  enable_language(CXX)
  find_package(Threads REQUIRED)
  set(CMAKE_CXX_STANDARD 11)
  uai_program(player test/player.c)
  uai_program(frames test/frames.c)
  uai_program(traps test/traps.cpp)
  target_link_libraries(traps PRIVATE Threads::Threads)
  if(UNIX)
    add_executable(plugin test/plugin.c)
    target_include_directories(plugin PRIVATE .)
    target_link_libraries(plugin PRIVATE ${CMAKE_DL_LIBS})
  endif()
endif()
