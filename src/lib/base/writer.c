#include "lib/base/writer.h"

#include "lib/base/memory.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DRAIN_SIZE = 1 << 16, FIRST_CAPACITY = 256 };

void writer_free(Writer *writer)
{
    free(writer->data);
    *writer = (Writer){0};
}

void writer_release(Writer *helper, Writer *owner)
{
    if (!owner->failure) owner->failure = helper->failure;
    writer_free(helper);
}

static void drain(Writer *writer)
{
    if (!writer->send || !writer->length || writer->failure) return;
    writer->failure = writer->send(writer);
    writer->length = 0;
}

bool writer_pass_on(Writer *writer, const char *bytes, size_t size)
{
    Writer lent = *writer;
    lent.data = (char *)bytes;
    lent.length = size;
    drain(&lent);
    writer->failure = lent.failure;
    return !writer->failure;
}

static void grow(Writer *writer, size_t size)
{
    if (writer->is_borrowed || size > SIZE_MAX / 4 - writer->length) {
        writer->failure = ENOMEM;
        return;
    }
    size_t room = writer->data ? writer->capacity + WRITER_SLACK : 0;
    size_t wanted = MAX(writer->length + size, FIRST_CAPACITY) + WRITER_SLACK;
    if (vector_grow(&writer->data, &room, 0, wanted, 1))
        writer->capacity = room - WRITER_SLACK;
    else
        writer->failure = ENOMEM;
}

char *writer_reserve(Writer *writer, size_t size)
{
    if (writer->length >= DRAIN_SIZE) drain(writer);
    if (!writer->failure && (!writer->data || size > writer->capacity - writer->length))
        grow(writer, size);
    return writer->failure ? NULL : writer->data + writer->length;
}

void write_bytes(Writer *writer, const void *bytes, size_t size)
{
    char *room = writer_reserve(writer, size);
    if (!room || !size) return;
    memcpy(room, bytes, size);
    writer->length += size;
}

void write_text(Writer *writer, const char *text)
{
    write_bytes(writer, text, strlen(text));
}

void write_char(Writer *writer, char c)
{
    write_bytes(writer, &c, 1);
}

char *put_number(char *at, uint64_t number)
{
    char *end = at + 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10) end++;
    for (char *digit = end; digit > at; number /= 10) *--digit = (char)('0' + number % 10);
    return end;
}

void write_number(Writer *writer, uint64_t number)
{
    char *room = writer_reserve(writer, MAX_NUMBER_LENGTH);
    if (room) writer->length += (size_t)(put_number(room, number) - room);
}

void write_format(Writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (size < 0 && !writer->failure) writer->failure = EOVERFLOW;

    char *room = writer_reserve(writer, (size_t)size + 1);
    if (!room) return;
    va_start(arguments, format);
    vsnprintf(room, (size_t)size + 1, format, arguments);
    va_end(arguments);
    writer->length += (size_t)size;
}

const char *writer_text(Writer *writer)
{
    char *end = writer_reserve(writer, 1);
    if (!end) return "";
    *end = '\0';
    return writer->data;
}

bool writer_flush(Writer *writer, Error *error)
{
    drain(writer);
    if (!writer->failure) return true;
    if (!writer->name || writer->failure == ENOMEM) return fail_memory(error);
    /* A reader such as `head` has seen enough. */
    if (writer->failure == EPIPE) return fail_silently(error, STATUS_EXHAUSTED);
    if (writer->failure == ETIMEDOUT)
        return fail(error, STATUS_EXHAUSTED,
                    "cannot write %s: it was not read in time, so the rest is lost", writer->name);
    return fail(error, STATUS_EXHAUSTED, "cannot write %s: %s", writer->name,
                strerror(writer->failure));
}

bool writer_close(Writer *writer, bool ok, Error *error)
{
    Error own;
    bool flushed = writer_flush(writer, &own);
    /* A silent error relies on the output that has just been lost. */
    if (!flushed && (ok || !error->message[0])) *error = own;
    writer_free(writer);
    return ok && flushed;
}
