// The messages that a bot sends. Each encoder returns text that the caller frees, or NULL when out
// of memory.
#ifndef OUTLAST_PROTOCOL_OUTGOING_H
#define OUTLAST_PROTOCOL_OUTGOING_H

#include <outlast/command.h>

enum { OL_MAX_LIST_ITEMS = 20 };

typedef struct OlTextList {
    const char *items[OL_MAX_LIST_ITEMS];
    int count;
} OlTextList;

// Who the bot says it is. The texts are borrowed UTF-8, and NULL where there is none.
typedef struct OlIdentity {
    const char *name, *version;
    const char *description, *homepage, *platform, *language;
    OlTextList authors, country_codes, game_types;
    const char *initial_position; // as ol_is_initial_position takes it
    int team_id;                  // or OL_NOBODY
    const char *team_name, *team_version;
    const char *secret;
    bool droid;
} OlIdentity;

// "body", "turret" and so on.
extern const char *const OL_PART_NAMES[OL_COLOUR_COUNT];

// "#RRGGBB" or "#RGB" for each of OL_PART_NAMES; "" leaves the server's colour.
typedef struct OlPaint {
    char colours[OL_COLOUR_COUNT][sizeof "#RRGGBB"];
} OlPaint;

// Whether the text is "x, y, degrees", where any part may be blank or left off the end.
bool ol_is_initial_position(const char *text);

// `release` is the server's, from ol_release_number.
char *ol_encode_handshake(const OlIdentity *identity, const char *session_id, int release);
char *ol_encode_ready(void);

// `paint` is for the parts that the command gives no colour. `console` is text for the GUI's bot
// console, shown before the command's own log.
char *ol_encode_intent(const OlGame *game, const OlCommand *command, const OlPaint *paint,
                       const char *console);

#endif
