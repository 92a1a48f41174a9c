// Operators build a syntax tree from temporaries; it compiles itself to bytecode, which then runs.
#include <cstdint>
#include <cstdio>
#include <cstring>

#define OPCODES(X) X(push) X(load) X(store) X(add) X(multiply) X(divide) X(remainder) X(unless) X(jump) X(halt)
#define AS_ENUMERATOR(name) name,
#define AS_STRING(name) #name,
enum class Op : uint8_t { OPCODES(AS_ENUMERATOR) };
const char *const op_names[] = {OPCODES(AS_STRING)};

struct Code {
    unsigned char bytes[150];
    int16_t size = 0;
    int emit(Op op, int16_t operand = 0) {
        bytes[size] = uint8_t(op);
        memcpy(&bytes[size + 1], &operand, 2);
        return (size += 3) - 2;
    }
    void patch(int place) { memcpy(bytes + place, &size, sizeof size); }
};

struct Tree {
    virtual void compile(Code &) const = 0;
};
typedef const Tree &Ref;

struct Instruction : Tree {
    Op op;
    int16_t operand;
    const Tree *inputs[2];
    Instruction(Op op, int operand, const Tree *a = nullptr, const Tree *b = nullptr)
        : op(op), operand(operand), inputs{a, b} {}
    void compile(Code &code) const override {
        for (auto input : inputs)
            if (input) input->compile(code);
        if (op != Op::halt) code.emit(op, operand);
    }
};

struct Variable : Instruction {
    explicit Variable(int slot) : Instruction(Op::load, slot) {}
    Instruction operator<<=(Ref value) const { return {Op::store, operand, &value}; }
};

struct If : Tree {
    Ref test, then, otherwise;
    If(Ref test, Ref then, Ref otherwise) : test(test), then(then), otherwise(otherwise) {}
    void compile(Code &code) const override {
        const int16_t top = code.size;
        test.compile(code);
        const int to_else = code.emit(Op::unless);
        then.compile(code);
        const int to_end = code.emit(Op::jump, top);
        code.patch(to_else);
        finish(code, to_end);
    }
    virtual void finish(Code &code, int to_end) const { otherwise.compile(code), code.patch(to_end); }
};

struct While : If {
    While(Ref test, Ref body) : If(test, body, body) {}
    void finish(Code &, int) const override {}
};

Instruction operator""_n(unsigned long long value) { return {Op::push, int(value)}; }
Instruction operator+(Ref a, Ref b) { return {Op::add, 0, &a, &b}; }
Instruction operator*(Ref a, Ref b) { return {Op::multiply, 0, &a, &b}; }
Instruction operator/(Ref a, Ref b) { return {Op::divide, 0, &a, &b}; }
Instruction operator%(Ref a, Ref b) { return {Op::remainder, 0, &a, &b}; }
Instruction operator,(Ref a, Ref b) { return {Op::halt, 0, &a, &b}; }

static void execute(const Code &code, long *slots, int *profile) {
    long stack[8], *top = stack;
    for (const unsigned char *next = code.bytes;;) {
        int16_t operand;
        memcpy(&operand, next + 1, 2);
        const Op op{*next};
        ++profile[*next], next += 3;
        switch (op) {
        case Op::push: *top++ = operand; continue;
        case Op::load: *top++ = slots[operand]; continue;
        case Op::store: slots[operand] = top[-1]; break;
        case Op::add: top[-2] += top[-1]; break;
        case Op::multiply: top[-2] *= top[-1]; break;
        case Op::divide: top[-2] /= top[-1]; break;
        case Op::remainder: top[-2] %= top[-1]; break;
        case Op::unless:
            if (*--top) continue;
            [[fallthrough]];
        case Op::jump: next = code.bytes + operand; continue;
        case Op::halt: return;
        }
        --top;
    }
}

int main() {
    const Variable n(0), steps(1);
    Code code;
    While(n / 2_n, (If(n % 2_n, n <<= 3_n * n + 1_n, n <<= n / 2_n), steps <<= steps + 1_n)).compile(code);
    code.emit(Op::halt);
    int profile[sizeof op_names / sizeof *op_names] = {};
    for (long start = 27; start < 100'000'000'000; start = start * 211 + 4) {
        long slots[2] = {start};
        execute(code, slots, profile);
        printf("%ld takes %ld steps\n", start, slots[1]);
    }
    for (const int &count : profile) printf("%s=%d ", op_names[&count - profile], count);
    printf("in %hd bytes\n", code.size);
}
