// Acyclic visitors, assembled from lambdas and found by cross-casts, rewrite Boolean formulas.
#include <cstdio>

struct AnyVisitor {
    virtual ~AnyVisitor() = default;
};
template <class Node> struct Visits {
    virtual void visit(const Node &) = 0;
};

struct Formula {
    static inline const Formula *newest = nullptr;
    const Formula *older = newest;
    Formula() { newest = this; }
    virtual ~Formula() { newest = older; }
    virtual bool accept(AnyVisitor &) const { return false; }
};

// A visitor that does not know a class is offered its base.
template <class Self, class Base = Formula> struct Visitable : Base {
    using Base::Base;
    bool accept(AnyVisitor &visitor) const override {
        if (auto *knows = dynamic_cast<Visits<Self> *>(&visitor)) return knows->visit(static_cast<const Self &>(*this)), true;
        return Base::accept(visitor);
    }
};

using Ref = const Formula &;
struct Atom : Visitable<Atom> {
    char name;
    explicit Atom(char name) : name(name) {}
};
struct Not : Visitable<Not> {
    Ref inner;
    explicit Not(const Formula *inner) : inner(*inner) {}
};
struct Binary : Visitable<Binary> {
    Ref left, right;
    Binary(Ref left, Ref right) : left(left), right(right) {}
    virtual char sign() const = 0;
};
template <char symbol> struct Joined : Visitable<Joined<symbol>, Binary> {
    using Visitable<Joined, Binary>::Visitable;
    char sign() const override { return symbol; }
};
using And = Joined<'&'>;
using Or = Joined<'|'>;

Ref operator!(Ref inner) { return *new Not(&inner); }
Ref operator&(Ref left, Ref right) { return *new And(left, right); }
Ref operator|(Ref left, Ref right) { return *new Or(left, right); }

template <class Lambda, class Result, class Node> Node node_of(Result (Lambda::*)(const Node &) const);

template <class Result, class Lambda, class Node = decltype(node_of(&Lambda::operator()))> struct Arm : Visits<Node> {
    Result &result;
    Lambda lambda;
    Arm(Result &result, Lambda lambda) : result(result), lambda(lambda) {}
    void visit(const Node &node) override { result = lambda(node); }
};

template <class Result, class... Lambdas> Result match(Ref formula, Result result, Lambdas... lambdas) {
    struct Visitor : Arm<Result, Lambdas>..., AnyVisitor {
        Visitor(Result &result, Lambdas... lambdas) : Arm<Result, Lambdas>(result, lambdas)... {}
    } visitor(result, lambdas...);
    formula.accept(visitor);
    return result;
}

static int print(Ref formula) {
    return match(formula, 0, [](const Atom &atom) { return putchar(atom.name), 1; },
                 [](const Not &node) { return putchar('!'), print(node.inner); },
                 [](const Binary &node) {
                     int atoms = (putchar('('), print(node.left));
                     atoms += (putchar(node.sign()), print(node.right));
                     return putchar(')'), atoms;
                 });
}

static Ref push_negations(Ref formula, bool negated) {
    return *match(formula, negated ? &!formula : &formula,
                  [=](const Not &node) { return &push_negations(node.inner, !negated); },
                  [=](const Binary &node) {
                      Ref left = push_negations(node.left, negated), right = push_negations(node.right, negated);
                      return &((node.sign() == '&') != negated ? left & right : left | right);
                  });
}

static bool holds(Ref formula, unsigned truths) {
    return match(formula, false, [&](const Atom &atom) { return truths >> (atom.name - 'a') & 1; },
                 [&](const Not &node) { return !holds(node.inner, truths); },
                 [&](const And &node) { return holds(node.left, truths) && holds(node.right, truths); },
                 [&](const Or &node) { return holds(node.left, truths) || holds(node.right, truths); });
}

int main() {
    const Atom a('a'), b('b'), c('c');
    const Formula *formula = &!((a & !b) | !(c | !!a) | (b & c));
    for (int round = 0; round < 2; ++round, formula = &push_negations(*formula, false)) {
        printf(" has %d atoms; true for ", print(*formula));
        for (unsigned truths = 0; truths < 8; ++truths) putchar(holds(*formula, truths) ? '0' + truths : '.');
        putchar('\n');
    }
    while (Formula::newest != &c) delete Formula::newest;
}
