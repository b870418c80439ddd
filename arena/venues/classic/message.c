#include "arena/venues/classic/message.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool ol_classic_fill(OlClassicInbox *inbox, int descriptor) {
    memmove(inbox->bytes, inbox->bytes + inbox->start, inbox->end - inbox->start);
    inbox->end -= inbox->start;
    inbox->start = 0;
    const ssize_t got =
        read(descriptor, inbox->bytes + inbox->end, sizeof inbox->bytes - inbox->end);
    if (got <= 0) {
        return got < 0 && errno == EINTR;
    }
    inbox->end += (size_t)got;
    return true;
}

bool ol_classic_next(OlClassicInbox *inbox, OlClassicMessage *message) {
    OlClassicMessage rest = {.data = inbox->bytes + inbox->start,
                             .size = inbox->end - inbox->start};
    struct {
        uint32_t kind, size;
    } header;
    if (!ol_classic_take(&rest, &header, sizeof header) || rest.size < header.size) {
        return false;
    }
    *message = (OlClassicMessage){(OlClassicKind)header.kind, rest.data, header.size};
    inbox->start += sizeof header + header.size;
    return true;
}

bool ol_classic_take(OlClassicMessage *message, void *out, size_t size) {
    if (message->size < size) {
        return false;
    }
    memcpy(out, message->data, size);
    message->data += size;
    message->size -= size;
    return true;
}

void ol_classic_split_name(OlClassicMessage message, char name[OL_NAME_BYTES],
                           char version[OL_NAME_BYTES]) {
    char text[OL_NAME_BYTES];
    snprintf(text, sizeof text, "%.*s", (int)message.size, message.data);
    char *rest = text;
    snprintf(name, OL_NAME_BYTES, "%s", strsep(&rest, " "));
    snprintf(version, OL_NAME_BYTES, "%s", rest ? strsep(&rest, " (") : "");
}

OlBotState ol_classic_state(OlClassicRobot robot) {
    return (OlBotState){.body = {{robot.x, robot.y}, ol_from_compass(robot.heading), robot.speed},
                        .energy = robot.energy,
                        .gun_heading = ol_from_compass(robot.gun_heading),
                        .radar_heading = ol_from_compass(robot.radar_heading),
                        .gun_heat = robot.gun_heat};
}

OlBullet ol_classic_bullet(OlClassicBullet bullet) {
    return (OlBullet){.id = (int)bullet.id,
                      .owner = (int)bullet.owner,
                      .position = {bullet.x, bullet.y},
                      .heading = ol_from_compass(bullet.heading),
                      .power = bullet.power};
}

void ol_classic_add_event(OlClassicEvents *events, OlEvent event) {
    if (events->count < OL_CLASSIC_MAX_EVENTS) {
        events->items[events->count++] = event;
    }
}
