file(GLOB_RECURSE stage_sources CONFIGURE_DEPENDS
     base/*.c lex/*.c parse/*.c sema/*.c ir/*.c lower/*.c passes/*.c emit/*.c)

add_library(clfront_translator STATIC ${stage_sources})
set_target_properties(clfront_translator PROPERTIES OUTPUT_NAME clfront)
target_include_directories(clfront_translator PRIVATE . PUBLIC include)
target_link_libraries(clfront_translator PRIVATE m)
