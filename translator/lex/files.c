// The search for headers, and reading from disk.
#include "lex/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/diagnostics.h"
#include "base/names.h"
#include "lex/library.h"

#define LIBRARY_ROOT "<clfront>/"

enum { STREAM_FIRST_CAPACITY = 64 << 10, ERROR_TEXT_SIZE = 128 };

static File *new_file(Files *files, const char *path, const char *bytes, size_t size) {
    File *file = ARENA_NEW(&files->context->arena, File);
    *file = (File){.path = path, .bytes = bytes, .size = size, .original = file};
    return file;
}

static void **path_slot(Files *files, const char *path) {
    return map_slot(&files->context->arena, &files->by_path, name_of(files->context, path) + 1);
}

Files files_create(Context *context, const LexOptions *options, PathList *dependencies) {
    Files files = {.context = context, .options = options, .dependencies = dependencies};
    VEC_EACH (i, options->memory_headers) {
        const Input *header = &options->memory_headers.items[i];
        File *file = new_file(&files, header->name, header->text, header->length);
        *path_slot(&files, header->name) = file;
    }
    return files;
}

File *files_from_text(Files *files, const char *name, const char *text, bool is_library) {
    size_t length = strlen(text);
    char *padded = arena_alloc(&files->context->arena, length + SOURCE_PADDING);
    memcpy(padded, text, length + 1);
    File *file = new_file(files, name, padded, length);
    file->is_library = is_library;
    return file;
}

// ---- Disk ----

static _Noreturn void report_unreadable(Files *files, const char *path, int error, Pos pos) {
    char reason[ERROR_TEXT_SIZE] = "";
    (void)strerror_r(error, reason, sizeof reason);
    diag_bad_request(files->context, pos, "cannot read '%s': %s", path, reason);
}

// Reads to the end, or to just past the limit on size. Returns 0 or an errno value; it must not
// unwind, as the caller has a descriptor to close.
static int read_all(Arena *arena, int descriptor, size_t expected_size, Text *content) {
    jmp_buf *outer = arena->unwind;
    jmp_buf out_of_memory;
    if (setjmp(out_of_memory)) {
        arena->unwind = outer;
        return ENOMEM;
    }
    arena->unwind = &out_of_memory;
    text_reserve(content, expected_size + 1 + SOURCE_PADDING);
    ssize_t count;
    do {
        text_reserve(content, 1 + SOURCE_PADDING);
        size_t room = content->capacity - content->length - SOURCE_PADDING;
        count = read(descriptor, content->bytes + content->length, room);
        if (count > 0) content->length += (size_t)count;
    } while (count > 0 ? content->length <= MAX_SOURCE_BYTES : count < 0 && errno == EINTR);
    arena->unwind = outer;
    return count < 0 ? errno : 0;
}

// Reads `path`, or standard input if there is none.
static File *read_file(Files *files, const char *path, size_t expected_size, Pos pos) {
    const char *name = path ? path : "<stdin>";
    Text content = {.arena = &files->context->arena};
    if (expected_size <= MAX_SOURCE_BYTES) {
        int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
        if (descriptor < 0) report_unreadable(files, name, errno, pos);
        int error = read_all(content.arena, descriptor, expected_size, &content);
        if (path) close(descriptor);
        if (error) report_unreadable(files, name, error, pos);
    }
    if (expected_size > MAX_SOURCE_BYTES || content.length > MAX_SOURCE_BYTES)
        diag_fatal(files->context, pos, "'%s' is larger than the limit of %d MiB", name,
                   MAX_SOURCE_MEBIBYTES);
    return new_file(files, name, content.bytes, content.length);
}

static File *load_from_disk(Files *files, const char *path, const struct stat *status, Pos pos) {
    Arena *arena = &files->context->arena;
    bool is_regular = S_ISREG(status->st_mode);
    File *file =
        read_file(files, path, is_regular ? (size_t)status->st_size : STREAM_FIRST_CAPACITY, pos);
    file->is_on_disk = true;
    uint64_t identity = hash_combine(hash_combine(0, status->st_dev), status->st_ino);
    void **original = map_slot(arena, &files->by_identity, identity);
    if (!*original) {
        *original = file;
        if (is_regular) VEC_PUSH(arena, *files->dependencies, path);
    }
    file->original = *original;
    *path_slot(files, path) = file;
    return file;
}

File *files_open_input(Files *files, const Input *input) {
    if (input->text) return new_file(files, input->name, input->text, input->length);
    if (strcmp(input->name, "-") == 0) return read_file(files, NULL, STREAM_FIRST_CAPACITY, 0);
    File *known = *path_slot(files, input->name);
    if (known) return known;
    struct stat status;
    if (stat(input->name, &status) != 0) report_unreadable(files, input->name, errno, 0);
    return load_from_disk(files, input->name, &status, 0);
}

// A directory, device or pipe is no header; reading the last two might never end.
static File *find_at_path(Files *files, const char *path, Pos pos) {
    File *known = *path_slot(files, path);
    if (known) return known;
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return NULL;
    return load_from_disk(files, path, &status, pos);
}

// ---- Search ----

File *files_find_in_library(Files *files, const char *path) {
    const LibraryFile *entry = clf_library_files;
    while (entry->path && strcmp(entry->path, path) != 0) entry++;
    if (!entry->path) return NULL;
    Arena *arena = &files->context->arena;
    void **slot = map_slot(arena, &files->in_library, pointer_key(entry));
    if (!*slot) {
        const char *name = arena_printf(arena, LIBRARY_ROOT "%s", path);
        File *file = new_file(files, name, (const char *)entry->text, entry->length);
        file->is_library = true;
        *slot = file;
    }
    return *slot;
}

