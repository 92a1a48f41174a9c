file(GLOB library_sources CONFIGURE_DEPENDS library/*.c)
add_library(clfront_runtime STATIC ${library_sources})
target_include_directories(clfront_runtime PUBLIC include)
target_link_libraries(clfront_runtime PUBLIC OpenCL::OpenCL)

file(GLOB command_sources CONFIGURE_DEPENDS command/*.c)
# Both commands write their files whole or not at all, with the same code.
set(clfront_command ${PROJECT_SOURCE_DIR}/translator/command)
add_executable(clfront-run ${command_sources} ${clfront_command}/output.c)
target_include_directories(clfront-run PRIVATE ${clfront_command})
target_link_libraries(clfront-run PRIVATE clfront_runtime clfront_translator PNG::PNG m)
