// A Lisp whose values are virtual classes, with closures and a mark-and-sweep collector.
#include <cstdio>
#include <cstring>

struct Value {
    static inline Value *all = nullptr;
    Value *older = all;
    bool marked = false;
    Value() { all = this; }
    virtual ~Value() = default;
    virtual Value *eval(Value *) { return this; }
    virtual Value *head() { return nullptr; }
    virtual Value *tail() { return nullptr; }
    virtual long number() const { return 0; }
    virtual bool is(const char *) const { return false; }
    virtual Value *apply(Value *) { return nullptr; }
    Value *at(int index) { return index ? tail()->at(index - 1) : head(); }
};

struct Number : Value {
    long value;
    explicit Number(long value) : value(value) {}
    long number() const override { return value; }
};

struct Pair : Value {
    Value *first, *rest;
    Pair(Value *first, Value *rest) : first(first), rest(rest) {}
    Value *head() override { return first; }
    Value *tail() override { return rest; }
    Value *eval(Value *scope) override;
};

struct Symbol : Value {
    char name[8] = {};
    Symbol(const char *text, size_t length) { memcpy(name, text, length); }
    bool is(const char *other) const override { return !strcmp(name, other); }
    Value *eval(Value *scope) override {
        while (!scope->head()->head()->is(name)) scope = scope->tail();
        return scope->head()->tail();
    }
};

struct Closure : Pair {
    using Pair::Pair;
    Value *apply(Value *argument) override {
        return first->at(2)->eval(new Pair(new Pair(first->at(1), argument), rest));
    }
};

Value *Pair::eval(Value *scope) {
    if (first->is("fn")) return new Closure(this, scope);
    if (first->is("if")) return at(at(1)->eval(scope)->number() ? 2 : 3)->eval(scope);
    if (first->is("let")) {
        Pair *binding = new Pair(at(1), nullptr);
        scope = new Pair(binding, scope);
        binding->rest = at(2)->eval(scope);
        return at(3)->eval(scope);
    }
    if (!rest->tail()) return first->eval(scope)->apply(at(1)->eval(scope));
    const long left = at(1)->eval(scope)->number(), right = at(2)->eval(scope)->number();
    return new Number(first->is("+") ? left + right : first->is("*") ? left * right : left - right);
}

static Value *parse(const char *&text);

static Value *parse_list(const char *&text) {
    if (*text == ')') return ++text, nullptr;
    return new Pair{parse(text), parse_list(text)};
}

static Value *parse(const char *&text) {
    while (*text == ' ') ++text;
    if (*text == '(') return parse_list(++text);
    const char *start = text;
    long value = 0;
    for (; *text && *text != ' ' && *text != ')'; ++text) value = value * 10 + (*text - '0');
    if (*start >= '0' && *start <= '9') return new Number(value);
    return new Symbol(start, text - start);
}

static void mark(Value *value) {
    for (; value && !value->marked; value = value->tail()) {
        value->marked = true;
        mark(value->head());
    }
}

static void collect(Value *root) {
    mark(root);
    int kept = 0, freed = 0;
    for (Value **link = &Value::all; Value *value = *link;) {
        if (value->marked) {
            value->marked = false, ++kept;
            link = &value->older;
        } else {
            *link = value->older, ++freed;
            delete value;
        }
    }
    printf("  kept %d, freed %d\n", kept, freed);
}

int main() {
    const char *programs[] = {
        "(let fact (fn n (if n (* n (fact (- n 1))) 1)) (fact 19))",
        "(let twice (fn f (fn x (f (f x)))) (((twice twice) (fn x (* x 3))) 2))",
        "(let fib (fn n (if (* n (- n 1)) (+ (fib (- n 1)) (fib (- n 2))) n)) (fib 12))",
        "(let x 5 (let add (fn y (+ x y)) (let x 100 add)))",
    };
    Value *result = nullptr;
    for (const char *text : programs) {
        result = parse(text)->eval(nullptr);
        printf("%ld\n", result->number());
        collect(result);
    }
    printf("%ld\n", result->apply(new Number(2))->number());
    collect(nullptr);
}
