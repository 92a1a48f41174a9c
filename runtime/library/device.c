// Numbers the devices of all platforms.
#include <stdlib.h>

#include "error.h"

#include <CL/cl_ext.h>

static bool describe(cl_platform_id platform, cl_device_id id, clf_device *device,
                     clf_error *error) {
    *device = (clf_device){.id = id};
    return clf_check(clGetDeviceInfo(id, CL_DEVICE_TYPE, sizeof device->type, &device->type, NULL),
                     "clGetDeviceInfo", error) &&
           clf_check(clGetDeviceInfo(id, CL_DEVICE_NAME, sizeof device->name, device->name, NULL),
                     "clGetDeviceInfo", error) &&
           clf_check(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof device->platform_name,
                                       device->platform_name, NULL),
                     "clGetPlatformInfo", error);
}

static bool find_in_platform(cl_platform_id platform, cl_uint index, clf_device *device,
                             clf_error *error) {
    cl_device_id *ids = calloc(index + 1, sizeof *ids);
    if (!ids) return clf_fail_no_memory(error);
    bool found = clf_check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, index + 1, ids, NULL),
                           "clGetDeviceIDs", error) &&
                 describe(platform, ids[index], device, error);
    free(ids);
    return found;
}

static bool fail_no_device(clf_error *error) {
    return clf_fail(error, CLF_ERROR_NO_DEVICE,
                    "no OpenCL device was found. Install your GPU vendor's OpenCL driver, or PoCL "
                    "to run on the CPU (on Debian and Ubuntu: sudo apt install pocl-opencl-icd)");
}

static bool find_in_platforms(const cl_platform_id *platforms, cl_uint platform_count, size_t index,
                              clf_device *device, clf_error *error) {
    size_t passed = 0;
    for (cl_uint i = 0; i < platform_count; i++) {
        // A driver whose hardware is absent must not hide the platforms after it.
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 0, NULL, &count) != CL_SUCCESS)
            continue;
        if (index - passed < count)
            return find_in_platform(platforms[i], (cl_uint)(index - passed), device, error);
        passed += count;
    }
    if (passed == 0) return fail_no_device(error);
    return clf_fail(error, CLF_ERROR_USAGE, "there is no device %zu: the last is device %zu", index,
                    passed - 1);
}

bool clf_device_find(size_t index, clf_device *device, clf_error *error) {
    cl_uint count = 0;
    cl_int status = clGetPlatformIDs(0, NULL, &count);
    if (status != CL_PLATFORM_NOT_FOUND_KHR && !clf_check(status, "clGetPlatformIDs", error))
        return false;
    if (count == 0) return fail_no_device(error);

    cl_platform_id *platforms = calloc(count, sizeof *platforms);
    if (!platforms) return clf_fail_no_memory(error);
    bool found = clf_check(clGetPlatformIDs(count, platforms, NULL), "clGetPlatformIDs", error) &&
                 find_in_platforms(platforms, count, index, device, error);
    free(platforms);
    return found;
}
