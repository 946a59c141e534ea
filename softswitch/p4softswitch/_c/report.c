#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Status and Error number their first two fields alike. */
enum { CODE = 1, MESSAGE = 2, STATUS_DETAILS = 3, ANY_TYPE_URL = 1, ANY_VALUE = 2 };

static void put_text(struct buffer *out, u32 number, const char *text)
{
    if (*text)
        put_bytes(out, number, (struct span){(const u8 *)text, strlen(text)});
}

static void put_error(struct buffer *out, struct status outcome)
{
    size_t any = begin_message(out, STATUS_DETAILS);
    put_text(out, ANY_TYPE_URL, "type.googleapis.com/p4.v1.Error");
    size_t error = begin_message(out, ANY_VALUE);
    put_integer(out, CODE, outcome.code);
    put_text(out, MESSAGE, outcome.message);
    end_message(out, error);
    end_message(out, any);
}

void report_add(struct report *report, struct status outcome)
{
    if (outcome.code != OK && !report->n_failed++)
        for (u32 i = 0; i < report->n_elements; i++)
            put_error(&report->status, SUCCESS);
    if (report->n_failed)
        put_error(&report->status, outcome);
    report->n_elements++;
}

void report_send(struct report *report, void (*respond)(struct span))
{
    if (report->n_failed) {
        char message[64];
        snprintf(message, sizeof message, "%u of the batch's %u failed", report->n_failed, report->n_elements);
        put_integer(&report->status, CODE, UNKNOWN);
        put_text(&report->status, MESSAGE, message);
    }
    respond((struct span){report->status.bytes, report->status.size});
    free(report->status.bytes);
}
