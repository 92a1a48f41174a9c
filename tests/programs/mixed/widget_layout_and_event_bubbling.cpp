// Widgets measure, place and paint themselves onto a text canvas; clicks bubble up to their parents.
#include <cstdio>
#include <cstring>

namespace ui::core {
struct Size { int along[2]; };
struct Rect : Size {
    int origin[2];
    bool holds(int x, int y) const {
        return unsigned(x - origin[0]) < unsigned(along[0]) && unsigned(y - origin[1]) < unsigned(along[1]);
    }
};
typedef char Canvas[8][32];

class Widget {
public:
    virtual ~Widget() { delete child, delete sibling; }
    virtual Size measure() const = 0;
    virtual void place(Rect given) { area = given; }
    virtual void paint(Canvas &canvas) const {
        for (Widget *each = child; each; each = each->sibling) each->paint(canvas);
    }
    Widget *with(Widget *added) {
        Widget **link = &child;
        for (; *link; link = &(**link).sibling) {}
        return (*link = added)->parent = this;
    }
    bool click(int x, int y) {
        if (!area.holds(x, y)) return sibling && sibling->click(x, y);
        return (child && child->click(x, y)) || handle();
    }
    Widget *parent = nullptr, *child = nullptr, *sibling = nullptr;

protected:
    virtual bool handle() { return false; }
    Rect area{};
};
} // namespace ui::core

namespace core = ui::core;
using core::Canvas, core::Rect, core::Size, core::Widget;

struct Label : Widget {
    const char *text;
    Label(const char *text) : text(text) {}
    Size measure() const override { return {int(strlen(text)), 1}; }
    void paint(Canvas &canvas) const override {
        memcpy(&canvas[area.origin[1]][area.origin[0]], text, strlen(text));
    }
};

struct Toggle : Label {
    char box[4] = "[ ]";
    bool &setting;
    explicit Toggle(bool &setting) : Label(box), setting(setting) {}
    bool handle() override { return box[1] = (setting = !setting) ? 'x' : ' '; }
};

struct Stack : Widget {
    const enum Axis { across, down } axis;
    explicit Stack(Axis axis) : axis(axis) {}
    Size measure() const override {
        Size total = {};
        for (auto each = child; each; each = each->sibling) {
            const Size size = each->measure();
            total.along[axis] += size.along[axis];
            if (int &widest = total.along[!axis]; widest < size.along[!axis]) widest = size.along[!axis];
        }
        return total;
    }
    void place(Rect given) override {
        Widget::place(given);
        for (auto each = child; each; each = each->sibling) {
            given.along[axis] = each->measure().along[axis];
            each->place(given);
            given.origin[axis] += given.along[axis];
        }
    }
};

struct Border : Widget {
    char ink;
    explicit Border(char ink) : ink(ink) {}
    Size measure() const override {
        Size size = child->measure();
        for (int &length : size.along) length += 2;
        return size;
    }
    void place(Rect given) override {
        area = given;
        child->place({{given.along[0] - 2, given.along[1] - 2}, {given.origin[0] + 1, given.origin[1] + 1}});
    }
    void paint(Canvas &canvas) const override {
        for (int y = 0; y < area.along[1]; ++y) {
            char *row = canvas[area.origin[1] + y] + area.origin[0];
            memset(row, ink, area.along[0]);
            if (y % (area.along[1] - 1)) memset(row + 1, ' ', area.along[0] - 2);
        }
        Widget::paint(canvas);
    }
    bool handle() override { return ++ink; }
};

bool sound;

int main() {
    bool music = false;
    Border window('#');
    Widget *options = (new Stack(Stack::down))
        ->with((new Stack(Stack::across))->with(new Toggle(sound))->with(new Label(" sound")))
        ->with((new Stack(Stack::across))->with(new Toggle(music))->with(new Label(" music too")));
    window.with((new Stack(Stack::across))->with(new Label("Audio "))->with((new Border('*'))->with(options)));
    window.place({window.measure(), {1, 0}});
    const int clicks[][2] = {{10, 3}, {14, 2}, {3, 1}, {9, 2}, {11, 2}, {30, 7}};
    for (auto *click = clicks; click != *(&clicks + 1); ++click) printf("%d", window.click(**click, (*click)[1]));
    printf(" sound=%d music=%d\n", sound, music);
    Canvas canvas;
    memset(canvas, '.', sizeof canvas);
    window.paint(canvas);
    for (int y = 0; y < 6; ++y) printf("%.26s\n", canvas[y]);
}
