// An organisation chart of people with several roles over one virtual base, deep-copied and queried.
#include <cstdio>
#include <initializer_list>
#include <typeinfo>

struct Person {
    static inline int population = 0;
    const char *name;
    unsigned grade : 3, remote : 1;
    explicit Person(const char *name = "?", unsigned grade = 0) : name(name), grade(grade), remote(grade & 1) { ++population; }
    Person(const Person &other) : Person(other.name, other.grade + 1) {}
    Person &operator=(const Person &) = delete;
    virtual ~Person() { --population; }
    virtual Person *clone() const = 0;
    virtual long cost() const { return 1000 * (grade + 1); }
    virtual const char *title() const { return "person"; }
};

struct Engineer : virtual Person {
    int patents = 2;
    const char *hired_as = title();
    const char *title() const override { return "engineer"; }
    long bonus() const { return 50 * patents; }
};

struct Seller : virtual Person {
    int deals = 7;
    virtual long commission() const { return 11 * deals; }
};

class Manager : public virtual Person {
    Person *reports[3] = {};

public:
    Manager() = default;
    Manager(const Manager &other) : Person(other) {
        for (int i = 0; i < 3; ++i) reports[i] = other.reports[i] ? other.reports[i]->clone() : nullptr;
    }
    ~Manager() override {
        for (Person *report : reports) delete report;
    }
    template <class... People> Manager *leading(People *...people) {
        Person **slot = reports;
        return ((*slot++ = people), ..., this);
    }
    template <class Visit> void each(Visit visit) const {
        for (const Person *report : reports)
            if (report) visit(*report);
    }
    long cost() const override {
        long total = Person::cost();
        each([&total](auto &report) { total += report.cost(); });
        return total;
    }
};

template <class... Roles> struct Employee : Roles... {
    Employee(const char *name, unsigned grade) : Person(name, grade) {}
    Employee *clone() const override { return new Employee(*this); }
    const char *title() const override { return sizeof...(Roles) > 1 ? "generalist" : "specialist"; }
};

struct Founder final : Employee<Seller, Manager, Engineer> {
    Founder() : Person("fay", 7), Employee("ignored", 0) {}
    Founder *clone() const override { return new Founder(*this); }
    long commission() const override { return bonus() + Seller::commission(); }
};

template <class> constexpr bool is_method = false;
template <class Result> constexpr bool is_method<Result() const> = true;

template <class Role, class Member> long total(const Person &person, Member Role::*member) {
    long sum = 0;
    if (auto role = dynamic_cast<const Role *>(&person)) {
        if constexpr (is_method<Member>) sum = (role->*member)();
        else sum = role->*member;
    }
    if (auto manager = dynamic_cast<const Manager *>(&person)) manager->each([&](const Person &report) { sum += total(report, member); });
    return sum;
}

static void chart(const Person &person, int depth = 0) {
    const auto *engineer = dynamic_cast<const Engineer *>(&person);
    printf("%*s%s g%d%s %s/%s%s\n", depth, "", person.name, person.grade, person.remote ? "r" : "", person.title(),
           engineer ? engineer->hired_as : "-", typeid(person) == typeid(Founder) ? " *" : "");
    if (auto manager = dynamic_cast<const Manager *>(&person)) manager->each([depth](const Person &report) { chart(report, depth + 2); });
}

int main() {
    {
        Founder founder;
        founder.leading((new Employee<Engineer, Manager>("eli", 4))->leading(new Employee<Engineer>("ida", 1), new Employee<Seller, Engineer>("max", 2)),
                        new Employee<Seller>("sol", 3));
        const Seller *next_year = founder.clone();
        for (const Person *top : {static_cast<const Person *>(&founder), static_cast<const Person *>(next_year)}) {
            chart(*top);
            printf("cost %ld, commission %ld, bonus %ld, deals %ld, %d people\n", top->cost(), total(*top, &Seller::commission),
                   total(*top, &Engineer::bonus), total(*top, &Seller::deals), Person::population);
        }
        delete next_year;
    }
    printf("%d people\n", Person::population);
}
