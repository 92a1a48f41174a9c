// The standard does not allow `(&x)[i]`, but compilers do, and vector classes rely on it.
#include <cstdio>

struct Vector {
    float x, y, z;
    float &operator[](int axis) { return (&x)[axis]; }
};

struct Node {
    const int *left, *middle, *right;
    const int *&child(int side) { return (&left)[side]; }
};

int global = 1;
const int fixed = 2;
volatile int one = 1;

int main() {
    Vector v = {1, 2, 3};
    v[1] += 10;
    v[one + 1] += v[1];
    Vector w = v;
    printf("%g %g %g\n", w.x, w.y, w[2]);

    int local = 3;
    Node node = {&global, &global, &global};
    node.child(one) = &local;
    node.child(one + 1) = &fixed;
    printf("%d %d %d\n", *node.left, *node.middle, *node.right);
}
