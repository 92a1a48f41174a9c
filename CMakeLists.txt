cmake_minimum_required(VERSION 3.16)
project(clfront VERSION 0.1.0 LANGUAGES C)

# As part of another project, clfront leaves the build type alone and adds no examples or tests.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)

if(is_top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

option(CLFRONT_WERROR "Treat compiler warnings as errors" OFF)
add_compile_definitions(_POSIX_C_SOURCE=200809L)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wformat=2 -Wundef -Wvla $<$<BOOL:${CLFRONT_WERROR}>:-Werror>)

add_subdirectory(translator)

find_package(OpenCL)
find_package(PNG)
if(NOT OpenCL_FOUND OR NOT PNG_FOUND)
  message(WARNING "Building the translator alone: clfront-run needs OpenCL and libpng "
                  "(on Debian and Ubuntu: ocl-icd-opencl-dev libpng-dev)")
  return()
endif()
add_subdirectory(runtime)

if(NOT is_top_level)
  return()
endif()
add_subdirectory(examples)

find_library(CMOCKA_LIBRARY cmocka)
find_package(Python3 COMPONENTS Interpreter)
if(NOT CMOCKA_LIBRARY OR NOT Python3_FOUND)
  message(STATUS "Leaving out the tests, which need cmocka and Python; scripts/test installs them")
  return()
endif()
enable_testing()
add_subdirectory(tests)
