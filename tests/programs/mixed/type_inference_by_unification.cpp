// Infers the types of lambda-calculus terms, with double dispatch and scopes chained on the stack.
#include <cstdio>

struct Arrow;
struct Type {
    static inline Type *newest;
    Type *const previous = newest;
    Type() { newest = this; }
    virtual ~Type() { newest = previous; }
    virtual Type &resolved() { return *this; }
    virtual bool mentions(const Type &other) { return this == &other; }
    virtual bool unify(Type &other) = 0;
    virtual bool unify_with(Arrow &arrow) = 0;
    virtual void print(char &next_name, bool on_left = false) = 0;
};

static bool unify(Type &first, Type &second) {
    Type &left = first.resolved(), &right = second.resolved();
    return &left == &right || left.unify(right);
}

struct Arrow : Type {
    Type &from, &to;
    Arrow(Type &from, Type &to) : from(from), to(to) {}
    bool mentions(const Type &other) override {
        return from.resolved().mentions(other) || to.resolved().mentions(other);
    }
    bool unify(Type &other) override { return other.unify_with(*this); }
    bool unify_with(Arrow &other) override { return ::unify(from, other.from) && ::unify(to, other.to); }
    void print(char &next_name, bool on_left) override {
        printf("%s", on_left ? "(" : "");
        from.resolved().print(next_name, true);
        printf(" -> ");
        to.resolved().print(next_name);
        printf("%s", &")"[!on_left]);
    }
};

struct Unknown : Type {
    Type *solution = nullptr;
    char name = 0;
    Type &resolved() override { return solution ? *(solution = &solution->resolved()) : *this; }
    bool unify(Type &other) override { return !other.mentions(*this) && (solution = &other); }
    bool unify_with(Arrow &arrow) override { return unify(arrow); }
    void print(char &next_name, bool) override { putchar(name ? name : name = next_name++); }
};

struct Scope {
    char name;
    Type *type;
    const Scope *outer;
    Type *find(char wanted) const { return name == wanted ? type : outer ? outer->find(wanted) : nullptr; }
};

// term := atom atom*     atom := letter | '\' letter '.' term | '(' term ')'
class Inference {
public:
    explicit Inference(const char *text) : cursor(text) {}
    ~Inference() {
        while (Type::newest) delete Type::newest;
    }
    Type *term(const Scope &scope) {
        Type *function = atom(scope);
        while (function && *cursor && *cursor != ')') {
            Type *argument = atom(scope), *result = new Unknown;
            if (!argument) return nullptr;
            if (!unify(*function, *new Arrow(*argument, *result))) return fail("infinite type");
            function = result;
        }
        return function;
    }
    const char *problem = nullptr;

private:
    decltype(nullptr) fail(const char *why) { return problem = why, nullptr; }
    Type *atom(const Scope &scope) {
        if (const char letter = *cursor++; letter == '(') {
            Type *inner = term(scope);
            return ++cursor, inner;
        } else if (letter == '\\') {
            const Scope inner = {*cursor, new Unknown, &scope};
            cursor += 2;
            Type *body = term(inner);
            return body ? new Arrow(*inner.type, *body) : nullptr;
        } else {
            Type *type = scope.find(letter);
            return type ? type : fail("unbound name");
        }
    }
    const char *cursor;
};

int main() {
    static const char terms[][32] = {
        R"(\x.x)",          R"(\f.\g.\x.f(gx))",     R"(\x.\y.\z.xz(yz))", R"(\x.xx)",
        R"(\f.\x.f(f(fx)))", R"(\p.p(\a.\b.a))",      R"(\x.y)",            R"((\n.\f.\x.f(nfx))(\f.\x.x))",
    };
    for (const auto &text : terms) {
        Inference inference(text);
        printf("%30s : ", text);
        char name = 'a';
        if (Type *type = inference.term({})) type->resolved().print(name);
        puts(inference.problem ? inference.problem : "");
    }
}
