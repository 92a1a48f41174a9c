// The built-in names of OpenCL C 1.2, in the order of its specification.
#include "sema/builtins/table.h"

// clang-format off
#define ROUNDED(name) name " " name "_rte " name "_rtz " name "_rtp " name "_rtn"

#define COMBINING(name) name "_add " name "_min " name "_max"

#define READ_AT(image, width) \
    "T4(" image ",int" width ");" \
    "T4(" image ",sampler_t,int" width ");" \
    "T4(" image ",sampler_t,float" width ");"
#define IMAGE_READS \
    READ_AT("image1d_t", "") READ_AT("image1d_array_t", "2") "T4(image1d_buffer_t,int);" \
    READ_AT("image2d_t", "2") READ_AT("image2d_array_t", "4") READ_AT("image3d_t", "4")

#define WRITE_AT(image, width) "void(write_only " image ",int" width ",T4);"
#define IMAGE_WRITES \
    WRITE_AT("image1d_t", "") WRITE_AT("image1d_array_t", "2") WRITE_AT("image1d_buffer_t", "") \
    WRITE_AT("image2d_t", "2") WRITE_AT("image2d_array_t", "4") WRITE_AT("image3d_t", "4")

#define QUERY(result, image) result "(" image ");" result "(write_only " image ");"

