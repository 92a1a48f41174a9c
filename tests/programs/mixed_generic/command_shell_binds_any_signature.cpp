// A shell binds functions and methods of any signature, parsing each argument by its type.
#include <cstdio>
#include <cstring>

template <size_t...> struct Indices {};
template <size_t count, size_t... done> struct MakeIndices : MakeIndices<count - 1, count - 1, done...> {};
template <size_t... done> struct MakeIndices<0, done...> : Indices<done...> {};

template <size_t index, class T> struct Element { T value; };
template <class Order, class... Types> struct Tuple;
template <size_t... indices, class... Types> struct Tuple<Indices<indices...>, Types...> : Element<indices, Types>... {
    template <class Function> decltype(auto) apply(Function &&function) { return function(Element<indices, Types>::value...); }
};
template <class... Types, size_t... indices> auto tuple_for(Indices<indices...>) -> Tuple<Indices<indices...>, Types...>;

class Shell;
struct Input {
    Shell &shell;
    const char *cursor;
    long evaluate();
};

template <class T> struct Reader {
    static T read(Input &input) { return static_cast<T>(input.evaluate()); }
};
template <class T> struct Reader<const T &> : Reader<T> {};
template <> struct Reader<char> {
    static char read(Input &input) { return (input.cursor += 2)[-1]; }
};

struct Command {
    const char *name;
    Command *next;
    Command(const char *name, Command *next) : name(name), next(next) {}
    virtual ~Command() { delete next; }
    virtual long invoke(Input &) = 0;
};

template <class Callable, class Result, class... Parameters> struct Bound : Command {
    Callable callable;
    Bound(const char *name, Command *next, Callable callable) : Command(name, next), callable(callable) {}
    long invoke(Input &input) override {
        using Arguments = decltype(tuple_for<decltype(Reader<Parameters>::read(input))...>(MakeIndices<sizeof...(Parameters)>()));
        Arguments arguments{{Reader<Parameters>::read(input)}...};
        return finish(arguments, static_cast<Result *>(nullptr));
    }
    template <class Arguments> long finish(Arguments &arguments, const void *) { return arguments.apply(callable), 0; }
    template <class Arguments, class T, class = T &> long finish(Arguments &arguments, T *) { return arguments.apply(callable); }
};

class Shell {
    friend Input;
    Command *commands = nullptr;
    template <class Result, class... Parameters, class Callable> void add(const char *name, Callable callable) {
        commands = new Bound<Callable, Result, Parameters...>(name, commands, callable);
    }

public:
    ~Shell() { delete commands; }
    template <class Result, class... Parameters> void bind(const char *name, Result (*function)(Parameters...)) {
        add<Result, Parameters...>(name, function);
    }
    template <class Object, class Owner, class Result, class... Parameters>
    void bind(const char *name, Object *object, Result (Owner::*method)(Parameters...)) {
        add<Result, Parameters...>(name, [owner = static_cast<Owner *>(object), method](Parameters... arguments) { return (owner->*method)(arguments...); });
    }
};

long Input::evaluate() {
    while (*cursor == ' ') ++cursor;
    for (Command *command = shell.commands; command; command = command->next)
        if (!strncmp(cursor, command->name, strlen(command->name))) return cursor += strlen(command->name), command->invoke(*this);
    long value = 0;
    while (*cursor >= '0' && *cursor <= '9') value = value * 10 + *cursor++ - '0';
    return value;
}

struct Plotter {
    int column = 0;
    virtual void draw(char ink, unsigned char count) = 0;
    int where() { return column; }
};
struct Spool { long padding = 0; virtual ~Spool() = default; };
struct Terminal : Spool, virtual Plotter {
    void draw(char ink, unsigned char count) override {
        for (; count--; ++column) putchar(ink);
    }
};

template <class T> T difference(const T &a, T b) { return a - b; }

int main() {
    Terminal terminal;
    Shell shell;
    shell.bind("sub", difference<long>);
    shell.bind("wrap", &difference<unsigned short>);
    shell.bind("pick", +[](bool first, float a, float b) { return (first ? a : b) * 1.5f; });
    shell.bind("draw", &terminal, &Plotter::draw);
    shell.bind("bar", &terminal, &Terminal::draw);
    shell.bind("where", &terminal, &Terminal::where);
    const char *script[] = {"sub 3 sub 10 4", "wrap 1 2", "draw * 261", "pick bar = where 7 sub where 1"};
    for (const char *line : script) printf(" -> %ld\n", Input{shell, line}.evaluate());
}
