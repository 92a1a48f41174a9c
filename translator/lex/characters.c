// The characters beyond ASCII that identifiers may hold ([lex.name]).
#include "lex/characters.h"

#include "base/utf8.h"

static const CodeRange allowed[] = {
    {0x00A8, 0x00A8}, {0x00AA, 0x00AA}, {0x00AD, 0x00AD}, {0x00AF, 0x00AF},  {0x00B2, 0x00B5},
    {0x00B7, 0x00BA}, {0x00BC, 0x00BE}, {0x00C0, 0x00D6}, {0x00D8, 0x00F6},  {0x00F8, 0x167F},
    {0x1681, 0x180D}, {0x180F, 0x1FFF}, {0x200B, 0x200D}, {0x202A, 0x202E},  {0x203F, 0x2040},
    {0x2054, 0x2054}, {0x2060, 0x218F}, {0x2460, 0x24FF}, {0x2776, 0x2793},  {0x2C00, 0x2DFF},
    {0x2E80, 0x2FFF}, {0x3004, 0x3007}, {0x3021, 0x302F}, {0x3031, 0xD7FF},  {0xF900, 0xFD3D},
    {0xFD40, 0xFDCF}, {0xFDF0, 0xFE44}, {0xFE47, 0xFFFD}, {0x10000, 0xEFFFD}};
static const CodeRange combining[] = {
    {0x0300, 0x036F}, {0x1DC0, 0x1DFF}, {0x20D0, 0x20FF}, {0xFE20, 0xFE2F}};

size_t universal_name_decode(const char *text, uint32_t *code) {
    if (text[0] != '\\' || to_lower(text[1]) != 'u') return 0;
    size_t length = text[1] == 'u' ? strlen("\\uXXXX") : strlen("\\UXXXXXXXX");
    *code = 0;
    for (size_t i = 2; i < length; i++) {
        if (digit_value(text[i]) == NOT_A_DIGIT) return 0;
        *code = *code << 4 | digit_value(text[i]);
    }
    return length;
}

size_t extended_name_character(const char *text, bool is_first, uint32_t *code) {
    size_t length = *text == '\\' ? universal_name_decode(text, code) : utf8_decode(text, code);
    if (!length || !CODE_IS_AMONG(*code, allowed)) return 0;
    return is_first && CODE_IS_AMONG(*code, combining) ? 0 : length;
}
