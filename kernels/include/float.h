// The C spelling of <cfloat>.
#include <cfloat>
