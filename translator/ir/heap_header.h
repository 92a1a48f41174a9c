// The first bytes of the heap, as docs/abi.md describes them to hosts. All are little-endian.
#ifndef CLF_IR_HEAP_HEADER_H
#define CLF_IR_HEAP_HEADER_H

enum {
    HEAP_TRAP_CAUSE = 0,      // uint: 0 or an IrTrap
    HEAP_IS_READY = 4,        // uint: 1 once clf_init has found room for the globals
    HEAP_TRAP_SITE = 8,       // uint: a `clf_trap_site` line of the output, or 0
    HEAP_TRAP_MESSAGE = 12,   // uint: a `clf_trap_message` line of the output, or 0
    HEAP_TRAP_WORK_ITEM = 16, // ulong[3]: its global ID
    HEAP_SIZE = 40,           // ulong
    HEAP_HEADER_BYTES = 64
};

#endif
