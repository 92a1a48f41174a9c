struct Shape { virtual ~Shape() {} };
struct Disc : Shape { int radius = 0; };

int main() {
    Shape shape;
    Shape& any = shape;
    return dynamic_cast<Disc&>(any).radius; // trap: dynamic_cast
}
