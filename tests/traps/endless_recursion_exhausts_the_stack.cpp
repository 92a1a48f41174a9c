unsigned steps = 1;

unsigned descend(unsigned depth) { return steps ? descend(depth + steps) / 3 + depth : 0; } // trap: stack

int main() { return descend(0); }
