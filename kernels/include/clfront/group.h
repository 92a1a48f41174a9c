// Reductions, scans and broadcasts within a work-group of any size and shape.
//
// Every work-item of the group must make the same call. `scratch` is local memory for one T for
// each of them, and is free again on return. An operator must be associative, but need not be
// commutative: values are combined in the order of group_rank().
#pragma once

// Keeps a parameter out of deduction, so that the scratch array alone decides the type.
template <class T> struct __clf_Given { using type = T; };

namespace clf {

inline unsigned group_size() {
    return __clf_local_size(0) * __clf_local_size(1) * __clf_local_size(2);
}

// The work-item's position in its group; dimension 0 varies fastest.
inline unsigned group_rank() {
    return __clf_local_id(0) +
           __clf_local_size(0) * (__clf_local_id(1) + __clf_local_size(1) * __clf_local_id(2));
}

// The value of the work-item whose rank is `source`. One element of scratch is enough.
template <class T>
T group_broadcast(__local T *scratch, const typename __clf_Given<T>::type &value, unsigned source) {
    if (group_rank() == source) scratch[0] = value;
    __clf_local_barrier();
    T result = scratch[0];
    __clf_local_barrier();
    return result;
}

// All the group's values combined; every work-item gets the result.
template <class T, class Operator>
T group_reduce(__local T *scratch, typename __clf_Given<T>::type value, Operator combine) {
    const unsigned rank = group_rank();
    const unsigned size = group_size();
    scratch[rank] = value;
    __clf_local_barrier();
    for (unsigned span = 1; span < size; span *= 2) {
        if ((rank & (2 * span - 1)) == 0 && rank + span < size) {
            T later = scratch[rank + span];
            scratch[rank] = value = combine(value, later);
        }
        __clf_local_barrier();
    }
    value = scratch[0];
    __clf_local_barrier();
    return value;
}

// The values of this work-item and all before it, combined. They also stay in `scratch`.
template <class T, class Operator>
T group_inclusive_scan(__local T *scratch, typename __clf_Given<T>::type value, Operator combine) {
    const unsigned rank = group_rank();
    const unsigned size = group_size();
    scratch[rank] = value;
    __clf_local_barrier();
    for (unsigned span = 1; span < size; span *= 2) {
        if (rank >= span) {
            T earlier = scratch[rank - span];
            value = combine(earlier, value);
        }
        __clf_local_barrier();
        scratch[rank] = value;
        __clf_local_barrier();
    }
    return value;
}

// `initial` and the values of all earlier work-items, combined.
template <class T, class Operator>
T group_exclusive_scan(__local T *scratch, typename __clf_Given<T>::type value,
                       typename __clf_Given<T>::type initial, Operator combine) {
    const unsigned rank = group_rank();
    clf::group_inclusive_scan(scratch, value, combine);
    if (rank > 0) {
        T earlier = scratch[rank - 1];
        initial = combine(initial, earlier);
    }
    __clf_local_barrier();
    return initial;
}

} // namespace clf
