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

add_library(clfront_stages STATIC ${stage_sources} ${library_source}
            options.c pipeline.c request.c translate.c)
target_compile_definitions(clfront_stages PRIVATE CLFRONT_VERSION="${PROJECT_VERSION}")
target_include_directories(clfront_stages PUBLIC . include)
target_link_libraries(clfront_stages PUBLIC Threads::Threads m)

# Programs link to the stages merged into one object that exports only clf_ names, so that internal
# names such as type_size cannot collide with theirs.
set(merged ${CMAKE_CURRENT_BINARY_DIR}/clfront.o)
add_custom_command(
  OUTPUT ${merged}
  COMMAND ${CMAKE_LINKER} -r --whole-archive $<TARGET_FILE:clfront_stages> -o ${merged}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=clf_* ${merged}
  DEPENDS clfront_stages
  COMMENT "Hiding the translator's internal names"
  VERBATIM)
add_library(clfront_translator STATIC ${merged})
set_target_properties(clfront_translator PROPERTIES OUTPUT_NAME clfront LINKER_LANGUAGE C)
target_include_directories(clfront_translator INTERFACE include)
target_link_libraries(clfront_translator INTERFACE Threads::Threads m)

add_executable(clfront command/depfile.c command/main.c command/output.c)
target_link_libraries(clfront PRIVATE clfront_translator)
