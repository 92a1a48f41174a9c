// The C spelling of <cstdlib>.
#include <cstdlib>
