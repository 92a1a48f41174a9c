static int first(int value, ...) { return value; }
int main() { return first(0, 1, 2); }  // error: variadic
