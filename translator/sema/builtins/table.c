// The built-in names of OpenCL C 1.2, in the order of its specification.
#include "sema/builtins/table.h"

const FunctionRow builtin_functions[] = {
    // 6.12.1 Work-item functions
    {"get_work_dim", "u", OVER_NOTHING, GNU_NONE},
    {"get_global_size get_global_id get_local_size get_local_id get_num_groups get_group_id "
     "get_global_offset",
     "zu", OVER_NOTHING, GNU_NONE},

    // 6.12.2 Math functions
    {"acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 exp10 expm1 fabs "
     "floor lgamma log log2 log10 log1p logb rint round sin sinh sqrt tan tanh tgamma trunc",
     "TT", OVER_REALS, GNU_SUFFIXED},
    {"acospi asinpi atanpi cospi rsqrt sinpi tanpi", "TT", OVER_REALS, GNU_NONE},
    {"atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder", "TTT", OVER_REALS,
     GNU_SUFFIXED},
    {"atan2pi maxmag minmag powr", "TTT", OVER_REALS, GNU_NONE},
    {"fma", "TTTT", OVER_REALS, GNU_SUFFIXED},
    {"mad", "TTTT", OVER_REALS, GNU_NONE},
    {"modf", "TT*T", OVER_REALS, GNU_SUFFIXED},
    {"fract sincos", "TT*T", OVER_REALS, GNU_NONE},
    {"frexp", "TT*i", OVER_REALS, GNU_SUFFIXED},
    {"lgamma_r", "TT*i", OVER_REALS, GNU_NONE},
    {"remquo", "TTT*i", OVER_REALS, GNU_SUFFIXED},
    {"ilogb", "iT", OVER_REALS, GNU_SUFFIXED},
    {"ldexp", "TTi", OVER_REALS, GNU_SUFFIXED},
    {"pown rootn", "TTi", OVER_REALS, GNU_NONE},
    {"nan", "TU", OVER_FLOAT | TYPE_BIT(TYPE_DOUBLE), GNU_NONE},
    {"half_cos half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_recip half_rsqrt "
     "half_sin half_sqrt half_tan native_cos native_exp native_exp2 native_exp10 native_log "
     "native_log2 native_log10 native_recip native_rsqrt native_sin native_sqrt native_tan",
     "TT", OVER_FLOAT, GNU_NONE},
    {"half_divide half_powr native_divide native_powr", "TTT", OVER_FLOAT, GNU_NONE},

    // 6.12.3 Integer functions
    {"abs", "UT", OVER_INTEGERS, GNU_NONE},
    {"abs_diff", "UTT", OVER_INTEGERS, GNU_NONE},
    {"clz popcount", "TT", OVER_INTEGERS, GNU_NONE},
    {"add_sat hadd rhadd mul_hi rotate sub_sat", "TTT", OVER_INTEGERS, GNU_NONE},
    {"mad_hi mad_sat", "TTTT", OVER_INTEGERS, GNU_NONE},
    {"upsample", "WTU", OVER_NARROW, GNU_NONE},
    {"mul24", "TTT", OVER_INTS, GNU_NONE},
    {"mad24", "TTTT", OVER_INTS, GNU_NONE},

    // 6.12.4 Common functions
    {"max min", "TTT", OVER_NUMBERS, GNU_NONE},
    {"clamp", "TTTT", OVER_NUMBERS, GNU_NONE},
    {"degrees radians sign", "TT", OVER_REALS, GNU_NONE},
    {"step", "TTT", OVER_REALS, GNU_NONE},
    {"mix smoothstep", "TTTT", OVER_REALS, GNU_NONE},

    // 6.12.5 Geometric functions
    {"length normalize", "TT", OVER_REALS, GNU_NONE},
    {"dot distance", "TTT", OVER_REALS, GNU_NONE},
    {"fast_length fast_normalize", "TT", OVER_FLOAT, GNU_NONE},
    {"fast_distance", "TTT", OVER_FLOAT, GNU_NONE},

    // 6.12.6 Relational functions
    {"isfinite isinf isnan isnormal signbit", "iT", OVER_REALS, GNU_GENERIC},
    {"isgreater isgreaterequal isless islessequal islessgreater isunordered", "iTT", OVER_REALS,
     GNU_GENERIC},
    {"isequal isnotequal isordered", "iTT", OVER_REALS, GNU_NONE},
    {"any all", "iT", OVER_SIGNED, GNU_NONE},
    {"bitselect", "TTTT", OVER_NUMBERS, GNU_NONE},
    {"select", "TTTS TTTU", OVER_NUMBERS, GNU_NONE},
    {0},
};

const TypeRow builtin_types[] = {
    {"char", TYPE_CHAR, true, true},
    {"uchar", TYPE_UCHAR, false, true},
    {"short", TYPE_SHORT, true, true},
    {"ushort", TYPE_USHORT, false, true},
    {"int", TYPE_INT, true, true},
    {"uint", TYPE_UINT, false, true},
    {"long", TYPE_LONG, true, true},
    {"ulong", TYPE_ULONG, false, true},
    {"float", TYPE_FLOAT, true, true},
    {"double", TYPE_DOUBLE, true, true},
    {"size_t", TYPE_ULONG, false, false},
    {"ptrdiff_t", TYPE_LONG, false, false},
    {"intptr_t", TYPE_LONG, false, false},
    {"uintptr_t", TYPE_ULONG, false, false},
    {0},
};

const RefusalRow builtin_refusals[] = {
    {"cross shuffle shuffle2 vec_step", "vector types", false},
    {"half half2 half3 half4 half8 half16", "half-precision types", false},
    {"image1d_t image1d_array_t image1d_buffer_t image2d_t image2d_array_t image3d_t read_imagef "
     "read_imagei read_imageui write_imagef write_imagei write_imageui get_image_width "
     "get_image_height get_image_depth get_image_dim get_image_array_size "
     "get_image_channel_data_type get_image_channel_order",
     "images", false},
    {"sampler_t", "samplers", false},
    {"event_t async_work_group_copy async_work_group_strided_copy wait_group_events prefetch",
     "asynchronous copies", false},
    {"barrier mem_fence read_mem_fence write_mem_fence cl_mem_fence_flags CLK_LOCAL_MEM_FENCE "
     "CLK_GLOBAL_MEM_FENCE",
     "barriers and fences", true},
    {"atomic_add atomic_sub atomic_xchg atomic_inc atomic_dec atomic_cmpxchg atomic_min "
     "atomic_max atomic_and atomic_or atomic_xor atom_add atom_sub atom_xchg atom_inc atom_dec "
     "atom_cmpxchg atom_min atom_max atom_and atom_or atom_xor",
     "atomic functions", true},
    {"vload2 vload3 vload4 vload8 vload16 vstore2 vstore3 vstore4 vstore8 vstore16",
     "vector loads and stores", false},
    {0},
};

const RefusalRow builtin_refused_prefixes[] = {
    {"vload_half", "half-precision loads and stores", false},
    {"vloada_half", "half-precision loads and stores", false},
    {"vstore_half", "half-precision loads and stores", false},
    {"vstorea_half", "half-precision loads and stores", false},
    {"CLK_", "images and samplers", false},
    {0},
};
