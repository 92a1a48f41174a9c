// What lowering and the library's headers need of a work-group.
#pragma once

unsigned long __clf_local_id(unsigned dimension) __CLF_BUILTIN("get_local_id");
unsigned long __clf_local_size(unsigned dimension) __CLF_BUILTIN("get_local_size");
void __clf_barrier(unsigned flags) __CLF_BUILTIN("barrier");

enum __clf_Memory : unsigned { __clf_local_memory = 1, __clf_global_memory = 2 };

inline void __clf_local_barrier() {
    __clf_barrier(__clf_local_memory);
}

inline void __clf_group_barrier() {
    __clf_barrier(__clf_local_memory | __clf_global_memory);
}

inline bool __clf_leads_group() {
    return (__clf_local_id(0) | __clf_local_id(1) | __clf_local_id(2)) == 0;
}
