// The C spelling of <cstddef>.
#include <cstddef>
