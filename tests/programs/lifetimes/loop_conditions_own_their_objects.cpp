// What a condition declares or creates is destroyed each round, after the step, and on every way out.
#include <cstdio>

struct Token {
    int value;
    Token(int v) : value(v) { printf("+%d ", v); }
    Token(const Token& other) : value(other.value + 100) { printf("copy%d ", value); }
    ~Token() { printf("-%d ", value); }
    explicit operator bool() const { return value % 100 < 4; }
    operator int() const { return value; }
};

static Token search(int wanted) {
    for (int i = 0; i < 3; i++) {
        Token before(10 + i);
        Token found(i);
        Token after(20 + i);
        if (i == wanted) return Token(found.value + 50);
    }
    return 99;
}

static bool accept(Token token) { return token.value > 1; }

int main() {
    for (int i = 0; Token round{i}; i += round.value ? round.value : 1) {
        Token inner(30 + i);
        if (i == 1) continue;
        printf("body ");
    }
    puts("");
    int n = 0;
    while (const Token& held = Token(n++))
        if (held.value == 2) break;
    puts("");
    n = 0;
    do {
        Token inner(40);
        if (n == 0) continue;
    } while (Token(++n).value < 2);
    puts("");
    for (n = 0; n < 4; n++)
        printf("%d| ", n % 2 ? Token(n).value == 1 || Token(7).value : n && accept(n));
    puts("");
    for (n = 0; n < 3; n++) {
        switch (Token chosen(n); chosen.value) {
        case 0: continue;
        case 1: {
            Token local(60);
            break;
        }
        default: printf("other ");
        }
        printf("next ");
    }
    puts("");
    printf("%d\n", search(1).value);
    int copied = 0;
    switch (n = 7; n % 4) {
    case 0:
        do {
            copied++;
            [[fallthrough]];
        case 3: copied++; [[fallthrough]];
        case 2: copied++; [[fallthrough]];
        case 1: copied++;
        } while ((n -= 4) > 0);
    }
    printf("%d\n", copied);
}