const FunctionRow builtin_functions[] = {
    // 6.12.1 Work-item functions
    {"get_work_dim", "uint();", OVER_NOTHING, SCALAR, GNU_NONE},
    {"get_global_size get_global_id get_local_size get_local_id get_num_groups get_group_id "
     "get_global_offset", "size_t(uint);", OVER_NOTHING, SCALAR, GNU_NONE},

    // 6.12.2 Math functions
    {"acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 exp10 expm1 fabs "
     "floor lgamma log log2 log10 log1p logb rint round sin sinh sqrt tan tanh tgamma trunc",
     "T(T);", OVER_REALS, ALL_WIDTHS, GNU_SUFFIXED},
    {"acospi asinpi atanpi cospi rsqrt sinpi tanpi", "T(T);", OVER_REALS, ALL_WIDTHS, GNU_NONE},
    {"atan2 copysign fdim fmod hypot nextafter pow remainder",
     "T(T,T);", OVER_REALS, ALL_WIDTHS, GNU_SUFFIXED},
    {"fmax fmin", "T(T,T);T(T,T1);", OVER_REALS, ALL_WIDTHS, GNU_SUFFIXED},
    {"atan2pi maxmag minmag powr", "T(T,T);", OVER_REALS, ALL_WIDTHS, GNU_NONE},
    {"fma", "T(T,T,T);", OVER_REALS, ALL_WIDTHS, GNU_SUFFIXED},
    {"mad", "T(T,T,T);", OVER_REALS, ALL_WIDTHS, GNU_NONE},
    {"modf", "T(T,T*);", OVER_REALS, ALL_WIDTHS, GNU_SUFFIXED},
    {"fract sincos", "T(T,T*);", OVER_REALS, ALL_WIDTHS, GNU_NONE},
    {"frexp", "T(T,I*);", OVER_REALS, ALL_WIDTHS, GNU_SUFFIXED},
    {"lgamma_r", "T(T,I*);", OVER_REALS, ALL_WIDTHS, GNU_NONE},
    {"remquo", "T(T,T,I*);", OVER_REALS, ALL_WIDTHS, GNU_SUFFIXED},
    {"ilogb", "I(T);", OVER_REALS, ALL_WIDTHS, GNU_SUFFIXED},
    {"ldexp", "T(T,I);T(T,int);", OVER_REALS, ALL_WIDTHS, GNU_SUFFIXED},
    {"pown rootn", "T(T,I);", OVER_REALS, ALL_WIDTHS, GNU_NONE},
    {"nan", "T(U);", OVER_REALS & ~CPP_ONLY_TYPES, ALL_WIDTHS, GNU_NONE},
    {"half_cos half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_recip half_rsqrt "
     "half_sin half_sqrt half_tan native_cos native_exp native_exp2 native_exp10 native_log "
     "native_log2 native_log10 native_recip native_rsqrt native_sin native_sqrt native_tan",
     "T(T);", OVER_FLOAT, ALL_WIDTHS, GNU_NONE},
    {"half_divide half_powr native_divide native_powr",
     "T(T,T);", OVER_FLOAT, ALL_WIDTHS, GNU_NONE},

    // 6.12.3 Integer functions
    {"abs", "U(T);", OVER_INTEGERS, ALL_WIDTHS, GNU_NONE},
    {"abs_diff", "U(T,T);", OVER_INTEGERS, ALL_WIDTHS, GNU_NONE},
    {"clz popcount", "T(T);", OVER_INTEGERS, ALL_WIDTHS, GNU_NONE},
    {"add_sat hadd rhadd mul_hi rotate sub_sat", "T(T,T);", OVER_INTEGERS, ALL_WIDTHS, GNU_NONE},
    {"mad_hi mad_sat", "T(T,T,T);", OVER_INTEGERS, ALL_WIDTHS, GNU_NONE},
    {"upsample", "W(T,U);", OVER_NARROW, ALL_WIDTHS, GNU_NONE},
    {"mul24", "T(T,T);", OVER_INTS, ALL_WIDTHS, GNU_NONE},
    {"mad24", "T(T,T,T);", OVER_INTS, ALL_WIDTHS, GNU_NONE},

    // 6.12.4 Common functions
    {"max min", "T(T,T);T(T,T1);", OVER_NUMBERS, ALL_WIDTHS, GNU_NONE},
    {"clamp", "T(T,T,T);T(T,T1,T1);", OVER_NUMBERS, ALL_WIDTHS, GNU_NONE},
    {"degrees radians sign", "T(T);", OVER_REALS, ALL_WIDTHS, GNU_NONE},
    {"mix", "T(T,T,T);T(T,T,T1);", OVER_REALS, ALL_WIDTHS, GNU_NONE},
    {"step", "T(T,T);T(T1,T);", OVER_REALS, ALL_WIDTHS, GNU_NONE},
    {"smoothstep", "T(T,T,T);T(T1,T1,T);", OVER_REALS, ALL_WIDTHS, GNU_NONE},

    // 6.12.5 Geometric functions
    {"cross", "T(T,T);", OVER_REALS, BIT(3) | BIT(4), GNU_NONE},
    {"dot distance", "T1(T,T);", OVER_REALS, UP_TO_FOUR, GNU_NONE},
    {"length", "T1(T);", OVER_REALS, UP_TO_FOUR, GNU_NONE},
    {"normalize", "T(T);", OVER_REALS, UP_TO_FOUR, GNU_NONE},
    {"fast_distance", "T1(T,T);", OVER_FLOAT, UP_TO_FOUR, GNU_NONE},
    {"fast_length", "T1(T);", OVER_FLOAT, UP_TO_FOUR, GNU_NONE},
    {"fast_normalize", "T(T);", OVER_FLOAT, UP_TO_FOUR, GNU_NONE},

    // 6.12.6 Relational functions
    {"isfinite isinf isnan isnormal signbit", "M(T);", OVER_REALS, ALL_WIDTHS, GNU_GENERIC},
    {"isgreater isgreaterequal isless islessequal islessgreater isunordered",
     "M(T,T);", OVER_REALS, ALL_WIDTHS, GNU_GENERIC},
    {"isequal isnotequal isordered", "M(T,T);", OVER_REALS, ALL_WIDTHS, GNU_NONE},
    {"any all", "int(T);", OVER_SIGNED, ALL_WIDTHS, GNU_NONE},
    {"bitselect", "T(T,T,T);", OVER_NUMBERS, ALL_WIDTHS, GNU_NONE},
    {"select", "T(T,T,S);T(T,T,U);", OVER_NUMBERS, ALL_WIDTHS, GNU_NONE},

    // 6.12.7 Vector data load and store functions
    {"vload#", "T(size_t,const T1*);", OVER_NUMBERS, VECTORS, GNU_NONE},
    {"vstore#", "void(T,size_t,T1*);", OVER_NUMBERS, VECTORS, GNU_NONE},
    {"vload_half", "T(size_t,const half*);", OVER_FLOAT, SCALAR, GNU_NONE},
    {"vload_half# vloada_half#", "T(size_t,const half*);", OVER_FLOAT, VECTORS, GNU_NONE},
    {ROUNDED("vstore_half"), "void(T,size_t,half*);", OVER_WIDE_REALS, SCALAR, GNU_NONE},
    {ROUNDED("vstore_half#") " " ROUNDED("vstorea_half#"),
     "void(T,size_t,half*);", OVER_WIDE_REALS, VECTORS, GNU_NONE},

    // 6.12.8 Synchronization and 6.12.9 Explicit memory fence functions
    {"barrier mem_fence read_mem_fence write_mem_fence",
     "void(uint);", OVER_NOTHING, SCALAR, GNU_NONE},

    // 6.12.10 Async copies and prefetch
    {"async_work_group_copy",
     "event_t(T*,const T*,size_t,event_t);", OVER_NUMBERS, ALL_WIDTHS, GNU_NONE},
    {"async_work_group_strided_copy",
     "event_t(T*,const T*,size_t,size_t,event_t);", OVER_NUMBERS, ALL_WIDTHS, GNU_NONE},
    {"wait_group_events", "void(int,event_t*);", OVER_NOTHING, SCALAR, GNU_NONE},
    {"prefetch", "void(const T*,size_t);", OVER_NUMBERS, ALL_WIDTHS, GNU_NONE},

    // 6.12.11 Atomic functions, and the atom_ forms of the 32- and 64-bit extensions
    {"atomic_add atomic_sub atomic_min atomic_max atomic_and atomic_or atomic_xor",
     "T(volatile T*,T);", OVER_INTS, SCALAR, GNU_NONE},
    {"atomic_xchg", "T(volatile T*,T);", OVER_INTS | OVER_FLOAT, SCALAR, GNU_NONE},
    {"atomic_inc atomic_dec", "T(volatile T*);", OVER_INTS, SCALAR, GNU_NONE},
    {"atomic_cmpxchg", "T(volatile T*,T,T);", OVER_INTS, SCALAR, GNU_NONE},
    {"atom_add atom_sub atom_min atom_max atom_and atom_or atom_xor atom_xchg",
     "T(volatile T*,T);", OVER_INTS | OVER_LONGS, SCALAR, GNU_NONE},
    {"atom_inc atom_dec", "T(volatile T*);", OVER_INTS | OVER_LONGS, SCALAR, GNU_NONE},
    {"atom_cmpxchg", "T(volatile T*,T,T);", OVER_INTS | OVER_LONGS, SCALAR, GNU_NONE},

    // 6.12.12 Miscellaneous vector functions
    {"shuffle", "T2(T,U2);T4(T,U4);T8(T,U8);T16(T,U16);", OVER_NUMBERS, EVEN_WIDTHS, GNU_NONE},
    {"shuffle2", "T2(T,T,U2);T4(T,T,U4);T8(T,T,U8);T16(T,T,U16);",
     OVER_NUMBERS, EVEN_WIDTHS, GNU_NONE},

    // 6.12.14 Image read and write functions
    {"read_imagef", IMAGE_READS, OVER_FLOAT, SCALAR, GNU_NONE},
    {"read_imageh", IMAGE_READS, BIT(TYPE_HALF), SCALAR, GNU_NONE},
    {"read_imagei", IMAGE_READS, BIT(TYPE_INT), SCALAR, GNU_NONE},
    {"read_imageui", IMAGE_READS, BIT(TYPE_UINT), SCALAR, GNU_NONE},
    {"write_imagef", IMAGE_WRITES, OVER_FLOAT, SCALAR, GNU_NONE},
    {"write_imageh", IMAGE_WRITES, BIT(TYPE_HALF), SCALAR, GNU_NONE},
    {"write_imagei", IMAGE_WRITES, BIT(TYPE_INT), SCALAR, GNU_NONE},
    {"write_imageui", IMAGE_WRITES, BIT(TYPE_UINT), SCALAR, GNU_NONE},
    {"get_image_width get_image_channel_data_type get_image_channel_order",
     QUERY("int", "image1d_t") QUERY("int", "image1d_array_t") QUERY("int", "image1d_buffer_t")
     QUERY("int", "image2d_t") QUERY("int", "image2d_array_t") QUERY("int", "image3d_t"),
     OVER_NOTHING, SCALAR, GNU_NONE},
    {"get_image_height",
     QUERY("int", "image2d_t") QUERY("int", "image2d_array_t") QUERY("int", "image3d_t"),
     OVER_NOTHING, SCALAR, GNU_NONE},
    {"get_image_depth", QUERY("int", "image3d_t"), OVER_NOTHING, SCALAR, GNU_NONE},
    {"get_image_dim",
     QUERY("int2", "image2d_t") QUERY("int2", "image2d_array_t") QUERY("int4", "image3d_t"),
     OVER_NOTHING, SCALAR, GNU_NONE},
    {"get_image_array_size", QUERY("size_t", "image1d_array_t") QUERY("size_t", "image2d_array_t"),
     OVER_NOTHING, SCALAR, GNU_NONE},

    // cl_khr_subgroups
    {"get_sub_group_size get_max_sub_group_size get_num_sub_groups get_sub_group_id "
     "get_sub_group_local_id", "uint();", OVER_NOTHING, SCALAR, GNU_NONE},
    {"sub_group_barrier", "void(uint);", OVER_NOTHING, SCALAR, GNU_NONE},
    {"sub_group_all sub_group_any", "int(int);", OVER_NOTHING, SCALAR, GNU_NONE},
    {"sub_group_broadcast", "T(T,uint);", OVER_INTS | OVER_LONGS | OVER_REALS, SCALAR, GNU_NONE},
    {COMBINING("sub_group_reduce") " " COMBINING("sub_group_scan_exclusive") " "
     COMBINING("sub_group_scan_inclusive"),
     "T(T);", OVER_INTS | OVER_LONGS | OVER_REALS, SCALAR, GNU_NONE},
    {0},
};
// clang-format on

