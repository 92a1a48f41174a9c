// From a file's bytes to the text that the scanner expects ([lex.phases] 1).
#include "base/diagnostics.h"
#include "lex/files.h"

static bool starts_with(const char *bytes, const char *mark, size_t length) {
    return memcmp(bytes, mark, length) == 0;
}

// Goes by the byte order mark, or by the zero bytes beside the first ASCII characters.
static const char *wide_encoding(const char *bytes, size_t size) {
    if (size >= 4 &&
        (starts_with(bytes, "\xFF\xFE\0\0", 4) || starts_with(bytes, "\0\0\xFE\xFF", 4)))
        return "UTF-32";
    if (starts_with(bytes, "\xFF\xFE", 2) || starts_with(bytes, "\xFE\xFF", 2)) return "UTF-16";
    bool alternates = !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3];
    return size >= 4 && alternates ? "UTF-16" : NULL;
}

// Turns CR LF and a lone CR into LF, which keeps every line and column.
static const char *unify_line_ends(Arena *arena, const char *bytes, size_t *length) {
    if (!memchr(bytes, '\r', *length)) return bytes;
    char *text = arena_alloc(arena, *length + SOURCE_PADDING);
    size_t kept = 0;
    for (size_t i = 0; i < *length; i++) {
        if (bytes[i] != '\r')
            text[kept++] = bytes[i];
        else if (bytes[i + 1] != '\n')
            text[kept++] = '\n';
    }
    *length = kept;
    return text;
}

static void refuse_zero_bytes(Context *context, SourceFile *source, Pos included_at) {
    size_t clean_length = strlen(source->text);
    if (clean_length == source->length) return;
    Pos first = source_add_inclusion(context, source, included_at);
    diag_fatal(context, first + (Pos)clean_length,
               "the file holds a NUL byte, so it is not source text");
}

SourceFile *file_source(Context *context, File *file, Pos included_at) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (file->source) return file->source;
    const char *encoding = wide_encoding(file->bytes, file->size);
    if (encoding) {
        static const char no_text[SOURCE_PADDING];
        SourceFile *empty = source_file_new(context, file->path, no_text, 0);
        diag_fatal(context, source_add_inclusion(context, empty, included_at),
                   "the file is encoded in %s; save it as UTF-8", encoding);
    }
    size_t skipped = starts_with(file->bytes, byte_order_mark, strlen(byte_order_mark))
                         ? strlen(byte_order_mark)
                         : 0;
    size_t length = file->size - skipped;
    const char *text = unify_line_ends(&context->arena, file->bytes + skipped, &length);
    file->source = source_file_new(context, file->path, text, (uint32_t)length);
    file->source->is_library = file->is_library;
    refuse_zero_bytes(context, file->source, included_at);
    return file->source;
}
