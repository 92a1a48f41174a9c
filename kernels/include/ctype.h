// The C spelling of <cctype>.
#include <cctype>
