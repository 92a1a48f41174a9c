# The host translates the kernels each time it starts, so editing the scene needs no rebuild.
add_executable(render renderer/host.c)
target_compile_definitions(render PRIVATE
                           RENDERER_KERNELS="${CMAKE_CURRENT_SOURCE_DIR}/renderer/kernels.clcpp")
target_link_libraries(render PRIVATE clfront_runtime clfront_translator PNG::PNG)
