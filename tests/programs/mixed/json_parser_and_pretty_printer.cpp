// JSON in a tagged union, parsed by recursion and written through one of two virtual sinks.
#include <cstdio>
#include <cstdlib>
#include <cstring>

struct Sink {
    virtual void put(char letter) = 0;
    virtual void line(int) {}
    Sink &operator<<(const char *text) {
        while (*text) put(*text++);
        return *this;
    }
    Sink &operator<<(long number) {
        if (number < 0) return *this << "-" << -number;
        if (number > 9) *this << number / 10;
        return put("0123456789"[number % 10]), *this;
    }
};

struct Console : Sink {
    void put(char letter) override { putchar(letter); }
    void line(int depth) override { printf("\n%*s", 2 * depth, ""); }
};

struct Memory : Sink {
    char text[200] = "", *end = text;
    void put(char letter) override { *end++ = letter; }
};

struct Json {
    enum Kind { word, number, string, array = '[', object = '{' } kind = word;
    union {
        const char *spelling = "null";
        long value;
        char *text;
        Json *first;
    };
    Json *next = nullptr;
    ~Json() {
        if (kind == string) free(text);
        if (kind >= array) delete first;
        delete next;
    }
    void write(Sink &sink, int depth = 0) const {
        switch (kind) {
        case word: sink << spelling; return;
        case number: sink << value; return;
        case string: sink << "\"" << text << "\""; return;
        default: sink.put(kind);
        }
        bool is_value = false;
        for (const Json *item = first; item; item = item->next, is_value ^= kind == object) {
            if (item != first) sink.put(is_value ? ':' : ',');
            if (!is_value) sink.line(depth + 1);
            item->write(sink, depth + 1);
        }
        if (first) sink.line(depth);
        sink.put(kind + 2);
    }
};

static bool parse(const char **cursor, Json *into) {
    const char *&at = *cursor;
    while (*at && strchr(" \n,:", *at)) ++at;
    if (*at == '[' || *at == '{') {
        into->kind = Json::Kind(*at++);
        Json **link = &(into->first = nullptr);
        for (; *at != into->kind + 2; link = &(*link)->next)
            if (!parse(cursor, *link = new Json)) goto failed;
        return ++at;
    }
    if (*at == '"') {
        const char *end = strchr(++at, '"');
        if (!end) goto failed;
        into->kind = Json::string;
        into->text = strncpy((char *)calloc(end - at + 1, 1), at, end - at);
        at = end + 1;
        return true;
    }
    static const char *const words[] = {"true", "false", "null"};
    for (const char *word : words)
        if (!strncmp(at, word, strlen(word))) return at += strlen(into->spelling = word);
    if (int sign = *at == '-' ? ++at, -1 : 1; *at >= '0' && *at <= '9') {
        into->kind = Json::number;
        for (into->value = 0; *at >= '0' && *at <= '9';) into->value = into->value * 10 + sign * (*at++ - '0');
        return true;
    }
failed:
    return false;
}

int main() {
    const char *documents[] = {
        R"({"name": "tea pot", "size": [3, -40, 5000000000],
            "lid": {"on": true, "holes": [[], [null]]}})",
        R"x([1, [2, {"a)": fals}]])x",
    };
    for (const char *document : documents) {
        Json root;
        const char *cursor = document;
        if (!parse(&cursor, &root)) {
            printf("error at %td: %.4s\n", cursor - document, cursor);
            continue;
        }
        Memory memory;
        root.write(memory);
        puts(memory.text);
        Json again;
        parse(&(cursor = memory.text), &again);
        Console console;
        again.write(console);
        console.line(0);
    }
}
