// What C allows and C++ does not: separate tags, loose conversions, designators, compound literals.
// launch: global=2 out=48
typedef struct node node;
struct node { node *node; node *next; struct leaf { int class; enum { RED = 2, BLUE } new; } leaf; };
typedef struct { int template, this; } pair;
struct pair { char bytes[3]; };
typedef enum { LOW, HIGH = 5 } level;
constant int sparse[] = {[4] = 9, 10, [1] = 2};
constant struct { pair range; int list[3]; } nested = {.range.this = 4, .list[2] = 6, .range.template = 3};
constant char exact[3] = "abc";

int total(const int *values, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) { int i_ = i; int i = values[i_]; sum += i; }
    return sum;
}
int first(void *any) { int *typed = any; return *typed; }
static inline int width(pair *p) { return p->this - p->template; }

kernel __attribute__((work_group_size_hint(2, 1, 1))) void test(global int *restrict out) {
    int id = get_global_id(0);
    out += id * 24;
    struct leaf leaf = {id, BLUE};
    node list = {0, 0, leaf};
    level l = id;
    l++;
    l |= HIGH;
    struct pair small = {{1, 2.5, 300 + id}};
    volatile pair shaky = {1, 2};
    pair steady;
    steady = shaky;
    *out++ = list.leaf.new + RED + l;
    *out++ = small.bytes[1] + small.bytes[2] + sizeof(struct pair) + sizeof(pair);
    *out++ = steady.this + sizeof('a');
    for (int i = 0; i < 6; i++) *out++ = sparse[i];
    *out++ = nested.range.template * 100 + nested.range.this * 10 + nested.list[2];
    *out++ = exact[2];
    const int *three = (private int[]){id, 2, 3};
    pair *kept = &(private pair){.this = 9};
    *out++ = total(three, 3) + width(kept) + width(&(private pair){1, id}) + ((pair){7, 8}).this;
    *out++ = first(&id);
    if (id) goto skip;
    int skipped = 5;
    *out = skipped;
skip:
    out++;
    switch (id) {
    case 0:;
        int inside = 3;
        *out++ = inside;
        break;
    default: *out++ = 4;
    }
    int4 v = (int4)(id, 2, 3, 4).wzyx;
    v[id] += vec_step(float3);
    v.lo <<= (uint2)(33, 1);
#pragma unroll 4
    for (int i = 0; i < 4; i++) *out++ = v[i];
    *out++ = 1 << (32 + id);
    *out++ = select(1, 2, id < 1) + (id < 1 ? v : 7).x;
    float4 f = {1, (float2)(2, 3), 4};
    *out++ = (int)dot(f, f / 2);
}
