long length = -(1L << 61) + 1;

int main() { return new long[length] == nullptr; } // trap: heap
