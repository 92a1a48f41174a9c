// Images and samplers for kernels that take them. An image stands in for a buffer during a launch.
#ifndef CLF_COMMAND_IMAGE_H
#define CLF_COMMAND_IMAGE_H

#include "buffer.h"
#include "report.h"

typedef struct Image {
    cl_mem memory; // owned
    const Buffer *buffer;
    bool is_written; // by the kernel
} Image;

// `type` is the parameter's, such as "image2d_t".
Status create_image(const clf_program *program, const char *type, Image *image);

// These queue a copy from the buffer to the image, and back if the kernel writes it.
bool load_image(const clf_program *program, const Image *image, clf_error *error);
bool store_image(const clf_program *program, const Image *image, clf_error *error);

// Reads settings such as "linear,repeat,normalized".
Status create_sampler(const clf_program *program, const char *settings, cl_sampler *sampler);

#endif
