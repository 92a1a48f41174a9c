// The allocator. All work-items may use it at once, and none ever waits for another.
//
// The heap is cut into pages. A page is free, or divided into slots of one size, or part of a run
// that holds one large block. A page whose last slot is released is free again for any size.
// Blocks have no header: a table in front of the pages describes them.
#pragma once

#include <clf/atomics.h>

void *__clf_heap_address(unsigned long offset) __CLF_BUILTIN("heap_address");
[[noreturn]] void __clf_heap_exhausted() __CLF_BUILTIN("heap_exhausted");
unsigned __clf_count_leading_zeros(unsigned value) __CLF_BUILTIN("clz");

constexpr unsigned __clf_default_alignment = 16;

struct __clf_Page {
    static constexpr unsigned size = 4096;
    static constexpr unsigned largest_slot = size / 2;
    static constexpr unsigned word_bits = 32;
    // A page's kind is its slot size in units of the default alignment, or `run_kind`.
    static constexpr unsigned run_kind = largest_slot / __clf_default_alignment + 1;
    static constexpr unsigned kind_shift = 24;
    static constexpr unsigned user_mask = (1u << kind_shift) - 1;

    unsigned state;      // the kind above a count of users; 0 when free
    unsigned run_length; // in the first page of a run
    unsigned taken[size / __clf_default_alignment / word_bits]; // a bit for each slot

    bool claim(unsigned kind) {
        return __clf_atomic_compare_exchange(&state, 0, kind << kind_shift | 1) == 0;
    }

    // Returns the number of users before. The last one frees the page, unless another has come.
    unsigned leave() {
        unsigned before = __clf_atomic_sub(&state, 1);
        if ((before & user_mask) == 1) __clf_atomic_compare_exchange(&state, before - 1, 0);
        return before & user_mask;
    }

    // Becomes one of at most `capacity` users, and returns how many came before; else -1.
    // Adding and backing out, unlike compare-and-swap, lets a whole crowd succeed in one round.
    int enter(unsigned kind, unsigned capacity) {
        unsigned empty = kind << kind_shift;
        unsigned seen = __clf_atomic_compare_exchange(&state, 0, empty | 1);
        if (seen == 0) return 0;
        if (seen - empty >= capacity) return -1;
        unsigned earlier = __clf_atomic_add(&state, 1) - empty;
        if (earlier < capacity) return earlier;
        leave();
        return -1;
    }

    // Every user is owed a slot, so the search ends. The guess is right while a page fills up.
    unsigned take_slot(unsigned slot, unsigned capacity) {
        for (;;) {
            unsigned word = slot / word_bits;
            unsigned bit = 1u << slot % word_bits;
            unsigned bits = __clf_atomic_or(&taken[word], bit);
            if (!(bits & bit)) return slot;
            unsigned lowest_clear = ~bits & (bits + 1);
            slot = (word + 1) * word_bits;
            if (lowest_clear) slot -= __clf_count_leading_zeros(lowest_clear) + 1;
            if (slot >= capacity) slot = 0;
        }
    }
};

// Where the search for one kind of page goes on.
struct __clf_Cursor {
    unsigned page;
    unsigned rewound_at; // `vacancies` when the search last began from the first page
    unsigned failed_at;  // `vacancies` when a search for `failed_length` pages found nothing
    unsigned failed_length;
};

struct __clf_Heap {
    static constexpr unsigned no_page = ~0u;
    static constexpr unsigned pages_scanned_per_vacancy = 16;

    unsigned long table; // these two are offsets in the heap
    unsigned long first_page;
    unsigned page_count;
    unsigned vacancies; // how often a page has stopped being full, or become free
    __clf_Cursor cursors[__clf_Page::run_kind + 1];

    __clf_Page &page(unsigned index) {
        return ((__clf_Page *)__clf_heap_address(table))[index];
    }

    unsigned long offset_of(unsigned index) {
        return first_page + (unsigned long)index * __clf_Page::size;
    }

    void leave_pages(unsigned first, unsigned end) {
        for (; first < end; first++) page(first).leave();
    }

    // Claims pages from the last one down, so that rivals cannot keep overtaking each other.
    // Returns `first` on success, and otherwise the page after the obstacle.
    unsigned claim_run(unsigned first, unsigned length) {
        unsigned lowest = first + length;
        while (lowest > first && page(lowest - 1).claim(__clf_Page::run_kind)) lowest--;
        if (lowest > first) leave_pages(lowest, first + length);
        return lowest;
    }

    // The page from which to search once the cursor's has no room. Going back to the start is
    // paid for by vacancies, which bounds the average cost and keeps the heap compact.
    unsigned resume(__clf_Cursor &cursor, unsigned next) {
        unsigned now = __clf_atomic_load(&vacancies);
        unsigned fresh = now - __clf_atomic_load(&cursor.rewound_at);
        if (fresh <= next / pages_scanned_per_vacancy) return next;
        __clf_atomic_exchange(&cursor.rewound_at, now);
        return 0;
    }

