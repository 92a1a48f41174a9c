// An entity-component store finds each component's pool by typeid and queries by a lambda's parameters.
#include <cstdio>
#include <typeinfo>

constexpr int max_entities = 8;

struct AnyPool {
    AnyPool *next;
    unsigned present : max_entities;
    explicit AnyPool(AnyPool *next) : next(next), present(0) {}
    virtual ~AnyPool() { delete next; }
    virtual const std::type_info &holds() const = 0;
    virtual void erase(int entity) { present &= ~(1u << entity); }
};

template <class Component> struct Pool : AnyPool {
    using AnyPool::AnyPool;
    Component items[max_entities]{};
    const std::type_info &holds() const override { return typeid(Component); }
    void erase(int entity) override {
        if (present >> entity & 1) farewell(items[entity], 0);
        AnyPool::erase(entity);
    }
    template <class T> static auto farewell(T &item, int) -> decltype(item.on_erase()) { item.on_erase(); }
    template <class T> static void farewell(T &, long) {}
};

template <class T> struct Plain { using type = T; };
template <class T> struct Plain<const T> : Plain<T> {};

class World {
    AnyPool *pools = nullptr;
    int created = 0;

    template <class Component> auto &pool() {
        using Wanted = Pool<typename Plain<Component>::type>;
        for (AnyPool *each = pools; each; each = each->next)
            if (each->holds() == typeid(Component)) return dynamic_cast<Wanted &>(*each);
        return *static_cast<Wanted *>(pools = new Wanted(pools));
    }
    template <class System, class... Components>
    int run(const System &system, void (System::*)(int, Components &...) const) {
        int matched = 0;
        for (int entity = 0; entity < created; ++entity)
            if ((pool<Components>().present & ... & (1u << entity))) ++matched, system(entity, pool<Components>().items[entity]...);
        return matched;
    }

public:
    ~World() { delete pools; }
    template <class... Components> int spawn(Components... components) {
        ((pool<Components>().items[created] = components, pool<Components>().present |= 1 << created), ...);
        return created++;
    }
    void destroy(int entity) {
        for (AnyPool *each = pools; each; each = each->next) each->erase(entity);
    }
    template <class System> int each(System system) { return run(system, &System::operator()); }
};

struct Position { int x, y; };
struct Velocity { signed dx : 4, dy : 4; };
struct Parent { int entity; };
struct Name {
    const char *text;
    void on_erase() { printf("%s is gone\n", text); }
};

static void destroy_family(World &world, int root) {
    world.destroy(root);
    world.each([&, root](int entity, const Parent &parent) {
        if (parent.entity == root) destroy_family(world, entity);
    });
}

int main() {
    World world;
    const int ship = world.spawn(Name{"ship"}, Position{0, 9}, Velocity{2, -4});
    const int turret = world.spawn(Parent{ship}, Name{"turret"});
    world.spawn(Position{5, 5}, Name{"rock"});
    world.spawn(Name{"shell"}, Parent{turret}, Velocity{7, 7}, Position{});
    world.spawn(Velocity{-8, 0}, Position{1, 1});
    for (int tick = 0; tick < 4; ++tick) {
        const int moved = world.each([](int, Position &position, const Velocity &velocity) {
            position.x += velocity.dx, position.y += velocity.dy;
        });
        world.each([&](int entity, const Name &name, const Position &position) {
            printf("%s(%d,%d) ", name.text, position.x, position.y);
            if (position.y < 0) destroy_family(world, entity);
        });
        printf("moved %d\n", moved);
    }
}
