#include <cstdio>

class Base {
public:
    explicit Base(int value) : value(value) {}
    virtual ~Base() { printf("~Base %d\n", value); }
    virtual int result() const { return value; }

private:
    int value;
};

class Derived : public Base {
public:
    Derived(int base_value, int value) : Base(base_value), value(value) {}
    ~Derived() override { printf("~Derived %d\n", value); }
    int result() const override { return Base::result() * value; }

private:
    int value; // not the same field as Base::value
};

int main() {
    Base base(5);
    Derived derived(6, 7);
    Base *object = &base;
    printf("%d\n", object->result());
    object = &derived;
    printf("%d\n", object->result());
}
