// The C spelling of <climits>.
#include <climits>
