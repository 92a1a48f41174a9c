#include <cstdio>
int main() { printf("%d and %s\n", 1); }  // error: %s
