// Dear ImGui comes prebuilt against glibc 2.38, which renamed sscanf. This
// definition is weak, and lets it link with an older glibc too.
#include <stdarg.h>
#include <stdio.h>

__attribute__((weak)) int __isoc23_sscanf(const char *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int matched = vsscanf(text, format, arguments);
    va_end(arguments);
    return matched;
}
