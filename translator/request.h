// What a clf_request holds: its words and inputs, in order and not yet interpreted.
#ifndef CLF_REQUEST_H
#define CLF_REQUEST_H

#include <stdbool.h>

#include "clfront.h"

typedef enum ItemKind { ITEM_OPTION, ITEM_INPUT, ITEM_HEADER } ItemKind;

typedef struct RequestItem {
    struct RequestItem *next;
    ItemKind kind;
    const char *text; // padded for the scanner; NULL for an option or a file on disk
    size_t length;
    char word[]; // an option, or the name of an input or header
} RequestItem;

struct clf_request {
    RequestItem *first;
    RequestItem **end;
    bool lacks_memory;
};

#endif
