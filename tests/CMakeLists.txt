# Every test is found by a glob and named after its path; docs/testing.md describes the kinds.

function(clfront_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set(environment CLFRONT_BUILD=${PROJECT_BINARY_DIR} POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/pocl-cache)
  set_tests_properties(${name} PROPERTIES TIMEOUT 180 ENVIRONMENT "${environment}")
endfunction()

function(clfront_find result)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# Makes each C file in `folder` a cmocka program, linked to the remaining arguments.
function(clfront_add_cmocka_tests folder)
  clfront_find(sources ${folder}/*.c)
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${folder}_${name} ${source})
    target_link_libraries(${folder}_${name} PRIVATE ${ARGN} ${CMOCKA_LIBRARY})
    clfront_add_test(${folder}/${name} $<TARGET_FILE:${folder}_${name}>)
  endforeach()
endfunction()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

clfront_add_cmocka_tests(unit clfront_stages)

clfront_add_cmocka_tests(runtime clfront_runtime)
target_link_options(runtime_no_memory PRIVATE
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=strdup,--wrap=free)
clfront_add_test(runtime/header_is_cxx g++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only
                 -x c++ runtime/include/clfront_runtime.h)

clfront_find(cases programs/*.cpp kernels/*.clcpp kernels/*.cl traps/*.cpp traps/*.clcpp
             errors/*.cpp errors/*.clcpp errors/*.cl)
foreach(case IN LISTS cases)
  clfront_add_test(${case} ${Python3_EXECUTABLE} -m tests.harness.run_case tests/${case})
endforeach()

clfront_find(scripts command/test_*.py)
foreach(script IN LISTS scripts)
  clfront_add_test(${script} ${Python3_EXECUTABLE} -m unittest tests/${script})
endforeach()

foreach(tool time_kernel time_launch)
  add_executable(${tool} bench/${tool}.c)
  target_link_libraries(${tool} PRIVATE clfront_runtime clfront_translator)
endforeach()

# The benchmark's workloads are tested for their results, never for their speed.
clfront_find(workloads bench/workloads/*.clcpp)
foreach(workload IN LISTS workloads)
  clfront_add_test(${workload} ${Python3_EXECUTABLE} -m tests.bench.workload tests/${workload})
endforeach()
