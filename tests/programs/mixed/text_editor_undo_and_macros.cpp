// A gap-buffer editor with cloneable commands, nested macros and an undo history.
#include <cstdio>
#include <cstring>

class Document {
    char first_block[8];
    char *start = first_block, *gap = start, *after = start + 8, *limit = after;

public:
    ~Document() {
        if (start != first_block) delete[] start;
    }
    void insert(char letter) {
        if (gap == after) {
            const auto before = gap - start, rest = limit - after, size = 2 * (limit - start);
            char *larger = new char[size];
            memcpy(larger, start, before);
            memcpy(larger + size - rest, after, rest);
            if (start != first_block) delete[] start;
            start = larger, gap = larger + before, limit = larger + size, after = limit - rest;
        }
        *gap++ = letter;
    }
    char erase() { return gap > start ? *--gap : '\0'; }
    int move(int distance) {
        int moved = 0;
        for (; moved > distance && gap > start; --moved) *--after = *--gap;
        for (; moved < distance && after < limit; ++moved) *gap++ = *after++;
        return moved;
    }
    void show(const char *label) const {
        printf("%-6s [%.*s|%.*s]\n", label, int(gap - start), start, int(limit - after), after);
    }
};

struct Command {
    virtual ~Command() = default;
    virtual Command *clone() const = 0;
    virtual void apply(Document &) = 0;
    virtual void revert(Document &) = 0;
};

struct Type : Command {
    const char *text;
    explicit Type(const char *text) : text(text) {}
    Command *clone() const override { return new Type(*this); }
    void apply(Document &document) override {
        for (int i = 0; text[i];) document.insert(text[i++]);
    }
    void revert(Document &document) override {
        for (auto left = strlen(text); left-- > 0;) document.erase();
    }
};

struct Move : Command {
    int wanted, moved = 0;
    explicit Move(int wanted) : wanted(wanted) {}
    Command *clone() const override { return new auto(*this); }
    void apply(Document &document) override { moved = document.move(wanted); }
    void revert(Document &document) override { document.move(-moved); }
};

struct Backspace : Command {
    char erased;
    Command *clone() const override { return new Backspace(); }
    void apply(Document &document) override { erased = document.erase(); }
    void revert(Document &document) override {
        if (erased) document.insert(erased);
    }
};

class Macro : public Command {
    Command *steps[6];
    int count = 0;

public:
    Macro() = default;
    Macro(const Macro &other) : Command(other) {
        while (count < other.count) *this += *other.steps[count];
    }
    ~Macro() override {
        while (count) delete steps[--count];
    }
    Macro &operator+=(const Command &step) {
        steps[count++] = step.clone();
        return *this;
    }
    Macro &operator,(const Command &step) { return *this += step; }
    Command &last() { return *steps[count - 1]; }
    bool undo(Document &document) { return count && (last().revert(document), delete steps[--count], true); }
    Command *clone() const override { return new Macro(*this); }
    void apply(Document &document) override {
        for (int i = 0; i < count; ++i) steps[i]->apply(document);
    }
    void revert(Document &document) override {
        for (int i = count; i--;) steps[i]->revert(document);
    }
};

int main() {
    Document document;
    Macro history, quote;
    quote += Type("'"), Move(-4), Type("'"), Move(-2);
    Macro twice = quote;
    twice += twice;
    char word[] = "cat";
    const Command &typing = Type("one two six "), &erasing = Backspace{};
    Type pet(word);
    Move far(-99);
    const Command *session[] = {&typing, &pet, &twice, &erasing, &far, &erasing};
    for (const Command *command : session) {
        (history += *command).last().apply(document);
        document.show("do");
    }
    while (history.undo(document)) document.show("undo");
}