// The first row of each kind has the name by which drivers know it.
const TypeRow builtin_types[] = {
    {"char", TYPE_CHAR, .has_vectors = true},
    {"uchar", TYPE_UCHAR, .has_vectors = true},
    {"short", TYPE_SHORT, .has_vectors = true},
    {"ushort", TYPE_USHORT, .has_vectors = true},
    {"int", TYPE_INT, .has_vectors = true},
    {"uint", TYPE_UINT, .has_vectors = true},
    {"long", TYPE_LONG, .has_vectors = true},
    {"ulong", TYPE_ULONG, .has_vectors = true},
    {"half", TYPE_HALF, .has_vectors = true},
    {"float", TYPE_FLOAT, .has_vectors = true},
    {"double", TYPE_DOUBLE, .has_vectors = true},
    {"void", .kind = TYPE_VOID},
    {"size_t", .kind = TYPE_ULONG},
    {"ptrdiff_t", .kind = TYPE_LONG},
    {"intptr_t", .kind = TYPE_LONG},
    {"uintptr_t", .kind = TYPE_ULONG},
    {"cl_mem_fence_flags", .kind = TYPE_UINT},

    {"event_t", TYPE_OPAQUE, .opaque = OPAQUE_EVENT},
    {"sampler_t", TYPE_OPAQUE, .opaque = OPAQUE_SAMPLER},
    {"image1d_t", TYPE_OPAQUE, .opaque = OPAQUE_IMAGE1D},
    {"image1d_array_t", TYPE_OPAQUE, .opaque = OPAQUE_IMAGE1D_ARRAY},
    {"image1d_buffer_t", TYPE_OPAQUE, .opaque = OPAQUE_IMAGE1D_BUFFER},
    {"image2d_t", TYPE_OPAQUE, .opaque = OPAQUE_IMAGE2D},
    {"image2d_array_t", TYPE_OPAQUE, .opaque = OPAQUE_IMAGE2D_ARRAY},
    {"image3d_t", TYPE_OPAQUE, .opaque = OPAQUE_IMAGE3D},
    {0},
};
