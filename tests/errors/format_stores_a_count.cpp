#include <cstdio>
int main() {
    int count;
    printf("ab%n\n", &count);  // error: %n
}
