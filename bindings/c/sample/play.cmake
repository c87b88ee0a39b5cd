# Builds the sample, and plays it: cmake -P sample/play.cmake
get_filename_component(source "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
set(build "${source}/build")
execute_process(COMMAND "${CMAKE_COMMAND}" -S "${source}" -B "${build}" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${build}" --target crypt COMMAND_ERROR_IS_FATAL ANY)
find_program(crypt crypt PATHS "${build}" "${build}/Debug" NO_DEFAULT_PATH REQUIRED)
execute_process(COMMAND "${crypt}" COMMAND_ERROR_IS_FATAL ANY)
