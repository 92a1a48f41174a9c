// The C spelling of <cstdio>.
#include <cstdio>
