// A transition table is a list of types; states are polymorphic objects and guards are member pointers.
#include <cstdio>
#include <typeinfo>

template <class A, class B> struct Same { static constexpr bool value = false; };
template <class A> struct Same<A, A> { static constexpr bool value = true; };

struct State {
    virtual ~State() = default;
    virtual const char *name() const = 0;
};

template <class From, class Event, class To, auto action = nullptr, auto guard = nullptr> struct Row {
    template <class Machine, class Happened> static bool fire(Machine &machine, const Happened &event) {
        if constexpr (!Same<Event, Happened>::value) {
            return false;
        } else {
            if (!dynamic_cast<From *>(machine.state)) return false;
            if constexpr (!Same<decltype(guard), decltype(nullptr)>::value)
                if (!(machine.*guard)(event)) return false;
            if constexpr (!Same<To, void>::value) {
                delete machine.state;
                machine.state = new To;
            }
            if constexpr (!Same<decltype(action), decltype(nullptr)>::value) (machine.*action)(event);
            return true;
        }
    }
};

template <class Derived> struct Machine {
    State *state;
    ~Machine() { delete state; }
    template <class Event> void post(const Event &event) { dispatch(event, static_cast<typename Derived::Table *>(nullptr)); }
    template <class... Events> void run(Events... events) { ((post(events), printf("-> %s\n", state->name())), ...); }

private:
    template <class Event, template <class...> class List, class... Rows> void dispatch(const Event &event, List<Rows...> *) {
        if (!(... || Rows::fire(static_cast<Derived &>(*this), event))) printf("ignored ");
    }
};

struct Powered : virtual State {};
struct HoldsMoney : virtual State {
    ~HoldsMoney() override { printf("(coins leave the tray) "); }
};

template <const char *label, class... Groups> struct Leaf : virtual State, Groups... {
    const char *name() const override { return label; }
};
constexpr char idle[] = "idle", paying[] = "paying", broken[] = "broken";
using Idle = Leaf<idle, Powered>;
using Paying = Leaf<paying, Powered, HoldsMoney>;
using Broken = Leaf<broken>;

struct Coin { int cents; };
struct Select { int price; };
struct Refund {};
struct Kick { int force; };

template <class...> struct Rows;

struct Till {
    int credit = 0;
    void accept(const Coin &coin) { credit += coin.cents; }
    bool affords(const Select &choice) const { return credit >= choice.price; }
};

struct Vendor : Till, Machine<Vendor> {
    Vendor() : Machine{new Idle} {}
    void vend(const Select &choice) { credit -= choice.price, printf("vend "), post(Refund()); }
    void give_coin(Refund) {
        const int coin = credit >= 50 ? 50 : credit >= 20 ? 20 : 5;
        credit -= coin, printf("%dc ", coin), post(Refund{});
    }
    template <class Event> bool has_credit(const Event &) { return credit > 0; }
    bool is_hard(const Kick &kick) const noexcept { return kick.force > 5; }

    using Table = Rows<Row<Idle, Coin, Paying, &Vendor::accept>,
                       Row<HoldsMoney, Coin, void, &Till::accept>,
                       Row<Paying, Select, void, &Vendor::vend, &Vendor::affords>,
                       Row<HoldsMoney, Refund, void, &Vendor::give_coin, &Vendor::has_credit<Refund>>,
                       Row<HoldsMoney, Refund, Idle>,
                       Row<Powered, Kick, Broken, nullptr, &Vendor::is_hard>>;
};

int main() {
    Vendor vendor;
    vendor.run(Select{65}, Coin{50}, Select{65}, Coin{100}, Kick{1}, Select{65});
    vendor.run(Coin{20}, Kick{9}, Coin{5}, Kick{9});
    printf("%d cents stuck, broken %d\n", vendor.credit, typeid(*vendor.state) == typeid(Broken));
}
