# Writes the C file that lex/library.h declares.
#   cmake -DROOT=kernels -DOUTPUT=library.c -P embed_library.cmake
file(GLOB_RECURSE paths RELATIVE "${ROOT}" "${ROOT}/*")
list(FILTER paths EXCLUDE REGEX "(^|/)\\.|~$|\\.md$")
list(SORT paths)

set(arrays "")
set(entries "")
set(index 0)
foreach(path IN LISTS paths)
  file(READ "${ROOT}/${path}" hex HEX)
  string(LENGTH "${hex}" digit_count)
  math(EXPR length "${digit_count} / 2")
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(REPLACE "0x0a," "0x0a,\n" bytes "${bytes}")
  string(APPEND arrays
         "static const unsigned char text_${index}[${length} + SOURCE_PADDING] = {\n${bytes}0};\n")
  string(APPEND entries "    {\"${path}\", text_${index}, ${length}},\n")
  math(EXPR index "${index} + 1")
endforeach()

file(WRITE "${OUTPUT}"
     "// Generated from kernels/ by embed_library.cmake.\n"
     "#include \"base/source.h\"\n#include \"lex/library.h\"\n\n${arrays}\n"
     "const LibraryFile clf_library_files[] = {\n${entries}    {0}};\n")
