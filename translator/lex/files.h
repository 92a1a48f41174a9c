// Finds and loads source files: from disk, from memory and from the device library.
#ifndef CLF_LEX_FILES_H
#define CLF_LEX_FILES_H

#include "base/source.h"
#include "lex/lex.h"

// In all, counting a file again each time that it is read.
enum { MAX_SOURCE_MEBIBYTES = 256, MAX_SOURCE_BYTES = MAX_SOURCE_MEBIBYTES << 20 };

typedef struct File {
    const char *path;
    const char *bytes; // as stored, and padded
    size_t size;
    SourceFile *source;      // NULL until first read
    struct File *original;   // the first File that led to the same file on disk; perhaps this one
    uint32_t next_directory; // where #include_next goes on
    Name guard;              // while this macro is defined, the file is empty
    bool is_once;            // of the original: it has had `#pragma once`
    bool is_library;
    bool is_on_disk;
} File;

typedef struct Files {
    Context *context;
    const LexOptions *options;
    PathList *dependencies;
    Map by_path;     // the interned path, of files on disk and in memory
    Map by_identity; // device and inode
    Map in_library;  // the address of the LibraryFile
} Files;

typedef struct HeaderName {
    const char *text;
    Pos pos;
    bool is_quoted;
    bool is_next; // for #include_next
} HeaderName;

Files files_create(Context *context, const LexOptions *options, PathList *dependencies);

// An input that cannot be read ends the translation.
File *files_open_input(Files *files, const Input *input);

// A file for text that the translator composed.
File *files_from_text(Files *files, const char *name, const char *text, bool is_library);

// These two return NULL where there is no such file. Without an includer, a quoted name is first
// looked for in the working directory.
File *files_find_header(Files *files, HeaderName header, const File *includer);
File *files_find_in_library(Files *files, const char *path);

_Noreturn void files_report_missing(Files *files, HeaderName header, const File *includer);

// The file's text, ready for the scanner. Text in an encoding that cannot be read ends the
// translation.
SourceFile *file_source(Context *context, File *file, Pos included_at);

#endif
