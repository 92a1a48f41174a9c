// Quoting for Make, as GCC does it.
#include "depfile.h"

#include <string.h>

bool depfile_add_name(FILE *stream, const char *name) {
    size_t backslashes = 0;
    for (const char *at = name; *at; at++) {
        // Backslashes are literal, except in a run before a character that one escapes.
        if (strchr(" \t#:", *at))
            for (size_t i = 0; i <= backslashes; i++) fputc('\\', stream);
        if (*at == '$') fputc('$', stream);
        fputc(*at, stream);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
    return !strpbrk(name, "\r\n");
}

bool depfile_add_prerequisites(FILE *stream, const clf_result *result, bool adds_phony_targets) {
    const char *path;
    fputc(':', stream);
    for (size_t i = 0; (path = clf_result_dependency(result, i)); i++) {
        fputs(i ? " \\\n " : " ", stream);
        if (!depfile_add_name(stream, path)) return false;
    }
    fputc('\n', stream);
    for (size_t i = 1; adds_phony_targets && (path = clf_result_dependency(result, i)); i++) {
        depfile_add_name(stream, path);
        fputs(":\n", stream);
    }
    return true;
}
