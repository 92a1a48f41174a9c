// The C spelling of <cstdint>.
#include <cstdint>
