// Makes a buffer's first content from its description.
#include "buffer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "report.h"

static bool allocate_content(Buffer *buffer) {
    buffer->count = 1;
    for (int i = 0; i < CLF_DIMENSIONS && buffer->shape[i]; i++) buffer->count *= buffer->shape[i];
    if (__builtin_mul_overflow(buffer->count, type_size(buffer->type), &buffer->size) ||
        !(buffer->content = calloc(1, buffer->size)))
        return complain("buffer '%s' is too large for this machine's memory", buffer->name);
    return true;
}

static bool read_content(Buffer *buffer, FILE *file, const char *path) {
    struct stat facts;
    if (fstat(fileno(file), &facts) != 0 || !S_ISREG(facts.st_mode))
        return complain("cannot read '%s': it is not a regular file", path);
    size_t file_size = (size_t)facts.st_size, value_size = type_size(buffer->type);
    if (file_size == 0 || file_size % value_size != 0)
        return complain("'%s' has %zu bytes, but buffer '%s' needs a positive multiple of %zu",
                        path, file_size, buffer->name, value_size);
    if (buffer->shape[0] == 0) buffer->shape[0] = file_size / value_size;
    if (!allocate_content(buffer)) return false;
    if (buffer->size != file_size)
        return complain("'%s' has %zu bytes, but buffer '%s' needs %zu", path, file_size,
                        buffer->name, buffer->size);
    return fread(buffer->content, buffer->size, 1, file) == 1 ||
           complain("cannot read all of '%s'", path);
}

static bool load_content(Buffer *buffer, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return complain("cannot read '%s': %s", path, strerror(errno));
    bool loaded = read_content(buffer, file, path);
    fclose(file);
    return loaded;
}

static bool reject_form(const char *description) {
    return complain("'%s' does not describe a buffer: write NAME:TYPE:SIZES, "
                    "NAME:TYPE:SIZES=VALUES or NAME:TYPE@FILE",
                    description);
}

bool parse_buffer(const char *description, Buffer *buffer) {
    size_t length = strcspn(description, ":");
    if (length == 0 || length >= sizeof buffer->name || !description[length])
        return reject_form(description);
    memcpy(buffer->name, description, length);

    const char *cursor = description + length + 1;
    length = strcspn(cursor, ":@");
    if (!find_type(cursor, length, &buffer->type))
        return complain(
            "'%.*s' is not an OpenCL scalar or vector type, such as uchar, int or float4",
            (int)length, cursor);
    cursor += length;
    if (*cursor == ':') {
        cursor++;
        if (!parse_sizes(&cursor, buffer->shape)) return reject_form(description);
    }
    if (*cursor == '@') return load_content(buffer, cursor + 1);
    if (buffer->shape[0] == 0 || (*cursor && *cursor != '=')) return reject_form(description);
    return allocate_content(buffer) &&
           (!*cursor || parse_values(cursor + 1, buffer->type, buffer->count, buffer->content));
}

void release_buffer(Buffer *buffer) {
    if (buffer->memory) clReleaseMemObject(buffer->memory);
    free(buffer->content);
}