    // Finds `length` pages of a run, or a slot in one page of `capacity` slots. Returns the offset,
    // or 0.
    unsigned long search(unsigned kind, unsigned length, unsigned capacity,
                         unsigned long alignment) {
        __clf_Cursor &cursor = cursors[kind];
        unsigned start = __clf_atomic_load(&cursor.page);
        unsigned index = start;
        unsigned whole_scan_at = 0;
        bool is_first_try = true;
        bool is_whole_scan = false;
        for (;;) {
            if (index + length > page_count) {
                if (is_whole_scan) break;
                whole_scan_at = __clf_atomic_load(&vacancies);
                if (is_known_to_fail(cursor, length, whole_scan_at)) return 0;
                is_whole_scan = true;
                index = 0;
                continue;
            }
            unsigned next = index + 1;
            unsigned long offset = offset_of(index);
            bool is_found = false;
            if (kind != __clf_Page::run_kind) {
                int earlier = page(index).enter(kind, capacity);
                is_found = earlier >= 0;
                if (is_found)
                    offset +=
                        page(index).take_slot(earlier, capacity) * kind * __clf_default_alignment;
            } else if ((offset & (alignment - 1)) == 0) {
                next = claim_run(index, length);
                is_found = next == index;
                if (is_found) __clf_atomic_exchange(&page(index).run_length, length);
            }
            if (is_found) {
                if (index != start) __clf_atomic_exchange(&cursor.page, index);
                return offset;
            }
            index = is_first_try ? resume(cursor, next) : next;
            is_first_try = false;
        }
        if (alignment <= __clf_Page::size) remember_failure(cursor, length, whole_scan_at);
        return 0;
    }

    // These two spare every other work-item the search of a full heap.
    void remember_failure(__clf_Cursor &cursor, unsigned length, unsigned now) {
        __clf_atomic_exchange(&cursor.failed_length, length);
        __clf_atomic_exchange(&cursor.failed_at, now);
        __clf_atomic_exchange(&cursor.page, page_count);
    }

    bool is_known_to_fail(__clf_Cursor &cursor, unsigned length, unsigned now) {
        unsigned failed_length = __clf_atomic_load(&cursor.failed_length);
        return failed_length != 0 && failed_length <= length &&
               __clf_atomic_load(&cursor.failed_at) == now;
    }

    unsigned index_of(const void *block) {
        return ((unsigned long)block - first_page) / __clf_Page::size;
    }

    unsigned kind_of(unsigned index) {
        return __clf_atomic_load(&page(index).state) >> __clf_Page::kind_shift;
    }
};

__clf_Heap __clf_allocator;

// Runs first in clf_init, where the program allocates. The bytes from `begin` to `end` are spare.
inline void __clf_start_allocator(unsigned long begin, unsigned long end) {
    const unsigned long most_pages = 1ul << 30;
    __clf_Heap &heap = __clf_allocator;
    heap.table = (begin + __clf_default_alignment - 1) & -(unsigned long)__clf_default_alignment;
    if (end < heap.table + __clf_Page::size) return;
    unsigned long count = (end - heap.table) / (__clf_Page::size + sizeof(__clf_Page));
    if (count > most_pages) count = most_pages;
    unsigned long table_end = heap.table + count * sizeof(__clf_Page);
    heap.first_page = (table_end + __clf_Page::size - 1) & -(unsigned long)__clf_Page::size;
    if (count && heap.offset_of(count) > end) count--;
    heap.page_count = count;
    for (unsigned index = 0; index < count; index++) heap.page(index) = __clf_Page{};
}

// Null where the heap has no room. The alignment is a power of two.
__attribute__((noinline)) inline void *__clf_allocate(unsigned long size, unsigned long alignment) {
    __clf_Heap &heap = __clf_allocator;
    if (size > (unsigned long)heap.page_count * __clf_Page::size) return nullptr;
    if (alignment < __clf_default_alignment) alignment = __clf_default_alignment;
    if (size == 0) size = 1;
    unsigned long padded = (size + alignment - 1) & -alignment;
    unsigned kind = __clf_Page::run_kind;
    unsigned length = (size + __clf_Page::size - 1) / __clf_Page::size;
    unsigned capacity = 1;
    if (padded <= __clf_Page::largest_slot) {
        // Sizes that fit equally often in a page share its kind.
        capacity = __clf_Page::size / (unsigned)padded;
        kind = (__clf_Page::size / capacity & -(unsigned)alignment) / __clf_default_alignment;
    }
    unsigned long offset = heap.search(kind, length, capacity, alignment);
    __clf_fence();
    return __clf_heap_address(offset);
}

__attribute__((noinline)) inline void __clf_release(void *block) {
    if (!block) return;
    __clf_fence();
    __clf_Heap &heap = __clf_allocator;
    unsigned index = heap.index_of(block);
    __clf_Page &page = heap.page(index);
    unsigned kind = heap.kind_of(index);
    unsigned vacated = 1;
    if (kind == __clf_Page::run_kind) {
        vacated = __clf_atomic_load(&page.run_length);
        heap.leave_pages(index, index + vacated);
    } else {
        unsigned slot_size = kind * __clf_default_alignment;
        unsigned slot = (unsigned)((unsigned long)block % __clf_Page::size) / slot_size;
        __clf_atomic_and(&page.taken[slot / __clf_Page::word_bits],
                         ~(1u << slot % __clf_Page::word_bits));
        unsigned users = page.leave();
        if (users != 1 && users < __clf_Page::size / slot_size) return;
    }
    __clf_atomic_add(&heap.vacancies, vacated);
}

// How many bytes of the block may be used.
inline unsigned long __clf_block_size(const void *block) {
    __clf_Heap &heap = __clf_allocator;
    unsigned index = heap.index_of(block);
    unsigned kind = heap.kind_of(index);
    if (kind != __clf_Page::run_kind) return kind * __clf_default_alignment;
    return (unsigned long)__clf_atomic_load(&heap.page(index).run_length) * __clf_Page::size;
}

inline void *__clf_require_memory(void *block) {
    if (!block) __clf_heap_exhausted();
    return block;
}
