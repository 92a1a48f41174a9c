// Multimethods: a table of rules, registered as lambdas, picks by the dynamic types of two objects.
#include <cstdio>
#include <initializer_list>
#include <typeinfo>

struct Thing {
    int energy;
    explicit Thing(int energy = -1) : energy(energy) {}
    virtual ~Thing() = default;
};
struct Armoured : virtual Thing { int plates = 2; };
struct Explosive : virtual Thing { int yield = 40; };
struct Rock : Thing { using Thing::Thing; };
struct Mine : Explosive {
    Mine() : Thing(5) {}
};
struct Tank : Armoured, Explosive {
    Tank() : Thing(100) { yield = 15; }
};

template <class Lambda> struct Signature : Signature<decltype(&Lambda::operator())> {};
template <class Closure, class A, class B> struct Signature<void (Closure::*)(A &, B &) const> {
    using First = A;
    using Second = B;
};
template <class A, class B> struct Signature<void (*)(A &, B &)> {
    using First = A;
    using Second = B;
};

template <class Base> class Multimethod {
    struct Rule {
        Rule *next = nullptr;
        virtual ~Rule() { delete next; }
        virtual bool attempt(Base &, Base &) const = 0;
    } *rules = nullptr, **last = &rules;

    template <class Action> struct RuleFor;

public:
    mutable int attempts = 0;
    template <class... Actions> explicit Multimethod(Actions... actions) { (add(actions), ...); }
    ~Multimethod() { delete rules; }
    template <class Action> void add(Action action) { last = &(*last = new RuleFor<Action>(action))->next; }
    void operator()(Base &a, Base &b) const {
        for (const Rule *rule = rules; rule; rule = rule->next, ++attempts)
            if (rule->attempt(a, b) || rule->attempt(b, a)) return;
        puts("nothing happens");
    }
};

template <class Base> template <class Action> struct Multimethod<Base>::RuleFor : Rule {
    Action action;
    explicit RuleFor(Action action) : action(action) {}
    bool attempt(Base &a, Base &b) const override {
        auto *first = dynamic_cast<typename Signature<Action>::First *>(&a);
        auto *second = dynamic_cast<typename Signature<Action>::Second *>(&b);
        return first && second && (action(*first, *second), true);
    }
};

static void scrape(Armoured &armoured, const Rock &rock) {
    printf("scrape, %d left\n", armoured.energy -= rock.energy / armoured.plates);
}

int main() {
    Multimethod<Thing> collide(scrape, [](Tank &a, Tank &b) { printf("standoff %d\n", a.energy - b.energy); });
    collide.add([&collide](Explosive &bomb, Thing &victim) {
        printf("blast of %d%s: ", bomb.yield, typeid(bomb) == typeid(victim) ? " on its own kind" : "");
        Rock shrapnel(bomb.yield);
        bomb.yield /= 3;
        if (shrapnel.energy) collide(shrapnel, victim);
        else puts("spent");
    });
    static Tank veteran;
    Mine mine;
    Thing *rookie = static_cast<Explosive *>(new Tank), *rock = new Rock(9);
    struct Pair { Thing &a, &b; };
    for (auto [a, b] : {Pair{*rock, veteran}, {*rookie, veteran}, {mine, *rookie}, {*rock, *rock}, {mine, mine}})
        collide(a, b);
    printf("%d attempts\n", collide.attempts);
    delete rookie, delete rock;
}
