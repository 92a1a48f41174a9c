file(GLOB library_sources CONFIGURE_DEPENDS library/*.c)
add_library(clfront_runtime STATIC ${library_sources})
target_include_directories(clfront_runtime PUBLIC include)
target_link_libraries(clfront_runtime PUBLIC OpenCL::OpenCL)

file(GLOB command_sources CONFIGURE_DEPENDS command/*.c)
add_executable(clfront-run ${command_sources})
target_link_libraries(clfront-run PRIVATE clfront_runtime clfront_translator PNG::PNG m)