static const char *join_path(Files *files, const char *directory, size_t length, const char *name) {
    Text path = {.arena = &files->context->arena};
    text_add_bytes(&path, directory, length);
    if (length && directory[length - 1] != '/') text_add_char(&path, '/');
    text_add(&path, name);
    return path.bytes;
}

// The length of `path` up to and with its last slash before `end`.
static size_t directory_length(const char *path, size_t end) {
    while (end && path[end - 1] != '/') end--;
    return end;
}

// The path of `name` beside `includer`. Where no file system will resolve "..", this does.
static const char *sibling_path(Files *files, const File *includer, const char *name) {
    const char *path = includer->path + (includer->is_library ? strlen(LIBRARY_ROOT) : 0);
    size_t length = directory_length(path, strlen(path));
    for (; !includer->is_on_disk && length && strncmp(name, "../", 3) == 0; name += 3)
        length = directory_length(path, length - 1);
    return join_path(files, path, length, name);
}

static File *find_standard_header(Files *files, const char *name) {
    return files_find_in_library(files, join_path(files, "include", strlen("include"), name));
}

static File *find_in_directories(Files *files, HeaderName header, uint32_t first) {
    const PathList *directories = &files->options->include_directories;
    for (uint32_t i = first; i < directories->count; i++) {
        const char *directory = directories->items[i];
        File *file = find_at_path(
            files, join_path(files, directory, strlen(directory), header.text), header.pos);
        if (!file) continue;
        file->next_directory = i + 1;
        return file;
    }
    return find_standard_header(files, header.text);
}

File *files_find_header(Files *files, HeaderName header, const File *includer) {
    if (includer && includer->is_library) { // no header of the user's may stand in for its own
        File *file = NULL;
        if (header.is_quoted)
            file = files_find_in_library(files, sibling_path(files, includer, header.text));
        return file ? file : find_standard_header(files, header.text);
    }
    if (header.is_next && includer)
        return find_in_directories(files, header, includer->next_directory);
    if (header.text[0] == '/') return find_at_path(files, header.text, header.pos);
    File *file = *path_slot(files, header.text);
    if (file && !file->is_on_disk) return file;
    if (header.is_quoted) {
        const char *path = includer ? sibling_path(files, includer, header.text) : header.text;
        file = find_at_path(files, path, header.pos);
        if (file) return file;
    }
    return find_in_directories(files, header, 0);
}

// ---- Missing headers ----

static bool list_has(Files *files, const char *list, const char *prefix, const char *name,
                     size_t length) {
    return strstr(list,
                  arena_printf(&files->context->arena, " %s%.*s ", prefix, (int)length, name));
}

// The lists name C's headers as C++ spells them.
static bool lists_header(Files *files, const char *headers, const char *name) {
    size_t stem = strcspn(name, ". ");
    if (strcmp(name + stem, ".h") == 0) return list_has(files, headers, "c", name, stem);
    return !name[stem] && list_has(files, headers, "", name, stem);
}

// What to do without a standard header that the library lacks, or NULL for any other name.
static const char *advice_for(Files *files, const char *name) {
    static const struct {
        const char *headers;
        const char *advice;
    } advice[] = {
        {" string charconv regex ", "use <string_view>, or a char array with <cstring>"},
        {" sstream strstream streambuf ", "use snprintf from <cstdio>"},
        {" deque forward_list list stack valarray ", "use <vector>"},
        {" queue ", "use <vector>, with push_heap and pop_heap from <algorithm> for priorities"},
        {" map set unordered_map unordered_set ",
         "use a sorted <vector>, with lower_bound from <algorithm>"},
        {" bitset ", "use an integer, or an <array> of them"},
        {" any ", "use <variant>"},
        {" typeindex ", "use hash_code() from <typeinfo>"},
        {" cerrno csetjmp csignal exception stdexcept system_error ",
         "return an <optional>, or trap with assert from <cassert>"},
        {" condition_variable execution future mutex shared_mutex thread ",
         "work-items are the threads, and share data through <atomic>"},
        {" filesystem fstream ", "read files on the host, and pass their contents in a buffer"},
        {" chrono ctime ", "measure time on the host, and pass it as a kernel argument"},
        {" cstdarg ", "use a variadic template"},
        {" ccomplex ctgmath ", "use <complex> and <cmath>"},
        {" memory_resource scoped_allocator ", "use placement new from <new>"},
        {" cfenv ciso646 clocale codecvt cstdalign cuchar cwchar cwctype locale "
         "ratio ",
         "keep the code that needs it on the host"}};
    for (size_t i = 0; i < COUNT_OF(advice); i++)
        if (lists_header(files, advice[i].headers, name)) return advice[i].advice;
    return NULL;
}

void files_report_missing(Files *files, HeaderName header, const File *includer) {
    Context *context = files->context;
    const char *advice = advice_for(files, header.text);
    if (advice)
        diag_fatal(context, header.pos, "the device library lacks the standard header <%s>; %s",
                   header.text, advice);
    diag_error(context, header.pos, "header '%s' not found", header.text);
    HeaderName quoted = {.text = header.text, .pos = header.pos, .is_quoted = true};
    if (!header.is_quoted && !header.is_next && files_find_header(files, quoted, includer))
        diag_note(context, header.pos, "it lies beside this file; write \"%s\" in quotes",
                  header.text);
    diag_abandon(context);
}
