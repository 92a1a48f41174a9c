// Chooses an image's format by its buffer's type, and a sampler's settings by their names.
#include "image.h"

#include <string.h>

static const size_t origin[CLF_DIMENSIONS];

static bool choose_format(const Buffer *buffer, cl_image_format *format) {
    static const cl_channel_order orders[] = {[1] = CL_R, [2] = CL_RG, [4] = CL_RGBA};
    static const struct {
        const char *scalar;
        cl_channel_type channel;
    } channels[] = {{"uchar", CL_UNORM_INT8},
                    {"float", CL_FLOAT},
                    {"int", CL_SIGNED_INT32},
                    {"uint", CL_UNSIGNED_INT32}};
    *format = (cl_image_format){0};
    if (buffer->type.lanes < COUNT_OF(orders))
        format->image_channel_order = orders[buffer->type.lanes];
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        if (strcmp(channels[i].scalar, buffer->type.scalar->name) == 0)
            format->image_channel_data_type = channels[i].channel;
    return (format->image_channel_order && format->image_channel_data_type) ||
           complain("buffer '%s' cannot be an image: its type must be uchar, float, int or uint, "
                    "with one, two or four lanes",
                    buffer->name);
}

static bool choose_shape(const Buffer *buffer, const char *type, cl_image_desc *shape) {
    static const struct {
        const char *type;
        cl_mem_object_type kind;
    } kinds[CLF_DIMENSIONS] = {{"image1d_t", CL_MEM_OBJECT_IMAGE1D},
                               {"image2d_t", CL_MEM_OBJECT_IMAGE2D},
                               {"image3d_t", CL_MEM_OBJECT_IMAGE3D}};
    size_t last = buffer->shape[2] ? 2 : buffer->shape[1] ? 1 : 0;
    *shape = (cl_image_desc){.image_type = kinds[last].kind,
                             .image_width = buffer->shape[0],
                             .image_height = buffer->shape[1],
                             .image_depth = buffer->shape[2]};
    return strcmp(type, kinds[last].type) == 0 ||
           complain("the size of buffer '%s' makes it an %s, not an %s", buffer->name,
                    kinds[last].type, type);
}

Status create_image(const clf_program *program, const char *type, Image *image) {
    cl_image_format format;
    cl_image_desc shape;
    if (!choose_format(image->buffer, &format) || !choose_shape(image->buffer, type, &shape))
        return STATUS_USAGE;
    cl_int status;
    clf_error error;
    image->memory = clCreateImage(clf_program_context(program), CL_MEM_READ_WRITE, &format, &shape,
                                  NULL, &status);
    return clf_check(status, "clCreateImage", &error) ? STATUS_OK : report_error(&error);
}

static void find_region(const Image *image, size_t region[CLF_DIMENSIONS]) {
    for (int i = 0; i < CLF_DIMENSIONS; i++)
        region[i] = image->buffer->shape[i] ? image->buffer->shape[i] : 1;
}

bool load_image(const clf_program *program, const Image *image, clf_error *error) {
    size_t region[CLF_DIMENSIONS];
    find_region(image, region);
    return clf_check(clEnqueueCopyBufferToImage(clf_program_queue(program), image->buffer->memory,
                                                image->memory, 0, origin, region, 0, NULL, NULL),
                     "clEnqueueCopyBufferToImage", error);
}

bool store_image(const clf_program *program, const Image *image, clf_error *error) {
    if (!image->is_written) return true;
    size_t region[CLF_DIMENSIONS];
    find_region(image, region);
    return clf_check(clEnqueueCopyImageToBuffer(clf_program_queue(program), image->memory,
                                                image->buffer->memory, origin, region, 0, 0, NULL,
                                                NULL),
                     "clEnqueueCopyImageToBuffer", error);
}

enum { FILTER, ADDRESSING, IS_NORMALIZED, ASPECT_COUNT };

static bool apply_setting(const char *word, size_t length, cl_uint aspects[ASPECT_COUNT]) {
    static const struct {
        const char *name;
        int aspect;
        cl_uint value;
    } settings[] = {{"nearest", FILTER, CL_FILTER_NEAREST},
                    {"linear", FILTER, CL_FILTER_LINEAR},
                    {"clamp_to_edge", ADDRESSING, CL_ADDRESS_CLAMP_TO_EDGE},
                    {"clamp", ADDRESSING, CL_ADDRESS_CLAMP},
                    {"repeat", ADDRESSING, CL_ADDRESS_REPEAT},
                    {"mirrored_repeat", ADDRESSING, CL_ADDRESS_MIRRORED_REPEAT},
                    {"normalized", IS_NORMALIZED, CL_TRUE}};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (!spells(settings[i].name, word, length)) continue;
        aspects[settings[i].aspect] = settings[i].value;
        return true;
    }
    return complain("'%.*s' is not a sampler's setting: they are nearest, linear, clamp_to_edge, "
                    "clamp, repeat, mirrored_repeat and normalized",
                    (int)length, word);
}

Status create_sampler(const clf_program *program, const char *settings, cl_sampler *sampler) {
    cl_uint aspects[ASPECT_COUNT] = {
        [FILTER] = CL_FILTER_NEAREST, [ADDRESSING] = CL_ADDRESS_CLAMP_TO_EDGE};
    do {
        size_t length = strcspn(settings, ",");
        if (!apply_setting(settings, length, aspects)) return STATUS_USAGE;
        settings += length;
    } while (*settings++);
    cl_int status;
    clf_error error;
    *sampler = clCreateSampler(clf_program_context(program), aspects[IS_NORMALIZED],
                               aspects[ADDRESSING], aspects[FILTER], &status);
    return clf_check(status, "clCreateSampler", &error) ? STATUS_OK : report_error(&error);
}
