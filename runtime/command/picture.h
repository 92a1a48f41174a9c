// Buffers as PNG files.
#ifndef CLF_COMMAND_PICTURE_H
#define CLF_COMMAND_PICTURE_H

#include "buffer.h"

// Complains unless the buffer's type and shape make a picture.
bool check_picture(const Buffer *buffer);

bool write_picture(const Buffer *buffer, const char *path);

#endif
