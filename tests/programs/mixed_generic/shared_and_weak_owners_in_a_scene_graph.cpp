// Shared and weak pointers with erased deleters convert across the bases of scene nodes.
#include <cstdio>

template <class T> struct Identity { using type = T; };
template <class T> struct Identity<T &> { using type = T; };
template <class T> T &&forward(typename Identity<T>::type &value) { return static_cast<T &&>(value); }

struct Control {
    static inline int alive;
    unsigned short strong : 8, weak : 8;
    Control() : strong(0), weak(0) { ++alive; }
    virtual ~Control() { --alive; }
    virtual void dispose() = 0;
};

template <class T, bool owns> class Handle {
    template <class, bool> friend class Handle;
    T *object = nullptr;
    Control *control = nullptr;

public:
    Handle() = default;
    Handle(T *object, Control *control) : object(object), control(object ? control : nullptr) {
        if (this->control) control->strong += owns, ++control->weak;
    }
    Handle(const Handle &other) : Handle(other.get(), other.control) {}
    template <class U, bool other_owns> Handle(const Handle<U, other_owns> &other) : Handle(other.get(), other.control) {}
    Handle &operator=(Handle other) {
        [&](auto... fields) {
            ([&](auto kept) { this->*fields = other.*fields, other.*fields = kept; }(this->*fields), ...);
        }(&Handle::object, &Handle::control);
        return *this;
    }
    ~Handle() {
        if (!control) return;
        if (owns && --control->strong == 0) control->dispose();
        if (--control->weak == 0) delete control;
    }
    T *get() const { return control && control->strong ? object : nullptr; }
    T *operator->() const { return get(); }
    explicit operator bool() const { return get(); }
    template <class U> Handle<U, owns> as() const { return {dynamic_cast<U *>(get()), control}; }
    template <class Field, class Owner> Handle<Field, owns> operator->*(Field Owner::*field) const { return {&(object->*field), control}; }
};
template <class T> using Shared = Handle<T, true>;
template <class T> using Weak = Handle<T, false>;

template <class T, class Deleter> Shared<T> adopt(T *object, Deleter deleter) {
    struct Block : Control {
        T *object;
        Deleter deleter;
        Block(T *object, Deleter deleter) : object(object), deleter(deleter) {}
        void dispose() override { deleter(object); }
    };
    return {object, new Block(object, deleter)};
}

template <class T, class... Arguments> Shared<T> make(Arguments &&...arguments) {
    return adopt(new T(forward<Arguments>(arguments)...), [](T *object) { delete object; });
}

struct Node {
    const char *name;
    Weak<Node> parent;
    Shared<Node> child;
    Node(const char *name = "unnamed") : name(name) {}
    virtual ~Node() { printf("~%s\n", name); }
    int depth() const { return parent ? parent->depth() + 1 : 0; }
};
struct Glowing : virtual Node { int watts = 60; };
struct Solid : virtual Node { int grams = 250; };
struct Lamp : Solid, Glowing {
    Lamp(const char *name, int &&power) : Node(name) { watts = power; }
};

static Shared<Node> attach(const Shared<Node> &parent, Shared<Node> child) {
    child->parent = parent;
    return parent->child = child;
}

int main() {
    Node stage("stage");
    {
        Shared<Node> root = adopt(&stage, [&stage](Node *) { puts("release"), stage.child = {}; });
        Weak<Solid> watcher;
        Shared<int> power;
        {
            auto lamp = make<Lamp>("lamp", 75);
            attach(attach(attach(root, make<Solid>()), lamp), make<Node>("moth"));
            watcher = lamp;
        }
        for (Shared<Node> node = root; node; node = node->child)
            printf("%s depth %d solid %d glowing %d\n", node->name, node->depth(), bool(node.as<Solid>()), bool(node.as<Glowing>()));
        power = watcher.as<Glowing>()->*&Glowing::watts;
        root = {};
        printf("%d watts at depth %d, %d blocks\n", *power.get(), watcher->depth(), Control::alive);
        power = {};
        printf("watcher %d, %d blocks\n", bool(watcher), Control::alive);
    }
    printf("%d blocks\n", Control::alive);
}
