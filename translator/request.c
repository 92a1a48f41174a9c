// Building a request. Nothing is checked here, so that every failure arrives in the result.
#include "request.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/source.h"

clf_request *clf_request_create(void) {
    clf_request *request = calloc(1, sizeof *request);
    if (request) request->end = &request->first;
    return request;
}

void clf_request_destroy(clf_request *request) {
    if (!request) return;
    for (RequestItem *item = request->first, *next; item; item = next) {
        next = item->next;
        free(item);
    }
    free(request);
}

static void add_item(clf_request *request, ItemKind kind, const char *word, const char *text,
                     size_t length) {
    if (!request) return;
    size_t word_size = strlen(word) + 1;
    RequestItem *item = length < SIZE_MAX / 2
                            ? calloc(1, sizeof *item + word_size + length + SOURCE_PADDING)
                            : NULL;
    if (!item) {
        request->lacks_memory = true;
        return;
    }
    item->kind = kind;
    memcpy(item->word, word, word_size);
    if (text) item->text = memcpy(item->word + word_size, text, length);
    item->length = length;
    *request->end = item;
    request->end = &item->next;
}

void clf_request_add_option(clf_request *request, const char *word) {
    add_item(request, ITEM_OPTION, word, NULL, 0);
}

void clf_request_add_file(clf_request *request, const char *path) {
    add_item(request, ITEM_INPUT, path, NULL, 0);
}

void clf_request_add_source(clf_request *request, const char *name, const char *text,
                            size_t length) {
    add_item(request, ITEM_INPUT, name, length ? text : "", length);
}

void clf_request_add_header(clf_request *request, const char *name, const char *text,
                            size_t length) {
    add_item(request, ITEM_HEADER, name, length ? text : "", length);
}
