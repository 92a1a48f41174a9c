// The device library: the files under kernels/, which the build embeds (embed_library.cmake).
#ifndef CLF_LEX_LIBRARY_H
#define CLF_LEX_LIBRARY_H

#include <stddef.h>

typedef struct LibraryFile {
    const char *path;          // relative to kernels/
    const unsigned char *text; // followed by SOURCE_PADDING zero bytes
    size_t length;
} LibraryFile;

// Ends with an entry that has no path.
extern const LibraryFile clf_library_files[];

#endif
