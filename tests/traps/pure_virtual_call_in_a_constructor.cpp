struct Shape {
    int cached;
    Shape() : cached(measure()) {}
    int measure() const { return area(); } // trap: pure
    virtual int area() const = 0;
};
struct Square : Shape { int area() const override { return 4; } };

int main() { return Square().cached; }
