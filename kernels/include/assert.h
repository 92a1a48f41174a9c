// The C spelling of <cassert>.
#include <cassert>
