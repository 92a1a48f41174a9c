// All of sema's parts. They call one another freely, as the rules of C++ do.
#ifndef CLF_SEMA_INTERNAL_H
#define CLF_SEMA_INTERNAL_H

#include "sema/statements/statements.h"

#endif
