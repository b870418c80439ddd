#include "arena/venues/tank_royale/joining.h"

#include "arena/system/processes.h"
#include "arena/system/sockets.h"
#include "arena/venues/tank_royale/command.h"

#include <string.h>

enum { UNKNOWN = -1 };

// From the surest match to the loosest: a bot need not introduce itself as its JSON does.
typedef enum Likeness { SAME_DESCRIPTION, SAME_VERSION, SAME_NAME, ANY } Likeness;

static Likeness likeness_of(const Contender *bot, const OlJoinedBot *joined) {
    const char *team_name = bot->team ? bot_directory_text(bot->team, "name") : "";
    const char *team_version = bot->team ? bot_directory_text(bot->team, "version") : "";
    if (strcmp(joined->name, bot_directory_text(bot->directory, "name")) != 0 ||
        strcmp(joined->team_name, team_name) != 0) {
        return ANY;
    }
    if (strcmp(joined->version, bot_directory_text(bot->directory, "version")) != 0 ||
        strcmp(joined->team_version, team_version) != 0) {
        return SAME_NAME;
    }
    return strcmp(joined->description, bot_directory_text(bot->directory, "description")) == 0
               ? SAME_DESCRIPTION
               : SAME_VERSION;
}

static bool is_ours(const Contender *bot, const OlJoinedBot *joined) {
    return bot->entrant->brains && likeness_of(bot, joined) == SAME_DESCRIPTION;
}

// For each connection, the index of the contender whose process made it, or UNKNOWN.
static void find_owners(const Field *field, int server_port, const OlJoinedBot *joined, int count,
                        int *owners) {
    int ports[OL_MAX_BOTS] = {0};
    unsigned long inodes[OL_MAX_BOTS];
    for (int j = 0; j < count; j++) {
        ports[j] = joined[j].port;
    }
    find_sockets(server_port, ports, count, inodes);
    for (int j = 0; j < count; j++) {
        owners[j] = UNKNOWN;
        for (int i = 0; i < field->bot_count && owners[j] == UNKNOWN; i++) {
            const Contender *bot = &field->bots[i];
            if (is_ours(bot, &joined[j]) ||
                (inodes[j] && bot->process && holds_socket(bot->process, inodes[j]))) {
                owners[j] = i;
            }
        }
    }
}

// Where the system does not tell, a connection that bears one bot's name never stands for another.
static bool may_be(const Field *field, int index, const OlJoinedBot *joined, Likeness likeness) {
    for (int i = 0; likeness == ANY && i < field->bot_count; i++) {
        if (likeness_of(&field->bots[i], joined) != ANY) {
            return false;
        }
    }
    return likeness_of(&field->bots[index], joined) <= likeness;
}

bool match_joined(Field *field, int server_port, const OlJoinedBot *joined, int joined_count,
                  OlJoinedBot *in_order) {
    int owners[OL_MAX_BOTS];
    find_owners(field, server_port, joined, joined_count, owners);
    bool taken[OL_MAX_BOTS] = {false};
    for (int i = 0; i < field->bot_count; i++) {
        field->bots[i].session[0] = '\0';
    }
    int matched = 0;
    const Likeness loosest = joined_count >= field->bot_count ? ANY : SAME_NAME;
    // The first pass takes the connections whose owners are known.
    for (int pass = UNKNOWN; pass <= (int)loosest; pass++) {
        for (int i = 0; i < field->bot_count; i++) {
            Contender *bot = &field->bots[i];
            for (int j = 0; j < joined_count && !bot->session[0]; j++) {
                const bool fits =
                    pass == UNKNOWN
                        ? owners[j] == i
                        : owners[j] == UNKNOWN && may_be(field, i, &joined[j], (Likeness)pass);
                if (fits && !taken[j]) {
                    taken[j] = true;
                    in_order[i] = joined[j];
                    ol_copy_name(bot->session, joined[j].session);
                    matched++;
                }
            }
        }
    }
    return matched == field->bot_count;
}

static const char *absence_of(const Field *field, const Contender *bot, bool ended) {
    BootCommand command;
    if (field->booter && find_boot_command(bot->directory->path, bot->directory->json, &command) &&
        command.has_windows_text) {
        return "never joined: the official booter cannot run a script with CRLF line ends or a BOM";
    }
    return ended ? "never joined: it ended" : "never joined within --join-timeout";
}

bool report_absent(Field *field, bool overdue, OlBattleOutcome *outcome) {
    bool any = false;
    for (int i = 0; i < field->bot_count; i++) {
        const Contender *bot = &field->bots[i];
        const bool ended = bot->process && !ol_is_running(bot->process);
        if (ended || (overdue && !bot->session[0])) {
            const char *problem = absence_of(field, bot, ended);
            report_bot(field, bot, "error", problem);
            describe_problem(bot, problem, outcome->causes[bot->side]);
            any = true;
        }
    }
    return any;
}
