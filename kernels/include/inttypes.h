// The C spelling of <cinttypes>.
#include <cinttypes>
