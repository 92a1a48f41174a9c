// Converts a buffer's values to 8-bit pixels and writes them with libpng.
#include "picture.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "output.h"
#include "report.h"

enum { RGB_CHANNELS = 3, MAX_CHANNELS = 4 };

// An int or uint alone holds a whole pixel, as 0xRRGGBB.
static bool is_packed(const Buffer *buffer) {
    const Scalar *scalar = buffer->type.scalar;
    return scalar->kind != FLOATING && scalar->size == sizeof(cl_uint) && buffer->type.lanes == 1 &&
           buffer->shape[2] == 0;
}

static size_t channel_count(const Buffer *buffer) {
    if (is_packed(buffer)) return RGB_CHANNELS;
    return buffer->type.lanes * (buffer->shape[2] ? buffer->shape[2] : 1);
}

bool check_picture(const Buffer *buffer) {
    if (buffer->shape[1] == 0)
        return complain("buffer '%s' needs a size of the form WIDTHxHEIGHT to be saved as a PNG",
                        buffer->name);
    if (buffer->shape[0] > PNG_USER_WIDTH_MAX || buffer->shape[1] > PNG_USER_HEIGHT_MAX)
        return complain("buffer '%s' is too wide or too high for a PNG", buffer->name);
    const Scalar *scalar = buffer->type.scalar;
    bool holds_channels = scalar->kind == FLOATING || strcmp(scalar->name, "uchar") == 0;
    if (is_packed(buffer) || (holds_channels && channel_count(buffer) <= MAX_CHANNELS)) return true;
    return complain("buffer '%s' cannot be saved as a PNG: a pixel must be one int or uint "
                    "(0xRRGGBB), or one to four values of uchar, float or double",
                    buffer->name);
}

static png_byte channel_at(const Buffer *buffer, size_t index) {
    if (is_packed(buffer)) {
        cl_uint pixel = ((const cl_uint *)buffer->content)[index / RGB_CHANNELS];
        return (png_byte)(pixel >> CHAR_BIT * (RGB_CHANNELS - 1 - index % RGB_CHANNELS));
    }
    const Scalar *scalar = buffer->type.scalar;
    double value =
        scalar_value(scalar, (const char *)buffer->content + offset_of_lane(buffer->type, index));
    // fmax also turns NaN into 0.
    if (scalar->kind == FLOATING) value = round(fmin(fmax(value, 0), 1) * UCHAR_MAX);
    return (png_byte)value;
}

static bool write_pixels(png_image *image, const png_byte *pixels, const char *path) {
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(*image);
    char *encoded = allocate(size, 1);
    if (!encoded) return false;
    bool is_encoded = png_image_write_to_memory(image, encoded, &size, false, pixels, 0, NULL);
    bool written = is_encoded && write_output(path, encoded, size);
    if (!written)
        complain("cannot write '%s': %s", path, is_encoded ? strerror(errno) : image->message);
    free(encoded);
    return written;
}

bool write_picture(const Buffer *buffer, const char *path) {
    static const png_uint_32 formats[MAX_CHANNELS] = {PNG_FORMAT_GRAY, PNG_FORMAT_GA,
                                                      PNG_FORMAT_RGB, PNG_FORMAT_RGBA};
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)buffer->shape[0],
                       .height = (png_uint_32)buffer->shape[1],
                       .format = formats[channel_count(buffer) - 1]};
    size_t size = buffer->shape[0] * buffer->shape[1] * channel_count(buffer);
    png_byte *pixels = allocate(size, 1);
    if (!pixels) return false;
    for (size_t i = 0; i < size; i++) pixels[i] = channel_at(buffer, i);
    bool written = write_pixels(&image, pixels, path);
    free(pixels);
    return written;
}
