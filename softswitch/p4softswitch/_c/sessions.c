#include "sessions.h"

#include <stdlib.h>
#include <string.h>

enum { MULTICAST_GROUP = 1, CLONE_SESSION = 2 };
enum { SESSION_ID = 1, REPLICAS = 2, CLASS_OF_SERVICE = 3, PACKET_LENGTH = 4 };
enum { PORT_NUMBER = 1, INSTANCE = 2, PORT_BYTES = 3 };

#define INVALID(message) FAILURE(INVALID_ARGUMENT, message)

static struct status parse_replica(struct span bytes, struct replica *replica)
{
    struct message given;
    decode(bytes, &given);
    u128 port = given.at[PORT_NUMBER].integer;
    if (given.at[PORT_BYTES].number)
        TRY(parse_bitstring(given.at[PORT_BYTES].span, 32, &port));
    else if (!given.at[PORT_NUMBER].number)
        return INVALID("a replica needs a port");
    if (port >= DROP_PORT || given.at[INSTANCE].integer > UINT16_MAX)
        return INVALID("a replica's port is at most 510, and its instance at most 65535");
    *replica = (struct replica){port, given.at[INSTANCE].integer};
    return SUCCESS;
}

static struct status parse_session(struct span bytes, const struct message *given, struct clone_session *session)
{
    if (given->at[CLASS_OF_SERVICE].integer)
        return FAILURE(UNIMPLEMENTED, "there are no classes of service");
    if ((i64)given->at[PACKET_LENGTH].integer < 0)
        return INVALID("a packet length cannot be negative");
    *session = (struct clone_session){.longest = given->at[PACKET_LENGTH].integer};
    for (struct field item; next_field(&bytes, &item);) {
        if (item.number != REPLICAS)
            continue;
        if (session->n_replicas == MAX_COPIES)
            return FAILURE(RESOURCE_EXHAUSTED, "a clone session has at most 64 replicas");
        struct replica *replica = &session->replicas[session->n_replicas++];
        TRY(parse_replica(item.span, replica));
        for (const struct replica *other = session->replicas; other < replica; other++)
            if (other->port == replica->port && other->instance == replica->instance)
                return INVALID("a replica is repeated");
    }
    return SUCCESS;
}

struct status session_write(struct shared *shared, enum update_type type, struct span entry)
{
    struct field chosen = last_field(entry, MULTICAST_GROUP, CLONE_SESSION);
    if (chosen.number != CLONE_SESSION)
        return chosen.number ? FAILURE(UNIMPLEMENTED, "there is no multicast") : INVALID("the entry is empty");
    struct message given;
    decode(chosen.span, &given);
    u64 id = given.at[SESSION_ID].integer;
    if (!id || id >= MAX_SESSIONS)
        return INVALID("a clone session's id is from 1 to 32767");
    struct clone_session *old = shared->sessions[id], *next = NULL, parsed;
    if (type == INSERT && old)
        return FAILURE(ALREADY_EXISTS, "the clone session exists");
    if (type != INSERT && !old)
        return FAILURE(NOT_FOUND, "no such clone session");
    if (type != DELETE) {
        TRY(parse_session(chosen.span, &given, &parsed));
        next = memcpy(allocate(sizeof parsed + chosen.span.size), &parsed, sizeof parsed);
        memcpy(next + 1, chosen.span.bytes, next->written_size = chosen.span.size);
    }
    RELEASE(shared->sessions[id], next);
    RELEASE(shared->n_sessions, shared->n_sessions + !!next - !!old);
    workers_synchronize();
    free(old);
    return SUCCESS;
}

struct status sessions_read(const struct shared *shared, struct span request, void (*found)(struct span))
{
    static struct buffer out;
    struct field chosen = last_field(request, MULTICAST_GROUP, CLONE_SESSION);
    if (!chosen.number)
        return INVALID("the entry is empty");
    u64 wanted = last_field(chosen.span, SESSION_ID, SESSION_ID).integer;
    bool any = false;
    for (u64 id = 1; chosen.number == CLONE_SESSION && id < MAX_SESSIONS; id++) {
        const struct clone_session *session = shared->sessions[id];
        if (session && (!wanted || id == wanted)) {
            out.size = 0;
            put_bytes(&out, CLONE_SESSION, (struct span){(const u8 *)(session + 1), session->written_size});
            found((struct span){out.bytes, out.size});
            any = true;
        }
    }
    return any || !wanted ? SUCCESS : FAILURE(NOT_FOUND, "no such clone session or multicast group");
}

void sessions_free(struct shared *shared)
{
    for (size_t id = 0; shared->n_sessions; id++) {
        shared->n_sessions -= !!shared->sessions[id];
        free(shared->sessions[id]);
        shared->sessions[id] = NULL;
    }
}
