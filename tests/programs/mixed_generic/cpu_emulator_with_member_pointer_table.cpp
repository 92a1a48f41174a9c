// A small CPU decodes bit-fields and dispatches through a constexpr table of member function templates.
#include <cstdint>
#include <cstdio>
#include <cstring>

struct Instruction {
    uint16_t opcode : 3, target : 2;
    bool immediate : 1;
    int16_t operand : 10;
};
static_assert(sizeof(Instruction) == 2);

struct Device {
    virtual int16_t read(int) { return 0; }
    virtual void write(int address, int16_t value) = 0;
};

template <int size> struct Memory : virtual Device {
    int16_t words[size] = {};
    int16_t read(int address) override { return words[address & (size - 1)]; }
    void write(int address, int16_t value) override { words[address & (size - 1)] = value; }
};

template <class Base, int port> struct WithConsole : Base {
    void write(int address, int16_t value) override {
        if (address == port) printf("%d ", value);
        else Base::write(address, value);
    }
};

enum Opcode { set, add, multiply, load, store, branch_if_less, call_or_return, opcode_count };

class Cpu {
    using Handler = void (Cpu::*)(int16_t &, int16_t);
    template <Opcode opcode> void execute(int16_t &target, int16_t value) {
        if constexpr (opcode == load) target = bus.read(value);
        else if constexpr (opcode == store) bus.write(value, target);
        else if constexpr (opcode == branch_if_less) counter += flags.negative ? value : 0;
        else {
            const int wide = opcode == set ? value : opcode == add ? target + value : target * value;
            target = int16_t(wide);
            flags.negative = target < 0;
            flags.overflows += wide != target;
        }
    }
    template <int... opcodes> struct Table {
        static constexpr Handler handlers[] = {&Cpu::execute<Opcode(opcodes)>...};
    };
    template <int count, int... done> struct TableOf : TableOf<count - 1, count - 1, done...> {};
    template <int... done> struct TableOf<0, done...> : Table<done...> {};

    Device &bus;
    const Instruction *program, *counter = nullptr;

public:
    struct { unsigned char negative : 1, : 2, overflows : 2, returning : 1; } flags{};
    int16_t registers[4] = {};
    Cpu(Device &bus, const Instruction *program) : bus(bus), program(program) {}
    void run(int entry);
};

template <> void Cpu::execute<call_or_return>(int16_t &, int16_t entry) {
    const Instruction *const resume = counter;
    if (entry >= 0) run(entry), counter = resume;
    flags.returning = entry < 0;
}

void Cpu::run(int entry) {
    for (counter = program + entry; !flags.returning;) {
        const auto [opcode, target, immediate, operand] = *counter++;
        const Handler handler = TableOf<opcode_count>::handlers[opcode];
        (this->*handler)(registers[target], immediate ? operand : registers[operand]);
    }
}

template <Opcode opcode> constexpr Instruction with(uint16_t target, int16_t value) { return {opcode, target, true, value}; }
template <Opcode opcode> constexpr Instruction from(uint16_t target, int16_t source) { return {opcode, target, false, source}; }

// Prints factorials while returning from a recursion that counts register 0 down.
constexpr Instruction factorials[] = {
    with<set>(1, 1),      with<add>(0, -1),     with<branch_if_less>(0, 7), from<store>(0, 0),
    with<call_or_return>(0, 0), with<add>(3, 1), from<multiply>(1, 3),      with<store>(1, -1),
    from<load>(2, 3),     with<add>(2, -512),   with<call_or_return>(0, -1),
};

int main() {
    auto *machine = new WithConsole<Memory<16>, -1>;
    Cpu cpu(*machine, factorials);
    cpu.registers[0] = 12;
    cpu.run(0);
    unsigned char flag_byte;
    memcpy(&flag_byte, &cpu.flags, 1);
    printf("\nflags %#x, registers", flag_byte & 0x39);
    for (auto value : cpu.registers) printf(" %d", value);
    for (const Instruction &instruction : factorials) {
        uint16_t bits;
        memcpy(&bits, &instruction, sizeof bits);
        printf("%c%04x", &instruction == factorials ? '\n' : ' ', bits);
    }
    printf("\nword 7 is %d\n", machine->read(7 + 32));
    delete machine;
}
