// A container builds each service once, on demand, from the types that its constructor asks for.
#include <cstdio>
#include <typeinfo>

template <class...> struct Needs {};

struct Service {
    virtual ~Service() = default;
};

class Container {
    struct Entry {
        const std::type_info *interface;
        Service *(*create)(Container &);
        Service *(*find)(Service *);
        Service *instance;
    } entries[8];
    int count = 0;
    Service *built[8], **next_built = built;

    template <class Implementation, class... Dependencies> Implementation *construct(Needs<Dependencies...>) {
        return new Implementation{get<Dependencies>()...};
    }

public:
    ~Container() {
        while (next_built != built) delete *--next_built;
    }
    template <class Implementation, class... Interfaces> Container &provide() {
        constexpr auto create = [](Container &self) -> Service * {
            return *self.next_built++ = self.construct<Implementation>(typename Implementation::needs());
        };
        auto find = [](Service *service) -> Service * { return typeid(*service) == typeid(Implementation) ? service : nullptr; };
        ((entries[count++] = Entry{&typeid(Interfaces), create, find, nullptr}), ...);
        return *this;
    }
    template <class Interface> Interface *get() {
        for (int i = count; i--;) {
            auto &[interface, create, find, instance] = entries[i];
            if (*interface != typeid(Interface)) continue;
            for (Service **earlier = built; !instance && earlier != next_built;) instance = find(*earlier++);
            return dynamic_cast<Interface *>(instance ? instance : instance = create(*this));
        }
        return nullptr;
    }
};

struct Clock : virtual Service { virtual int now() = 0; };
struct Log : virtual Service { virtual void note(const char *) = 0; };
struct Reader : virtual Service { virtual int read(int key) = 0; };
struct Writer : virtual Service { virtual void write(int key, int value) = 0; };
struct Mailer : virtual Service { virtual void send() = 0; };

template <int step> struct Ticking : Clock {
    using needs = Needs<>;
    int time = 0;
    int now() override { return time += step; }
    ~Ticking() override { printf("clock stops at %d\n", time); }
};

struct StampedLog : Log {
    using needs = Needs<Clock>;
    Clock &clock;
    StampedLog(Clock *clock) : clock(*clock) { note("log opens"); }
    ~StampedLog() override { note("log closes"); }
    void note(const char *text) override { printf("[%03d] %s\n", clock.now(), text); }
};

struct Store final : Reader, Writer {
    using needs = Needs<Log>;
    Log *log;
    int values[4] = {};
    Store(Log *log) : log(log) { log->note("store opens"); }
    ~Store() override { log->note("store closes"); }
    int read(int key) override { return values[key]; }
    void write(int key, int value) override { values[key] = value, log->note("write"); }
};

struct Shop : virtual Service {
    using needs = Needs<Writer, Mailer, Reader, Clock>;
    Writer *writer;
    Reader *reader;
    Shop(Writer *writer, Mailer *mailer, Reader *reader, Clock *) : writer(writer), reader(reader) {
        printf("mailer %d, one store %d\n", mailer != nullptr, static_cast<Service *>(writer) == static_cast<Service *>(reader));
    }
    int sell(int item) { return writer->write(item, reader->read(item) + 1), reader->read(item); }
};

int main() {
    Container container;
    container.provide<Shop, Shop>().provide<Store, Reader, Writer>().provide<Ticking<1>, Clock>();
    container.provide<StampedLog, Log>().provide<Ticking<25>, Clock>();
    for (int i = 0; i < 3; ++i) printf("sold %d\n", container.get<Shop>()->sell(i % 2));
}
