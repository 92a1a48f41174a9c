// A header that a device cannot have is refused, with what to use instead.
#include <map> // error: lower_bound

int main() {}
