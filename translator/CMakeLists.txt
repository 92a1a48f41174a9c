find_package(Threads REQUIRED)

# The device library is embedded, so that the translator needs no files beside it.
set(library_root ${PROJECT_SOURCE_DIR}/kernels)
set(library_source ${CMAKE_CURRENT_BINARY_DIR}/library.c)
set(library_list ${CMAKE_CURRENT_BINARY_DIR}/library_files.txt) # changes when a file is removed
file(GLOB_RECURSE library_files CONFIGURE_DEPENDS ${library_root}/*)
file(GENERATE OUTPUT ${library_list} CONTENT "${library_files}")
add_custom_command(
  OUTPUT ${library_source}
  COMMAND ${CMAKE_COMMAND} -DROOT=${library_root} -DOUTPUT=${library_source}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_library.cmake
  DEPENDS embed_library.cmake ${library_files} ${library_list}
  COMMENT "Embedding the device library"
  VERBATIM)

file(GLOB_RECURSE stage_sources CONFIGURE_DEPENDS
     base/*.c lex/*.c parse/*.c sema/*.c ir/*.c lower/*.c passes/*.c emit/*.c)

add_library(clfront_translator STATIC ${stage_sources} ${library_source}
            options.c pipeline.c request.c translate.c)
set_target_properties(clfront_translator PROPERTIES OUTPUT_NAME clfront)
target_compile_definitions(clfront_translator PRIVATE CLFRONT_VERSION="${PROJECT_VERSION}")
target_include_directories(clfront_translator PRIVATE . PUBLIC include)
target_link_libraries(clfront_translator PRIVATE Threads::Threads m)

add_executable(clfront command/depfile.c command/main.c command/output.c)
target_link_libraries(clfront PRIVATE clfront_translator)
