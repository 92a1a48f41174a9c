// The C spelling of <cstring>.
#include <cstring>
