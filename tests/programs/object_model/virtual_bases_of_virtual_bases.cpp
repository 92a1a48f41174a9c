// Every constructor and destructor sees its own class, and virtual bases where the complete object has them.
#include <cstdio>
#include <typeinfo>

struct Core {
    int core = 1;
    virtual ~Core() {}
    virtual int who() const { return core; }
};
struct Plain { int plain = 2; };
struct Middle : virtual Plain, virtual Core {
    int middle = 30;
    Middle() { probe("Middle"); }
    ~Middle() override { probe("~Middle"); }
    int who() const override { return middle + plain; }
    void probe(const char* when) const {
        const Core* root = this;
        printf("%s %d %d %d %d\n", when, root->who(), plain, typeid(*root) == typeid(Middle),
               dynamic_cast<const Middle*>(root) == this);
    }
};
struct Extra {
    long extra;
    explicit Extra(long e) : extra(e) {}
    virtual long more() const { return extra; }
};
struct Branch : Extra, virtual Middle {
    Branch() : Extra(400) { probe("Branch"); }
    explicit Branch(int bonus) : Branch() { plain += bonus; }
    ~Branch() override { probe("~Branch"); }
    int who() const override { return int(more()) + middle; }
};
struct Twig : Branch {
    using Branch::Branch;
    long more() const override { return extra + 1000; }
};
struct Other : virtual Middle { char other[13] = "other"; };
struct Tree : Other, Twig {
    Tree() : Twig(5) { probe("Tree"); }
    ~Tree() override { probe("~Tree"); }
};
struct Forest { char gap = 0; Tree trees[2]; };

int main() {
    { Twig twig(1); twig.probe("twig"); }
    Core* core = new Tree;
    Extra* across = dynamic_cast<Extra*>(core);
    printf("%ld %s %d\n", across->more(), dynamic_cast<Other&>(*across).other,
           dynamic_cast<void*>(core) == dynamic_cast<void*>(across));
    delete core;
    Forest forest;
    Plain* none = static_cast<Tree*>(nullptr);
    Plain& plain = forest.trees[1];
    printf("%d %d\n", plain.plain, none == nullptr);
}
