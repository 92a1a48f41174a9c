struct Shape { virtual int sides() const { return 0; } };
struct Square : Shape { int sides() const override; };
static int ask(const Shape& shape) { return shape.sides(); }  // error: Square::sides
int main() { return ask(Square()); }
